import type { Loaded, Platform, Report, Request, Start } from "./messages.js";

/** A copy of the worker's script. Stopping a call takes a new worker, and by then the network may be gone. */
let spareScript: Promise<string | undefined> | undefined;

const asScript = (code: string): string => URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
const scriptBeside = (): string => import.meta.url.replace(/[^/]*$/, "browser-worker.js");

function newWorker(): Worker {
  // webpack gives this module the `file:` address of its source, though the bundle is the page's own.
  const { origin, protocol } = new URL(import.meta.url);
  if (origin === location.origin || protocol === "file:") {
    // Bundlers find the worker by this very expression.
    return new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  }
  // A worker's script must be the page's own, but it may import one from elsewhere.
  return new Worker(asScript(`import ${JSON.stringify(scriptBeside())};`), { type: "module" });
}

async function copyScript(url: string): Promise<string | undefined> {
  const response = await fetch(url.startsWith("blob:") ? scriptBeside() : url, { cache: "force-cache" });
  return response.ok ? asScript(await response.text()) : undefined;
}

export const platform: Platform = {
  // Not `compileStreaming`, which needs the host to know WebAssembly's media type.
  async read(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server says ${response.status}`);
    return response.arrayBuffer();
  },

  startThread(onReport) {
    /** What a spare worker would have to be told, for as long as one may be needed. */
    let sent: (Start | Request)[] | undefined = [];
    let worker = listenTo(newWorker());

    function listenTo(own: Worker): Worker {
      own.onmessage = ({ data }: MessageEvent<Report | Loaded>) => {
        if (data.kind !== "loaded") return onReport(data);
        sent = undefined;
        spareScript ??= copyScript(data.url).catch(() => (spareScript = undefined));
      };
      own.onerror = (event) => void recover(event.message || "its worker could not be loaded");
      return own;
    }

    async function recover(message: string): Promise<void> {
      const script = await spareScript;
      if (!script || !sent) return onReport({ kind: "crash", message });
      worker = listenTo(new Worker(script, { type: "module" }));
      sent.forEach((earlier) => worker.postMessage(earlier));
      sent = undefined;
    }

    return {
      send(message) {
        sent?.push(message);
        worker.postMessage(message);
      },
      setBusy() {},
      stop() {
        sent = undefined;
        worker.terminate();
      },
    };
  },
};

import type { Loaded, Platform, Report, Request, Start } from "./messages.js";

/**
 * The address of a copy of the worker's script, once that has been fetched. Stopping a call takes a new worker, and by
 * then the network may be gone, or may never answer.
 */
let spareScript: string | undefined;
/** The fetching of that copy. It is done again only if it fails. */
let copying: Promise<unknown> | undefined;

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

async function copyScript(url: string): Promise<void> {
  const response = await fetch(url.startsWith("blob:") ? scriptBeside() : url, { cache: "force-cache" });
  if (response.ok) spareScript = asScript(await response.text());
}

export const platform: Platform = {
  // Not `compileStreaming`, which needs the host to know WebAssembly's media type.
  async read(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server says ${response.status}`);
    return response.arrayBuffer();
  },

  startThread(onReport) {
    /** What a worker from the spare script has been sent, until it has loaded. Its replacement needs the same. */
    let sent: (Start | Request)[] | undefined = spareScript ? [] : undefined;
    let worker = listenTo(spareScript ? new Worker(spareScript, { type: "module" }) : newWorker());

    function listenTo(own: Worker): Worker {
      own.onmessage = ({ data }: MessageEvent<Report | Loaded>) => {
        if (data.kind !== "loaded") return onReport(data);
        sent = undefined;
        copying ??= copyScript(data.url).catch(() => (copying = undefined));
      };
      own.onerror = (event) => {
        if (sent) replaceSpare(sent);
        else onReport({ kind: "crash", message: event.message || "its worker could not be loaded" });
      };
      return own;
    }

    /** A content security policy may forbid the spare script, and a development server's script may not run as a copy. */
    function replaceSpare(messages: readonly (Start | Request)[]): void {
      spareScript = sent = undefined;
      worker = listenTo(newWorker());
      messages.forEach((message) => worker.postMessage(message));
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

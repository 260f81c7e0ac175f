import type { Platform, Report } from "./messages.js";

function newWorker(): Worker {
  // webpack gives this module the `file:` address of its source, though the bundle is the page's own.
  const { origin, protocol } = new URL(import.meta.url);
  if (origin === location.origin || protocol === "file:") {
    // Bundlers find the worker by this very expression.
    return new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  }
  // A worker's script must be the page's own, but it may import one from elsewhere.
  const script = `import ${JSON.stringify(import.meta.url.replace(/[^/]*$/, "browser-worker.js"))};`;
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
}

export const platform: Platform = {
  // Not `compileStreaming`, which needs the host to know WebAssembly's media type.
  async read(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server says ${response.status}`);
    return response.arrayBuffer();
  },

  startThread(onReport) {
    const worker = newWorker();
    worker.onmessage = (event: MessageEvent<Report>) => onReport(event.data);
    worker.onerror = (event) => onReport({ kind: "crash", message: event.message || "its worker could not be loaded" });
    return { send: (message) => worker.postMessage(message), setBusy() {}, stop: () => worker.terminate() };
  },
};

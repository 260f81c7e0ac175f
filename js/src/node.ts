import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";

import type { Platform } from "./messages.js";

export const platform: Platform = {
  read: (url) => readFile(url),

  startThread(onReport) {
    // Some of the program's own flags, such as --input-type, would keep a worker from starting.
    const worker = new Worker(new URL("./node-worker.cjs", import.meta.url), { execArgv: [] });
    worker.on("message", onReport);
    worker.on("error", (error: Error) => onReport({ kind: "crash", message: error.message }));
    return {
      send: (message) => worker.postMessage(message),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      stop: () => void worker.terminate(),
    };
  },
};

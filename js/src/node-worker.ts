import { readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";

import { serve } from "./serve.js";

const receive = serve({
  post: (report, transfer) => parentPort?.postMessage(report, transfer),
  readNow: (url) => readFileSync(new URL(url)),
});
parentPort?.on("message", receive);

import type { Loaded, Request, Start } from "./messages.js";
import { serve } from "./serve.js";

const receive = serve({
  post: (report, transfer) => postMessage(report, { transfer }),

  readNow(url, patienceMs) {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.responseType = "arraybuffer";
    request.timeout = patienceMs;
    request.send();
    return new Uint8Array(request.response as ArrayBuffer);
  },
});
onmessage = (event: MessageEvent<Start | Request>) => receive(event.data);
postMessage({ kind: "loaded", url: location.href } satisfies Loaded);

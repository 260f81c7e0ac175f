// The worker's job: it runs each request on the solver, and reports how that ended.

import type { ERRORS } from "./errors.js";
import { connect } from "./host.js";
import type { Port, Report, Request, Start } from "./messages.js";
import { changeGame, check, initSync, sample, solve, startGame } from "./solver.js";

function run(request: Request): unknown {
  switch (request.call) {
    case "solve":
      return solve(...request.args);
    case "check":
      return check(...request.args);
    case "sample":
      return sample(...request.args);
    case "startGame":
      return startGame(...request.args);
    case "changeGame":
      return changeGame(...request.args);
  }
}

/** The solver throws an array when it ends in good order. */
function toReport(thrown: unknown): Report {
  if (!Array.isArray(thrown)) return { kind: "crash", message: String(thrown) };
  const [name, message] = thrown as [keyof typeof ERRORS, string];
  return { kind: "failure", name, message };
}

/** Gives the function that takes the worker's messages. */
export function serve(port: Port): (message: Start | Request) => void {
  return (message) => {
    try {
      if ("module" in message) {
        connect(port, message);
        initSync({ module: message.module });
      } else {
        port.post({ kind: "result", result: run(message) });
      }
    } catch (thrown) {
      port.post(toReport(thrown));
    }
  };
}

// Gives calls to the worker one at a time. Without shared memory, which needs special headers, a busy worker hears
// nothing. So a call is stopped by ending its worker, and the next call starts another.

import { ERRORS } from "./errors.js";
import { launch } from "./launch.js";
import type { Report, Request, Thread } from "./messages.js";
import type { Control } from "./types.js";

interface Job extends Control {
  request: Request;
  resolve(result: unknown): void;
  reject(reason: unknown): void;
}

/** In order. */
const waiting = new Set<Job>();
let running: Job | undefined;
let worker: Promise<Thread> | undefined;
/** Warnings that the console has had. */
const warned = new Set<string>();

export function enqueue<Result>(request: Request, control: Control): Promise<Result> {
  return new Promise((resolve, reject) => {
    control.signal?.throwIfAborted();
    // One listener serves every call, so that a signal may be shared by any number of them.
    control.signal?.addEventListener("abort", dropAborted, { once: true });
    waiting.add({ ...control, request, resolve, reject });
    if (!running) startNext();
  });
}

function dropAborted(): void {
  for (const job of waiting) {
    if (job.signal?.aborted && waiting.delete(job)) job.reject(job.signal.reason);
  }
  if (running?.signal?.aborted) abandon(running.signal.reason);
}

function withWorker(act: (thread: Thread) => void): void {
  // `startWorker` reports a failure to start.
  worker?.then(act, () => {});
}

function startNext(): void {
  const [job] = waiting;
  running = job;
  withWorker((thread) => thread.setBusy(job !== undefined));
  if (!job) return;
  waiting.delete(job);
  worker ??= startWorker();
  withWorker((thread) => thread.send(job.request));
}

function startWorker(): Promise<Thread> {
  // A worker that has been ended may still have reports on their way.
  const own = launch((report) => worker === own && receive(report));
  own.catch((error) => worker === own && abandon(error));
  return own;
}

/** Ends the worker, and with it any call that it is running. */
function abandon(reason: unknown): void {
  withWorker((thread) => thread.stop());
  worker = undefined;
  running?.reject(reason);
  startNext();
}

function receive(report: Report): void {
  switch (report.kind) {
    case "progress":
      return tell(running?.onProgress, report.progress);
    case "note":
      return tell(running?.onNote ?? (report.isWarning ? warnOnce : undefined), report.text);
    case "crash":
      return abandon(new Error(`the solver stopped: ${report.message}`));
    case "failure":
      running?.reject(new ERRORS[report.name](report.message));
      return startNext();
    case "result":
      running?.resolve(report.result);
      return startNext();
  }
}

/** A listener that throws fails its own call. */
function tell<News>(listener: ((news: News) => void) | undefined, news: News): void {
  const job = running;
  try {
    listener?.(news);
  } catch (error) {
    if (job === running) abandon(error);
  }
}

function warnOnce(warning: string): void {
  if (!warned.has(warning)) console.warn(`tilebase: ${warning}`);
  warned.add(warning);
}

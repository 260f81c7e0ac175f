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
/** It has no thread while it is starting. */
let worker: { thread?: Thread } | undefined;
/** Warnings that the console has had. */
const warned = new Set<string>();

export function enqueue<Result>(request: Request, control: Control): Promise<Result> {
  return new Promise((resolve, reject) => {
    control.signal?.throwIfAborted();
    // One listener serves every call, so that a signal may be shared by any number of them.
    control.signal?.addEventListener("abort", dropAborted, { once: true });
    waiting.add({ ...control, request, resolve, reject });
    advance();
  });
}

function dropAborted(event: Event): void {
  const signal = event.target as AbortSignal;
  for (const job of waiting) {
    if (job.signal === signal && waiting.delete(job)) job.reject(signal.reason);
  }
  if (running?.signal === signal) abandon(signal.reason);
}

/** A call waits until a worker is ready for it, so stopping many at once ends only one worker. */
function advance(): void {
  if (running) return;
  const [job] = waiting;
  worker?.thread?.setBusy(job !== undefined);
  if (job && !worker) void startWorker();
  if (job && worker?.thread) {
    waiting.delete(job);
    running = job;
    worker.thread.send(job.request);
  }
}

async function startWorker(): Promise<void> {
  const own: typeof worker = (worker = {});
  try {
    // A worker that has been ended may still have reports on their way.
    own.thread = await launch((report) => worker === own && receive(report));
  } catch (error) {
    worker = undefined;
    waiting.forEach((job) => job.reject(error));
    waiting.clear();
  }
  advance();
}

function finishCall(): void {
  running = undefined;
  advance();
}

/** Ends the worker, and with it any call that it is running. */
function abandon(reason: unknown): void {
  worker?.thread?.stop();
  worker = undefined;
  running?.reject(reason);
  finishCall();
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
      return finishCall();
    case "result":
      running?.resolve(report.result);
      return finishCall();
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

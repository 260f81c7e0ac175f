// What passes between the caller's thread and the worker.

import type { ERRORS } from "./errors.js";
import type * as solver from "./solver.js";
import type { Progress } from "./types.js";

/** The worker's first message. */
export interface Start {
  module: WebAssembly.Module;
  /** Where the router's weights are, by the side of their network. */
  weights: Record<number, string>;
  /** The tables that earlier workers made, and the weights that they loaded, by name. */
  tables: Map<string, Uint8Array>;
  /** No weights are sought before this time, as `Date.now` gives it. */
  nextDownload: number;
}

export type Request =
  | { call: "solve"; args: Parameters<typeof solver.solve> }
  | { call: "check"; args: Parameters<typeof solver.check> }
  | { call: "sample"; args: Parameters<typeof solver.sample> }
  | { call: "startGame"; args: Parameters<typeof solver.startGame> }
  | { call: "changeGame"; args: Parameters<typeof solver.changeGame> };

export type Report =
  | { kind: "progress"; progress: Progress }
  | { kind: "note"; text: string; isWarning: boolean }
  | { kind: "table"; name: string; bytes: Uint8Array }
  | { kind: "download failed"; nextDownload: number }
  | { kind: "result"; result: unknown }
  | { kind: "failure"; name: keyof typeof ERRORS; message: string }
  /** The solver was stopped part of the way, and must not be used again. */
  | { kind: "crash"; message: string };

/** A browser's worker says this first. */
export interface Loaded {
  kind: "loaded";
  /** Its script's. */
  url: string;
}

/** A worker, as its owner sees it. */
export interface Thread {
  send(message: Start | Request): void;
  /** Says whether the program is to stay alive for it. */
  setBusy(isBusy: boolean): void;
  stop(): void;
}

/** What differs between Node and the browser, for the caller's thread. */
export interface Platform {
  read(url: URL): Promise<BufferSource>;
  startThread(onReport: (report: Report) => void): Thread;
}

/** What differs between them for the worker. */
export interface Port {
  post(report: Report, transfer?: ArrayBuffer[]): void;
  /** It must block, because the solver is in the middle of a call. A download that outlasts `patienceMs` throws. */
  readNow(url: string, patienceMs: number): Uint8Array;
}

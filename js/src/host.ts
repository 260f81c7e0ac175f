// What the WebAssembly module imports: a clock, the router's weights, tables, and ways to report.

import type { Port, Start } from "./messages.js";

/** A table's progress is reported no more often than this. */
const REPORT_MS = 50;
/** One route asks for weights many times, so after a failure they are not sought again for this long. */
const RETRY_MS = 10_000;
/** How long the solver waits for a download of this many bytes. It can do without the weights. */
const patienceMs = (bytes: number): number => Math.round(2000 + bytes / 400);

let port: Port;
let start: Start;
let lastReport = 0;

export function connect(ownPort: Port, ownStart: Start): void {
  [port, start] = [ownPort, ownStart];
}

export function now(): number {
  return performance.now();
}

export function loadWeights(side: number, length: number): Uint8Array | undefined {
  const name = `weights-${side}`;
  return takeTable(name) ?? (Date.now() >= start.nextDownload ? download(name, side, length) : undefined);
}

/** Later workers are told how it went, so that they need not wait for the network again. */
function download(name: string, side: number, length: number): Uint8Array | undefined {
  const bytes = tryToRead(start.weights[side] ?? "", patienceMs(length));
  if (bytes?.length === length) {
    keepTable(name, bytes);
    return bytes;
  }
  start.nextDownload = Date.now() + RETRY_MS;
  port.post({ kind: "download failed", nextDownload: start.nextDownload });
  note("the router's weights could not be loaded, so a far board's route may be longer than usual", true);
  return undefined;
}

function tryToRead(url: string, patience: number): Uint8Array | undefined {
  try {
    return port.readNow(url, patience);
  } catch {
    return undefined;
  }
}

/** Keeps a copy for later workers, since `view` may be of the module's memory. */
export function keepTable(name: string, view: Uint8Array): void {
  const bytes = new Uint8Array(view);
  port.post({ kind: "table", name, bytes }, [bytes.buffer]);
}

export function takeTable(name: string): Uint8Array | undefined {
  const bytes = start.tables.get(name);
  start.tables.delete(name);
  return bytes;
}

export function building(table: string, share: number): void {
  if (share > 0 && share < 1 && now() - lastReport < REPORT_MS) return;
  lastReport = now();
  port.post({ kind: "progress", progress: { kind: "building", table, share } });
}

export function searching(lower: number): void {
  port.post({ kind: "progress", progress: { kind: "searching", lower } });
}

export function note(text: string, isWarning: boolean): void {
  port.post({ kind: "note", text, isWarning });
}

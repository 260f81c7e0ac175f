// What the WebAssembly module imports: a clock, the router's weights, tables, and ways to report.

import type { Port, Start } from "./messages.js";

/** A table's progress is reported no more often than this. */
const REPORT_MS = 50;
/** One route asks for weights many times, so after a failure they are not sought again for this long. */
const RETRY_MS = 10_000;

let port: Port;
let start: Start;
let lastReport = 0;
let nextDownload = 0;

export function connect(ownPort: Port, ownStart: Start): void {
  [port, start] = [ownPort, ownStart];
}

export function now(): number {
  return performance.now();
}

export function loadWeights(side: number, length: number): Uint8Array | undefined {
  if (now() >= nextDownload) {
    const bytes = tryToRead(start.weights[side] ?? "");
    if (bytes?.length === length) return bytes;
    nextDownload = now() + RETRY_MS;
    note("the router's weights could not be loaded, so a far board's route may be longer than usual", true);
  }
  return undefined;
}

function tryToRead(url: string): Uint8Array | undefined {
  try {
    return port.readNow(url);
  } catch {
    return undefined;
  }
}

/** `view` is of the module's memory. */
export function keepTable(name: string, view: Uint8Array): void {
  const bytes = view.slice();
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

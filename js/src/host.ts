// What the WebAssembly module imports: a clock, the router's weights, tables, and ways to report.

import type { Port, Start } from "./messages.js";

/** A table's progress is reported no more often than this. */
const REPORT_MS = 50;

let port: Port;
let start: Start;
let lastReport = 0;

export function connect(ownPort: Port, ownStart: Start): void {
  [port, start] = [ownPort, ownStart];
}

export function now(): number {
  return performance.now();
}

export function loadWeights(side: number, length: number): Uint8Array {
  const url = start.weights[side] ?? "";
  const bytes = port.readNow(url);
  if (bytes.length !== length) throw new Error(`${url} has ${bytes.length} bytes, and should have ${length}`);
  return bytes;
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

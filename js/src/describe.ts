// JavaScript's values as text. The solver's one reader of boards takes lists as JSON writes them.

import { InvalidBoard } from "./errors.js";
import type { Control } from "./types.js";

/** A reply may be a list of boards, each a list of rows. */
const DEEPEST = 4;

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/** Whether its own keys are all there is to it, which is not so of a Map or a Promise. */
export function isPlainObject(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** `undefined` for what has no such text. `JSON.stringify` would write that as `null`, which is the blank. */
function describe(value: unknown, depth = 0): string | undefined {
  if (typeof value === "string") return depth === 0 ? value : JSON.stringify(value);
  if (typeof value === "bigint" || Number.isFinite(value) || (value === null && depth > 0)) return String(value);
  if (!isList(value) || depth === DEEPEST) return undefined;
  const items = Array.from(value, (item) => describe(item, depth + 1));
  return items.includes(undefined) ? undefined : `[${items.join(", ")}]`;
}

export function describeBoard(board: unknown, name = "a board"): string {
  const text = describe(board);
  if (text === undefined) {
    throw new InvalidBoard(`${name} is text, or an array of numbers, strings and null, or an array of such rows`);
  }
  return text;
}

/** `undefined` for no reply, which is unreadable. */
export function describeReply(reply: unknown): string | undefined {
  if (typeof reply !== "object" || reply === null || isList(reply)) return describe(reply);
  if (!isPlainObject(reply)) throw new TypeError("a reply is text, an array or a plain object");
  return JSON.stringify(reply, (_, value: unknown) => {
    if (typeof value === "bigint") return Number(value);
    return isList(value) ? Array.from(value) : value;
  });
}

/** Each option's name, followed by its value. */
export function describeOptions(options: object): string[] {
  return Object.entries(options).flatMap(([name, value]: [string, unknown]) => {
    if (value === undefined || value === null) return [];
    if (name === "goal") return [name, describeBoard(value, "a goal")];
    if (name === "maxDistance" && value === Infinity) return [name, "none"];
    if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") {
      return [name, String(value)];
    }
    const example = name === "size" ? ', such as "4x3" with the width first' : "";
    throw new TypeError(`the option ${name} takes one plain value${example}`);
  });
}

export function describeFields(fields: unknown = []): string[] {
  if (!Array.isArray(fields)) throw new TypeError('fields is an array of names, such as ["distance"]');
  return fields.map(String);
}

export function describeDistance(distance: unknown): string | undefined {
  if (distance === undefined || distance === null) return undefined;
  if (typeof distance === "number" || typeof distance === "string") return String(distance);
  if (Array.isArray(distance)) return distance.map((end) => (end === Infinity ? "" : String(end))).join("..");
  throw new TypeError('a distance is a number, or a range such as "18..22" or [18, 22]');
}

export function describeSeed(seed: unknown): string {
  if (typeof seed === "bigint" || Number.isSafeInteger(seed)) return String(seed);
  if (seed === undefined || seed === null) return String(Math.floor(Math.random() * Number.MAX_SAFE_INTEGER));
  throw new RangeError("a seed is a whole number, and a BigInt from 2^53 on");
}

export function checked<Options extends Control>(options: Options): Options {
  if (!isPlainObject(options)) throw new TypeError("the options are a plain object");
  if (options.signal && !("aborted" in options.signal)) throw new TypeError("signal is a controller's `signal`");
  return options;
}

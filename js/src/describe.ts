// JavaScript's values as text. The solver's one reader of boards takes lists as JSON writes them.

import { InvalidBoard } from "./errors.js";

/** A reply may be a list of boards, each a list of rows. */
const DEEPEST = 4;

function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && value !== null && "length" in value;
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
  const isObject = typeof reply === "object" && reply !== null && !isList(reply);
  return isObject ? JSON.stringify(reply) : describe(reply);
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

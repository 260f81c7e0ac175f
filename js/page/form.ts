// The form "Your own board". All of its fields are in sight, so none stays in force unseen.

import { type Entry, NO_ENTRY } from "./address.js";
import { byId, setText } from "./dom.js";
import type { Refusal } from "./reading.js";
import { asSentence } from "./words.js";

const FIELDS = { board: "text", goal: "own-goal", puzzle: "own-puzzle", size: "own-size", blank: "own-blank" } as const;
const NAMES = Object.keys(FIELDS) as (keyof typeof FIELDS)[];

const field = (name: keyof typeof FIELDS): HTMLInputElement => byId(FIELDS[name]);

export function readForm(): Entry {
  const parts = Object.fromEntries(NAMES.map((name) => [name, field(name).value.trim()]));
  // A board's first cell may be a blank that is written as nothing.
  return { ...NO_ENTRY, ...parts, board: field("board").value };
}

export function fillForm(entry: Entry): void {
  for (const name of NAMES) field(name).value = entry[name];
}

/** Says what is wrong and marks the field at fault, or with no refusal, clears both. */
export function showRefusal(refusal?: Refusal): void {
  setText("problem", refusal ? asSentence(refusal) : "");
  for (const name of NAMES) {
    const isAtFault = name === refusal?.part;
    field(name).ariaInvalid = String(isAtFault);
    field(name).setAttribute("aria-describedby", isAtFault ? "problem" : "");
  }
  if (refusal) byId<HTMLDetailsElement>("own").open = true;
}

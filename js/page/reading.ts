// Reads a game's text with the solver: which puzzle it is, and if it is no game, which of its parts is at fault.

import { Game, type GameOptions, InvalidBoard, solve } from "tilebase";

import type { Entry } from "./address.js";
import { nameOf } from "./goal.js";
import { readCells } from "./position.js";

export type Control = Pick<GameOptions, "signal" | "onProgress" | "onNote">;

/** Text that is no game. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly part: "board" | "goal" | "size" | "blank" = "board",
  ) {
    super(message);
  }
}

const SEVERAL_BLANKS = "that has several blanks, and this page plays only boards with one";

export function optionsOf({ goal, puzzle, size, blank, metric }: Entry): GameOptions {
  return Object.fromEntries(Object.entries({ goal, puzzle, size, blank, metric }).filter(([, value]) => value));
}

/** The solver's objection to some text, as a value. Any other failure is thrown again. */
function objection(error: unknown): Error {
  if (error instanceof InvalidBoard || error instanceof RangeError) return error;
  throw error;
}

/** The entry's board as the solver writes it, or `undefined` if the entry is no game. */
async function boardOf(entry: Entry, { signal }: Control): Promise<string | undefined> {
  const options = { ...optionsOf(entry), signal, onNote() {}, maxDistance: 0 };
  const read = await solve(entry.board, { ...options, fields: ["board"] }).catch(objection);
  return read instanceof Error ? undefined : read.board;
}

/** A goal of several lines may have a title, as a board may, so it is then read as a board is. */
async function plainGoal(entry: Entry, control: Control): Promise<string> {
  const name = nameOf(entry.goal);
  if (name) return name;
  if (!entry.goal.includes("\n") || entry.blank) return entry.goal;
  return (await boardOf({ ...entry, board: entry.goal, goal: "" }, control)) ?? entry.goal;
}

/** Among several blanks, a move names its tile before its way. */
function hasSeveralBlanks(read: { game: Game } | Error): boolean {
  if (read instanceof Error) return /several blanks|\d blanks/.test(read.message);
  return read.game.pushes.some(({ moves }) => /^[^udlr].*[udlr]$/.test(moves));
}

/** Starts the entry's game, without its moves, and gives the entry as it was understood. It may throw a `Refusal`. */
export async function readGame(typed: Entry, control: Control): Promise<{ game: Game; entry: Entry }> {
  const attempt = (entry: Entry): Promise<{ game: Game; entry: Entry } | Error> =>
    Game.start(entry.board, { ...optionsOf(entry), ...control }).then((game) => ({ game, entry }), objection);
  const entry = { ...typed, goal: await plainGoal(typed, control) };
  const asGiven = await attempt(entry);
  // As a shift board, a mistyped sliding one would pass with several blanks, or with a goal that has open cells.
  if (hasSeveralBlanks(asGiven)) throw new Refusal(SEVERAL_BLANKS);
  if (!(asGiven instanceof Error)) return asGiven;

  const hasNoBlank = asGiven.message.includes("no blank");
  const mayBeShift = hasNoBlank || !entry.goal.includes("?");
  if (entry.puzzle || entry.blank || !mayBeShift) throw await blame(entry, asGiven, control);
  const asShift = await attempt({ ...entry, puzzle: "shift" });
  if (!(asShift instanceof Error)) return asShift;
  if (!hasNoBlank) throw await blame(entry, asGiven, control);
  const { message, part } = await blame({ ...entry, puzzle: "shift" }, asShift, control);
  throw new Refusal(`as a sliding puzzle it has no blank, and as a shift puzzle, ${message}`, part);
}

/** The same text as the other puzzle, if that is a game too. */
export async function otherReading(entry: Entry, control: Control): Promise<Entry | undefined> {
  const other = { ...entry, puzzle: entry.puzzle === "shift" ? "slide" : "shift", moves: "" };
  return (await boardOf(other, control)) ? other : undefined;
}

/** A part is at fault if the solver says so, or if the board can be read without it. */
async function blame(entry: Entry, { message }: Error, control: Control): Promise<Refusal> {
  if (entry.goal && message.startsWith("the goal")) return new Refusal(message, "goal");
  if (entry.size && /is no size|outside the limits/.test(message)) return new Refusal(message, "size");
  for (const part of ["goal", "size", "blank"] as const) {
    const board = entry[part] && (await boardOf({ ...entry, [part]: "" }, control));
    if (!board) continue;
    const lacksTile = part === "goal" && /not those of the goal|the goal names/.test(message);
    const repeat = lacksTile && repeatedTile(entry.goal, readCells(board).length);
    return new Refusal(repeat ? `the goal repeats tile ${repeat}, but the board has only one` : message, part);
  }
  return new Refusal(message);
}

/** The first tile that comes twice in a goal's text. A goal with few words has a character for each cell. */
function repeatedTile(goal: string, cellCount: number): string | undefined {
  const words: string[] = goal.match(/[a-z\d?]+/gi) ?? [];
  const tiles = words.length * 2 > cellCount ? words : [...words.join("")];
  return tiles.find((tile, at) => tile !== "?" && tiles.indexOf(tile) < at);
}

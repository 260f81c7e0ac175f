// What the page says.

import type { Detour, Progress } from "tilebase";

import { taskOf } from "./goal.js";
import type { Bounds } from "./outlook.js";
import {
  blankOf,
  type Direction,
  DIRECTIONS,
  hasColours,
  isColoured,
  isFixed,
  isWall,
  labelOf,
  placeOf,
  type Position,
  pushOf,
} from "./position.js";
import type { Step } from "./steps.js";

export interface Message {
  text: string;
  mood?: "good" | "bad";
  /** It no longer matters once the distance is known. */
  isAboutRoute?: boolean;
}

/** Bounds on the length of a solution. */
interface Range {
  lower: number;
  upper: number;
}

/** The player's last gesture. */
export interface LastMove {
  name: string;
  /** The bounds on the whole solve before it. */
  totalBefore: Range;
}

export const COLOURS: Record<string, string> = { R: "red", G: "green", B: "blue", O: "orange" };
const SIDES = ["top", "bottom", "left", "right"];

const counted = (moves: number): string => `${moves} ${moves === 1 ? "move" : "moves"}`;

/** One of the solver's messages, which name options as a program would. */
export function asSentence(message: unknown): string {
  const text = (message instanceof Error ? message.message : String(message))
    .replace(/`(puzzle|size|blank)`/g, "the $1 field")
    .replace("with `goal`", "in the goal field")
    .replace(/`(\w+): "([^"]*)"`/g, "the $1 “$2”")
    .replace(/`([^`]*)`/g, "“$1”");
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/** Whether this note of the solver's says that a board may be of either puzzle. */
export const isGuessAtPuzzle = (note: string): boolean => note.startsWith("took the largest number for the blank");

export function onNotes(notes: readonly string[]): Message {
  const question = "Took the largest number for the blank. Is this Loopover? Then press “Play as shift”.";
  const sentences = notes.map((note) => (isGuessAtPuzzle(note) ? question : asSentence(note)));
  return { text: sentences.join(" "), isAboutRoute: notes.every((note) => note.includes("weights")) };
}

export const puzzleName = ({ puzzle }: Position): string => (puzzle === "slide" ? "Sliding puzzle" : "Shift puzzle");

export function distanceText({ lower, upper }: Bounds): string {
  return upper === null ? "none" : lower === upper ? String(upper) : `${lower}–${upper}`;
}

/** Judges a gesture by the bounds on the whole solve, before it and now. */
export function onLastMove(before: Range, now: Range, isThinking: boolean): Message {
  if (now.upper <= before.lower) return { text: "✓ That was a best move.", mood: "good" };
  if (now.lower > before.upper) return { text: "✗ That was not a best move.", mood: "bad" };
  if (now.upper <= before.upper) return { text: "That is on the best route known." };
  return { text: isThinking ? "" : "It is not known whether that was a best move." };
}

export function onFinish(made: number, { lower, upper }: Range, detours: number): Message {
  let text = `Solved in ${counted(made)}. The shortest takes ${lower} to ${upper}.`;
  if (made === 0) text = "This board is solved already.";
  else if (made === lower) text = `Solved in ${counted(made)}: the shortest possible.`;
  else if (upper === lower) text = `Solved in ${counted(made)}. The shortest takes ${upper}.`;
  if (detours > 0) text += ` You made ${detours === 1 ? "a detour" : `${detours} detours`}.`;
  return { text, mood: "good" };
}

function onNotation({ puzzle }: Position): string {
  return puzzle === "slide" ? "Each letter says where the blank goes." : "Each is a direction, then its row or column.";
}

/** `goesOn` says whether the route starts with the rest of the move under way. A solved board has no such start. */
export function onRoute(position: Position, { lower, upper }: Bounds, goesOn: boolean | undefined): string {
  if (upper === null) return "There is no solution.";
  if (upper === 0 && !goesOn) return "The board is solved.";
  const what =
    lower === upper ? "A shortest solution from here" : "The best route known from here, not proven shortest";
  const rest = upper === 0 ? "the rest of this move" : `the rest of this move, and ${upper} more`;
  return `${what}: ${goesOn ? rest : counted(upper)}. ${onNotation(position)}`;
}

const stretchName = ({ first, last }: Detour): string =>
  first === last ? `Move ${first}` : `Moves ${first} to ${last}`;

export function onDetour(detour: Detour, saving: number): string {
  const fewer = detour.last - detour.first + 1 - saving;
  return `${stretchName(detour)} could be ${fewer === 0 ? "left out" : counted(fewer)}`;
}

/** `own` and `shorter` name the moves that have been shown of each way, if that way has begun. */
export function onTour(detour: Detour, own?: readonly string[], shorter?: readonly string[]): string {
  const ownWay = own ? ` Your way: ${own.join(", ")}.` : "";
  const shorterWay = shorter ? ` Shorter way: ${shorter.join(", ") || "no moves at all"}.` : "";
  return `${stretchName(detour)}.${ownWay}${shorterWay}`;
}

/** The line along which this cell's tile would go that way. */
function lineName(position: Position, cell: number, direction: Direction): string {
  const { x, y } = placeOf(position, cell);
  return DIRECTIONS[direction].x === 0 ? `column ${x + 1}` : `row ${y + 1}`;
}

export function shiftName(position: Position, cell: number, direction: Direction): string {
  return `Shift ${lineName(position, cell, direction)} ${direction}`;
}

/** For the steps of one move. A slide of several tiles is named by the one behind. */
export function moveName(position: Position, steps: readonly Step[]): string {
  const { cells, direction } = pushOf(position, steps)!;
  const cell = cells.at(-1)!;
  if (position.puzzle === "slide") return `Slide ${labelOf(position, position.cells[cell]!)} ${direction}`;
  // A player's move may go to and fro along its line.
  const times = steps.reduce((sum, step) => sum + (step === steps.at(-1) ? 1 : -1), 0);
  if (times === 0) return `Shift ${lineName(position, cell, direction)} and back`;
  const name = shiftName(position, cell, times > 0 ? direction : DIRECTIONS[direction].opposite);
  return Math.abs(times) > 1 ? `${name} by ${Math.abs(times)}` : name;
}

/** A move's name in a list of moves: what moves, and which way. */
export const shortMoveName = (position: Position, steps: readonly Step[]): string =>
  moveName(position, steps)
    .replace(/^Shift /, "")
    .replace(/^Slide /, "tile ");

/** Why a swipe moved nothing. One that starts on the blank needs no reason. */
export function onStuckTile(position: Position, cell: number, direction: Direction): Message | undefined {
  if (position.puzzle === "shift") return { text: `A fixed tile locks ${lineName(position, cell, direction)}.` };
  if (cell === blankOf(position)) return undefined;
  if (isWall(position, cell)) return { text: "A wall never moves." };
  return { text: `Tile ${labelOf(position, position.cells[cell]!)} cannot go ${direction}.` };
}

export function cellName(position: Position, cell: number): string {
  const [tile, { x, y }] = [position.cells[cell]!, placeOf(position, cell)];
  const colours = SIDES.map((side, at) => `${side} ${COLOURS[tile.charAt(at)]}`).join(", ");
  const place = `row ${y + 1}, column ${x + 1}`;
  if (isWall(position, cell)) return `Wall, ${place}`;
  const what =
    cell === blankOf(position)
      ? "Blank"
      : isFixed(tile)
        ? `Fixed tile, ${colours}`
        : `Tile ${isColoured(tile) ? colours : labelOf(position, tile)}`;
  return `${what}, ${place}`;
}

export function onGoal(position: Position, goal: string): string {
  return hasColours(position) ? "Join each colour into one region." : taskOf(goal);
}

export function onControls(position: Position): string {
  if (position.puzzle === "slide")
    return "Click or swipe a tile in line with the blank, or use the arrow keys. Solve and Step follow the solution.";
  const locks = position.cells.some(isFixed) ? " A fixed tile locks its row and its column." : "";
  return `Drag a row or a column, or press its arrow. Arrow keys choose a tile, and with Shift they move it.${locks}`;
}

export function onProgress(progress: Progress | undefined): string {
  if (progress?.kind === "building" && progress.share < 1) return `Making the ${progress.table}…`;
  return "Searching for the shortest solution…";
}

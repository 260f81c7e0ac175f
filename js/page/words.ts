// What the page says.

import type { Detour, Progress } from "tilebase";

import { taskOf } from "./goal.js";
import {
  afterAll,
  blankOf,
  type Direction,
  DIRECTIONS,
  directionOf,
  hasColours,
  isColoured,
  isFixed,
  labelOf,
  type Move,
  placeOf,
  type Position,
  rotationOf,
} from "./puzzle.js";

export interface Message {
  text: string;
  mood?: "good" | "bad";
  /** It no longer matters once the distance is known. */
  isAboutRoute?: boolean;
}

/** On the moves left. Both are `null` if there is no solution. */
interface Bounds {
  lower: number | null;
  upper: number | null;
}

/** One gesture, and the board and the bounds before it. */
export interface LastMove extends Bounds {
  from: Position;
  steps: readonly Move[];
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

export function onNotes(notes: readonly string[]): Message {
  return { text: notes.map(asSentence).join(" "), isAboutRoute: notes.every((note) => note.includes("weights")) };
}

export function distanceText({ lower, upper }: Bounds): string {
  return upper === null ? "none" : lower === upper ? String(upper) : `${lower}–${upper}`;
}

/** A gesture of several `moves` is a best one only if each of them is. */
export function onLastMove(before: Bounds, moves: number, now: Bounds, isThinking: boolean): Message {
  const [fewest, most] = [moves + (now.lower ?? 0), moves + (now.upper ?? Infinity)];
  if (most <= (before.lower ?? 0)) return { text: "✓ That was a best move.", mood: "good" };
  if (fewest > (before.upper ?? Infinity)) return { text: "✗ That was not a best move.", mood: "bad" };
  if (most <= (before.upper ?? 0)) return { text: "That is on the best route known." };
  return { text: isThinking ? "" : "It is not known whether that was a best move." };
}

export function onFinish(made: number, { lower, upper }: { lower: number; upper: number }): Message {
  let text = `Solved in ${counted(made)}. The shortest takes ${lower} to ${upper}.`;
  if (made === 0) text = "This board is solved already.";
  else if (made === lower) text = `Solved in ${counted(made)}: the shortest possible.`;
  else if (upper === lower) text = `Solved in ${counted(made)}. The shortest takes ${upper}.`;
  return { text, mood: "good" };
}

export function onNotation({ puzzle }: Position): string {
  return puzzle === "slide" ? "Each letter says where the blank goes." : "Each is a direction, then its row or column.";
}

export function onRoute(position: Position, { lower, upper }: Bounds): string {
  if (upper === null) return "There is no solution.";
  if (upper === 0) return "The board is solved.";
  const what =
    lower === upper ? "A shortest solution from here" : "The best route known from here, not proven shortest";
  return `${what}: ${counted(upper)}. ${onNotation(position)}`;
}

/** Its moves count as `fewer`. */
export function onDetour({ first, last, moves }: Detour, fewer: number): string {
  const stretch = first === last ? `Move ${first}` : `Moves ${first} to ${last}`;
  return fewer === 0 ? `${stretch} could be left out.` : `${stretch} could be ${counted(fewer)}: ${moves}`;
}

const lineName = (move: Move): string => `${DIRECTIONS[directionOf(move)].x === 0 ? "column" : "row"} ${move.slice(1)}`;

/** For steps that are all the same. Several slides are named by the last tile that they move. */
export function moveName(position: Position, steps: readonly Move[]): string {
  const move = steps[0]!;
  const way = DIRECTIONS[directionOf(move)];
  if (position.puzzle === "shift") {
    return `Shift ${lineName(move)} ${way.word}${steps.length > 1 ? ` by ${steps.length}` : ""}`;
  }
  const beforeLast = afterAll(position, steps.slice(1));
  const tile = beforeLast.cells[rotationOf(beforeLast, move)?.cells[1] ?? 0]!;
  return `Slide ${labelOf(position, tile)} ${DIRECTIONS[way.opposite].word}`;
}

/** A slide off the board needs no reason. */
export function onIllegalMove({ puzzle }: Position, move: Move): Message | undefined {
  return puzzle === "shift" ? { text: `A fixed tile locks ${lineName(move)}.` } : undefined;
}

export function onStuckTile(position: Position, cell: number, direction: Direction): Message {
  return { text: `Tile ${labelOf(position, position.cells[cell]!)} cannot go ${DIRECTIONS[direction].word}.` };
}

export function cellName(position: Position, cell: number): string {
  const [tile, { x, y }] = [position.cells[cell]!, placeOf(position, cell)];
  const colours = SIDES.map((side, at) => `${side} ${COLOURS[tile.charAt(at)]}`).join(", ");
  const what =
    cell === blankOf(position)
      ? "Blank"
      : isFixed(tile)
        ? `Fixed tile, ${colours}`
        : `Tile ${isColoured(tile) ? colours : labelOf(position, tile)}`;
  return `${what}, row ${y + 1}, column ${x + 1}`;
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

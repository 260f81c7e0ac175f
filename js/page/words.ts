// What the page says.

import type { Progress } from "tilebase";

import { isExact, isOutOfReach, type Knowledge } from "./analyst.js";
import { taskOf } from "./goal.js";
import {
  blankOf,
  DIRECTIONS,
  directionOf,
  hasColours,
  isColoured,
  isFixed,
  type Move,
  placeOf,
  type Position,
  rotationOf,
} from "./puzzle.js";

export interface Message {
  text: string;
  mood?: "good" | "bad";
}

export const COLOURS: Record<string, string> = { R: "red", G: "green", B: "blue", O: "orange" };
export const OUT_OF_REACH = "This board is solvable, but too far for the search to find a solution.";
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

export function distanceText(known: Knowledge): string {
  if (known.lower === Infinity) return "none";
  if (isExact(known)) return String(known.lower);
  if (known.route) return `${known.lower}–${known.route.length}`;
  return known.lower > 0 ? `≥ ${known.lower}` : "…";
}

export function onLastMove(before: Knowledge, now: Knowledge, isWorking: boolean): Message {
  const [upperBefore, upperNow] = [before.route?.length ?? Infinity, now.route?.length ?? Infinity];
  if (upperNow < before.lower) return { text: "✓ That was a best move.", mood: "good" };
  if (now.lower >= upperBefore) return { text: "✗ That was not a best move.", mood: "bad" };
  if (upperNow < upperBefore && before.route) return { text: "That is on the best route known." };
  return { text: isWorking ? "" : "It is not known whether that was a best move." };
}

export function onFinish(made: number, start: Knowledge): Message {
  const most = Math.min(made, start.route?.length ?? made);
  let text = `Solved in ${counted(made)}. The shortest takes ${start.lower} to ${most}.`;
  if (made === 0) text = "This board is solved already.";
  else if (made === start.lower) text = `Solved in ${counted(made)}: the shortest possible.`;
  else if (most === start.lower) text = `Solved in ${counted(made)}. The shortest takes ${most}.`;
  return { text, mood: "good" };
}

export function onRoute(position: Position, known: Knowledge): string {
  if (known.lower === Infinity) return "There is no solution.";
  if (!known.route) return isOutOfReach(known) ? OUT_OF_REACH : "No solution is known yet.";
  if (known.route.length === 0) return "The board is solved.";
  const what = isExact(known) ? "A shortest solution from here" : "The best route known from here, not proven shortest";
  const how =
    position.puzzle === "slide"
      ? "Each letter says where the blank goes"
      : "Each is a direction, then its row or column";
  return `${what}: ${counted(known.route.length)}. ${how}.`;
}

export function moveName(position: Position, move: Move): string {
  const way = DIRECTIONS[directionOf(move)];
  if (position.puzzle === "shift") return `Shift ${way.x === 0 ? "column" : "row"} ${move.slice(1)} ${way.word}`;
  return `Slide ${position.cells[rotationOf(position, move)?.cells[1] ?? 0]} ${DIRECTIONS[way.opposite].word}`;
}

export function cellName(position: Position, cell: number): string {
  const [tile, { x, y }] = [position.cells[cell]!, placeOf(position, cell)];
  const colours = SIDES.map((side, at) => `${side} ${COLOURS[tile.charAt(at)]}`).join(", ");
  const what =
    cell === blankOf(position)
      ? "Blank"
      : isFixed(tile)
        ? `Fixed tile, ${colours}`
        : `Tile ${isColoured(tile) ? colours : tile}`;
  return `${what}, row ${y + 1}, column ${x + 1}`;
}

export function onGoal(position: Position, goal: string): string {
  return hasColours(position) ? "Join each colour into one region." : taskOf(goal);
}

export function onControls(position: Position): string {
  if (position.puzzle === "slide")
    return "Click or swipe a tile in line with the blank, or use the arrow keys. Play and Step follow the solution.";
  const locks = position.cells.some(isFixed) ? " A fixed tile locks its row and its column." : "";
  return `Drag a row or a column, or press its arrow. Arrow keys choose a tile, and with Shift they move it.${locks}`;
}

export function onProgress(progress: Progress | undefined): string {
  if (progress?.kind === "building" && progress.share < 1) return `Making the ${progress.table}…`;
  return "Searching for the shortest solution…";
}

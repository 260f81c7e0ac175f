// A board as the page draws it. The page has no rules of its own: the package's game says what can move, and where to.

import type { Push } from "tilebase";

import { type Step, writeSteps } from "./steps.js";

export type Direction = Push["direction"];

export interface Position {
  readonly puzzle: "slide" | "shift";
  readonly width: number;
  readonly height: number;
  /** In reading order. A coloured tile is its up, down, left and right colours, and 1 if it is fixed: `RGGB0`. */
  readonly cells: readonly string[];
  /** The player's own number for each tile that the solver numbers otherwise. */
  readonly labels?: ReadonlyMap<string, string>;
  /** The legal moves. */
  readonly pushes: readonly Push[];
}

export const DIRECTIONS = {
  up: { x: 0, y: -1, opposite: "down", arrow: "↑" },
  left: { x: -1, y: 0, opposite: "right", arrow: "←" },
  right: { x: 1, y: 0, opposite: "left", arrow: "→" },
  down: { x: 0, y: 1, opposite: "up", arrow: "↓" },
} as const;

export const isColoured = (cell: string): boolean => /^[RGBO]{4}[01]$/.test(cell);
export const isFixed = (cell: string): boolean => isColoured(cell) && cell.endsWith("1");
export const hasColours = (position: Position): boolean => position.cells.every(isColoured);

/** The cells of a board that is written as the solver's field `board` is. */
export const readCells = (board: string): string[] => board.split(/[ /]/);

export function writeBoard(cells: readonly (string | number)[], width: number): string {
  return cells.map((cell, at) => `${at === 0 ? "" : at % width === 0 ? "/" : " "}${cell}`).join("");
}

export const labelOf = ({ labels }: Position, tile: string): string => labels?.get(tile) ?? tile;

export const isWall = ({ puzzle, cells }: Position, cell: number): boolean => puzzle === "slide" && cells[cell] === "=";

/** The blank's cell, or -1 for a shift board. */
export function blankOf({ puzzle, cells }: Position): number {
  return puzzle === "slide" ? cells.indexOf(cells.includes("_") ? "_" : "0") : -1;
}

export function placeOf({ width }: Position, cell: number): { x: number; y: number } {
  return { x: cell % width, y: Math.floor(cell / width) };
}

export function neighbour(position: Position, cell: number, direction: Direction): number | undefined {
  const [from, step] = [placeOf(position, cell), DIRECTIONS[direction]];
  const [x, y] = [from.x + step.x, from.y + step.y];
  return x >= 0 && x < position.width && y >= 0 && y < position.height ? y * position.width + x : undefined;
}

/** The push that takes this cell's tile that way, with as few other tiles as can be. */
export function pushAt({ pushes }: Position, cell: number, direction: Direction): Push | undefined {
  const taking = pushes.filter((push) => push.direction === direction && push.cells.includes(cell));
  return taking.sort((one, other) => one.cells.length - other.cells.length)[0];
}

/** The push that makes these steps. For a shift line that goes several cells, it is the last of its pushes. */
export function pushOf({ puzzle, pushes }: Position, steps: readonly Step[]): Push | undefined {
  const wanted = writeSteps(puzzle === "shift" ? steps.slice(-1) : steps);
  return pushes.find(({ moves }) => moves === wanted);
}

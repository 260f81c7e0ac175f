// The rules of both puzzles, as far as drawing and gestures need them. Boards and moves are written as the solver
// writes them.

export type Direction = "l" | "r" | "u" | "d";
/** Where the blank goes, as in `l`, or a direction and a line from 1, as in `L2`. */
export type Move = string;

export interface Position {
  readonly puzzle: "slide" | "shift";
  readonly width: number;
  readonly height: number;
  /** In reading order. A coloured tile is its up, down, left and right colours, and 1 if it is fixed: `RGGB0`. */
  readonly cells: readonly string[];
  /** The player's own number for each tile that the solver numbers otherwise. */
  readonly labels?: ReadonlyMap<string, string>;
}

export const DIRECTIONS = {
  l: { x: -1, y: 0, opposite: "r", word: "left", arrow: "←" },
  r: { x: 1, y: 0, opposite: "l", word: "right", arrow: "→" },
  u: { x: 0, y: -1, opposite: "d", word: "up", arrow: "↑" },
  d: { x: 0, y: 1, opposite: "u", word: "down", arrow: "↓" },
} as const;

export const isColoured = (cell: string): boolean => /^[RGBO]{4}[01]$/.test(cell);
export const isFixed = (cell: string): boolean => isColoured(cell) && cell.endsWith("1");
export const hasColours = (position: Position): boolean => position.cells.every(isColoured);

/** From the solver's field `board`. */
export function readPosition(board: string, isShift: boolean): Position {
  const [cells, height] = [board.split(/[ /]/), board.split("/").length];
  const puzzle = isShift || cells.every(isColoured) ? "shift" : "slide";
  return { puzzle, width: cells.length / height, height, cells };
}

export function writePosition({ cells, width }: Position): string {
  return cells.map((cell, at) => (at === 0 ? "" : at % width === 0 ? "/" : " ") + cell).join("");
}

export const labelOf = ({ labels }: Position, tile: string): string => labels?.get(tile) ?? tile;

export const sizeOf = ({ width, height }: Position): string => `${width}x${height}`;

/** -1 for a shift board. */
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

export const readMoves = (text: string): Move[] => text.match(/[lrud]|[LRUD]\d+/g) ?? [];
export const writeMoves = (moves: readonly Move[]): string => moves.join(moves[0]?.length === 1 ? "" : " ");

export const directionOf = (move: Move): Direction => move.charAt(0).toLowerCase() as Direction;
export const shiftMove = (direction: Direction, line: number): Move => direction.toUpperCase() + (line + 1);

export function reverse(move: Move): Move {
  const { opposite } = DIRECTIONS[directionOf(move)];
  return move.length === 1 ? opposite : opposite.toUpperCase() + move.slice(1);
}

/** The steps of each move. If `isMulti`, steps in a row in one direction, or on one shift line, are one move. */
export function groupMoves(steps: readonly Move[], isMulti: boolean): Move[][] {
  const moves: Move[][] = [];
  steps.forEach((step, at) => {
    const goesOn = step === steps[at - 1] || (step.length > 1 && reverse(step) === steps[at - 1]);
    if (isMulti && goesOn) moves.at(-1)!.push(step);
    else moves.push([step]);
  });
  return moves;
}

/** The shift that takes this cell's tile that way. */
export function shiftAt(position: Position, cell: number, direction: Direction): Move {
  const { x, y } = placeOf(position, cell);
  return shiftMove(direction, DIRECTIONS[direction].x === 0 ? x : y);
}

/** The moves that slide this cell's tile towards the blank, with any tiles between. None unless they are in line. */
export function slidesFrom(position: Position, cell: number): Move[] {
  const [tile, blank] = [placeOf(position, cell), placeOf(position, blankOf(position))];
  const [across, down] = [tile.x - blank.x, tile.y - blank.y];
  if (across !== 0 && down !== 0) return [];
  const move = across < 0 ? "l" : across > 0 ? "r" : down < 0 ? "u" : "d";
  return Array<Move>(Math.abs(across + down)).fill(move);
}

/** What a move does: the tile in each of these cells goes to the cell before it, and the first goes to the last. */
export interface Rotation {
  readonly cells: readonly number[];
  /** The way that the tiles go. */
  readonly direction: Direction;
}

/** `undefined` if the move is illegal. */
export function rotationOf(position: Position, move: Move): Rotation | undefined {
  const direction = directionOf(move);
  if (position.puzzle === "slide") {
    const blank = blankOf(position);
    const tile = move.length === 1 ? neighbour(position, blank, direction) : undefined;
    return tile === undefined ? undefined : { cells: [blank, tile], direction: DIRECTIONS[direction].opposite };
  }
  const cells = [...position.cells.keys()].filter((cell) => shiftAt(position, cell, direction) === move);
  if (cells.length === 0 || cells.some((cell) => isFixed(position.cells[cell]!))) return undefined;
  return { cells: direction === "l" || direction === "u" ? cells : cells.reverse(), direction };
}

/** `undefined` if the move is illegal. */
export function after(position: Position, move: Move): Position | undefined {
  const rotated = rotationOf(position, move)?.cells;
  if (!rotated) return undefined;
  const cells = [...position.cells];
  rotated.forEach((cell, at) => (cells[cell] = position.cells[rotated[(at + 1) % rotated.length]!]!));
  return { ...position, cells };
}

/** For moves that are legal. */
export function afterAll(position: Position, moves: readonly Move[]): Position {
  return moves.reduce((current, move) => after(current, move) ?? current, position);
}

/** Every move of a shift board, legal or not. */
export function shiftMoves({ width, height }: Position): Move[] {
  const along = (direction: Direction, lines: number): Move[] =>
    Array.from({ length: lines }, (_, line) => shiftMove(direction, line));
  return [...along("u", width), ...along("l", height), ...along("r", height), ...along("d", width)];
}

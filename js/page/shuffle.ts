// Makes new games at a chosen distance from the goal.

import { Game, sample, type SampleOptions, solve } from "tilebase";

import { type Entry, NO_ENTRY } from "./address.js";
import { type Position, readCells, writeBoard } from "./position.js";
import { readSteps, writeSteps } from "./steps.js";

export interface Kind {
  name: string;
  puzzle: Position["puzzle"];
  side: number;
  hasColours?: boolean;
  hasFixedTile?: boolean;
  /** In single steps, the distances of the levels but the last, which is any. */
  distances: readonly number[];
}

export const LEVELS = ["Easy", "Medium", "Hard", "Random"];

export const KINDS: readonly Kind[] = [
  ...[3, 4, 5, 6, 7, 8, 9, 10].map((side): Kind => {
    return {
      name: `Sliding, ${side}×${side}`,
      puzzle: "slide",
      side,
      distances: side === 3 ? [8, 16, 24] : [12, 25, 40],
    };
  }),
  ...[3, 4, 5, 6].map((side): Kind => {
    return { name: `Shift, ${side}×${side}`, puzzle: "shift", side, distances: side === 3 ? [2, 4, 6] : [3, 6, 9] };
  }),
  { name: "Colour shift", puzzle: "shift", side: 3, hasColours: true, distances: [2, 3, 5] },
  {
    name: "Colour shift, with a fixed tile",
    puzzle: "shift",
    side: 3,
    hasColours: true,
    hasFixedTile: true,
    distances: [2, 4, 6],
  },
];

/** Enough random moves to mix a shift board. */
const MIXING_MOVES = 60;

type Control = Pick<SampleOptions, "signal" | "onProgress">;

const randomBelow = (bound: number): number => Math.floor(Math.random() * bound);

async function draw({ puzzle, side }: Kind, options: SampleOptions): Promise<string> {
  const [cells = []] = await sample(1, { puzzle, size: `${side}x${side}`, ...options });
  return writeBoard(cells, side);
}

/** A copy of a shift game, after random moves. The moves that a shift board allows never change. */
async function shifted(start: Game, count: number): Promise<Game> {
  const [game, { pushes }] = [start.copy(), start];
  await game.move(writeSteps(Array.from({ length: count }, () => pushes[randomBelow(pushes.length)]!.moves)));
  return game;
}

/** The solver draws by distance only on small shift boards. So this shifts at random, until no move was wasted. */
async function drawNumberedShift(kind: Kind, distance: number | undefined, control: Control): Promise<string> {
  const { puzzle, side } = kind;
  const cells = Array.from({ length: side * side }, (_, at) => at + 1);
  const goal = writeBoard(cells, side);
  if (distance === undefined) return draw(kind, { goal, ...control });
  const solved = await Game.start(goal, { puzzle, ...control });
  const options = { puzzle, fields: ["distance"], maxDistance: distance, ...control } as const;
  for (;;) {
    const { board } = await shifted(solved, distance);
    const found = await solve(board, options);
    if (found.distance === distance) return board;
  }
}

/** The solver draws no fixed tiles. So this fixes one in a solved picture, mixes it, and solves it part of the way. */
async function drawWithFixedTile(kind: Kind, distance: number | undefined, control: Control): Promise<string> {
  for (;;) {
    const picture = readCells(await draw(kind, { distance: 0, ...control }));
    const fixed = randomBelow(picture.length);
    const cells = picture.map((cell, at) => (at === fixed ? cell.replace("0", "1") : cell));
    const game = await shifted(await Game.start(writeBoard(cells, kind.side), control), MIXING_MOVES);
    const solution = readSteps((await solve(game.board, control)).moves ?? "");
    if (solution.length < (distance ?? 1)) continue;
    if (distance && solution.length > distance) await game.move(writeSteps(solution.slice(0, -distance)));
    return game.board;
  }
}

export async function shuffle(kind: Kind, level: number, goal: string, control: Control): Promise<Entry> {
  const distance = kind.distances[level];
  const entry = async (board: Promise<string>): Promise<Entry> => ({ ...NO_ENTRY, board: await board });
  if (kind.puzzle === "slide") return { ...(await entry(draw(kind, { distance, goal, ...control }))), goal };
  if (kind.hasFixedTile) return entry(drawWithFixedTile(kind, distance, control));
  if (kind.hasColours) return entry(draw(kind, { distance, ...control }));
  return { ...(await entry(drawNumberedShift(kind, distance, control))), puzzle: "shift" };
}

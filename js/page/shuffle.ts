// Makes new games at a chosen distance from the goal.

import { sample, type SampleOptions, solve } from "tilebase";

import { Game } from "./game.js";
import { afterAll, type Position, readMoves, readPosition, shiftMoves, writePosition } from "./puzzle.js";

export interface Kind {
  name: string;
  puzzle: Position["puzzle"];
  side: number;
  hasFixedTile?: boolean;
  /** The distances of the levels but the last, which is any. */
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
  { name: "Colour shift", puzzle: "shift", side: 3, distances: [2, 3, 5] },
  { name: "Colour shift, with a fixed tile", puzzle: "shift", side: 3, hasFixedTile: true, distances: [2, 4, 6] },
];

/** Enough random moves to mix a shift board. */
const MIXING_MOVES = 60;

type Control = Pick<SampleOptions, "signal" | "onProgress">;

const randomBelow = (bound: number): number => Math.floor(Math.random() * bound);

async function draw({ puzzle, side }: Kind, options: SampleOptions): Promise<Position> {
  const [cells = []] = await sample(1, { puzzle, size: `${side}x${side}`, ...options });
  return { ...readPosition(cells.join(" "), puzzle === "shift"), width: side, height: side };
}

/** The solver draws no fixed tiles. So this fixes one in a solved picture, mixes it, and solves it part of the way. */
async function drawWithFixedTile(kind: Kind, distance: number | undefined, control: Control): Promise<Position> {
  for (;;) {
    const picture = await draw(kind, { distance: 0, ...control });
    const [fixed, moves] = [randomBelow(picture.cells.length), shiftMoves(picture)];
    const cells = picture.cells.map((cell, at) => (at === fixed ? cell.replace("0", "1") : cell));
    const mixed = afterAll(
      { ...picture, cells },
      Array.from({ length: MIXING_MOVES }, () => moves[randomBelow(moves.length)]!),
    );
    const solution = readMoves((await solve(writePosition(mixed), control)).moves ?? "");
    if (solution.length >= (distance ?? 1)) return afterAll(mixed, distance ? solution.slice(0, -distance) : []);
  }
}

export async function shuffle(kind: Kind, level: number, slideGoal: string, control: Control): Promise<Game> {
  const [distance, goal] = [kind.distances[level], kind.puzzle === "slide" ? slideGoal : "last"];
  const start = kind.hasFixedTile
    ? drawWithFixedTile(kind, distance, control)
    : draw(kind, { distance, goal, ...control });
  return new Game(await start, goal);
}

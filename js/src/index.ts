// Exact, shortest answers to tile puzzles. Every call runs in one worker, in the order that they are made.

import {
  checked,
  describeBoard,
  describeDistance,
  describeFields,
  describeOptions,
  describeReply,
  describeSeed,
} from "./describe.js";
import { enqueue } from "./queue.js";
import type { Answer, Board, CheckOptions, Reply, Review, SampleOptions, SolveOptions } from "./types.js";

export { InvalidBoard } from "./errors.js";
export { Game, type Push } from "./game.js";
export type {
  Answer,
  Board,
  CheckOptions,
  Detour,
  GameOptions,
  Progress,
  Reply,
  Review,
  SampleOptions,
  SolveOptions,
} from "./types.js";

const BOARDS_AT_A_TIME = 4096;

type Usual = "status" | "distance" | "moves";
type UsualForReplies = Usual | "verdict" | "excess" | "illegalStep" | "mistakeStep";

/**
 * Answers a board. One that is unsolvable, too far or out of time has that `status`; one that is no board rejects with
 * `InvalidBoard`.
 *
 * @example (await solve("2 3 4 1 5 x 7 6 8")).moves // "ldruullddrurdllurrd"
 */
export async function solve<Field extends keyof Answer = Usual>(
  board: Board,
  options: SolveOptions<Field> = {},
): Promise<Pick<Answer, Field>> {
  const { signal, onProgress, onNote, fields, ...rest } = checked(options);
  return enqueue(
    { call: "solve", args: [describeBoard(board), describeFields(fields), describeOptions(rest)] },
    { signal, onProgress, onNote },
  );
}

/**
 * Judges someone's answer to a board.
 *
 * @example (await check("243156780", "luuldrdr")).verdict // "optimal"
 */
export async function check<Field extends keyof Review = UsualForReplies>(
  board: Board,
  reply: Reply,
  options: CheckOptions<Field> = {},
): Promise<Pick<Review, Field>> {
  const { signal, onProgress, onNote, fields, ...rest } = checked(options);
  return enqueue(
    {
      call: "check",
      args: [describeBoard(board), describeReply(reply), describeFields(fields), describeOptions(rest)],
    },
    { signal, onProgress, onNote },
  );
}

/**
 * Draws different solvable boards, or `"all"` those at a distance. Each is its cells in reading order: numbers, with 0
 * for the blank, or strings for letters and coloured tiles.
 *
 * @example await sample(3, { size: "4x4", distance: 30, seed: 1 })
 */
export async function sample(count: number | "all" = 1, options: SampleOptions = {}): Promise<(number | string)[][]> {
  const { signal, onProgress, onNote, distance, seed, ...others } = checked(options);
  const { unsolvable = false, each = false, repeats = false, atMost = false, ...rest } = others;
  const isCount = typeof count === "number" && count === count >>> 0;
  if (!isCount && count !== "all") throw new RangeError('the count is a whole number, or "all"');
  for (const [name, flag] of Object.entries({ unsolvable, each, repeats, atMost })) {
    if (typeof flag !== "boolean") throw new RangeError(`${name} must be true or false`);
  }
  const lines = await enqueue<string>(
    {
      call: "sample",
      args: [
        isCount ? count : undefined,
        describeDistance(distance),
        unsolvable,
        each,
        repeats,
        atMost,
        describeSeed(seed),
        describeOptions(rest),
      ],
    },
    { signal, onProgress, onNote },
  );
  return readBoards(lines, signal);
}

/** A few thousand at a time, so that a page stays alive. */
async function readBoards(lines: string, signal: AbortSignal | undefined): Promise<(number | string)[][]> {
  const boards = [];
  for (const [line] of lines.matchAll(/.+/g)) {
    boards.push(line.split(/[ /]/).map((cell) => (/^\d+$/.test(cell) ? Number(cell) : cell)));
    if (boards.length % BOARDS_AT_A_TIME === 0) {
      await new Promise((resolve) => setTimeout(resolve));
      signal?.throwIfAborted();
    }
  }
  return boards;
}

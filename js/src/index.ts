// Exact, shortest answers to tile puzzles. Every call runs in one worker, in the order that they are made.

import { describeBoard, describeFields, describeOptions, describeReply } from "./describe.js";
import { enqueue } from "./queue.js";
import type { Answer, Board, CheckOptions, Reply, Review, SampleOptions, SolveOptions } from "./types.js";

export { InvalidBoard } from "./errors.js";
export type { Answer, Board, CheckOptions, Progress, Reply, Review, SampleOptions, SolveOptions } from "./types.js";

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
  const { signal, onProgress, onNote, distance, unsolvable, seed, ...rest } = checked(options);
  if (count !== "all" && count !== count >>> 0) throw new RangeError('the count is a whole number, or "all"');
  if (typeof seed === "number" && !Number.isSafeInteger(seed)) {
    throw new RangeError("a seed is a whole number, and a BigInt from 2^53 on");
  }
  const range = typeof distance === "object" ? distance?.join("..") : distance?.toString();
  const seedText = String(seed ?? Math.floor(Math.random() * Number.MAX_SAFE_INTEGER));
  const boards = await enqueue<string[]>(
    {
      call: "sample",
      args: [count === "all" ? undefined : count, range, !!unsolvable, seedText, describeOptions(rest)],
    },
    { signal, onProgress, onNote },
  );
  return boards.map((board) => board.split(/[ /]/).map((cell) => (/^\d+$/.test(cell) ? Number(cell) : cell)));
}

function checked<Options>(options: Options): Options {
  if (typeof options !== "object" || options === null) throw new TypeError("the options are an object");
  return options;
}

// A game as text: typed into the form, or held in the address. That is after the `#`, which no server is sent.

import { solve, type SolveOptions } from "tilebase";

import { Game } from "./game.js";
import { hasOpenCells, isNamed } from "./goal.js";
import { hasColours, readMoves, readPosition, sizeOf, writeMoves, writePosition } from "./puzzle.js";

/** Each is empty if it is not given. */
export type Entry = Record<"board" | "goal" | "puzzle" | "size" | "blank" | "moves", string>;

/** The solver reads the text, and rejects with its reason if that is no board. */
export async function readGame(
  entry: Entry,
  control: Pick<SolveOptions, "signal" | "onProgress" | "onNote">,
): Promise<Game> {
  const options = {
    ...control,
    fields: ["board"],
    maxDistance: 0,
    puzzle: (entry.puzzle || undefined) as SolveOptions["puzzle"],
    size: entry.size || undefined,
    blank: entry.blank || undefined,
  } as const;
  const typedGoal = entry.goal || "last";
  const start = readPosition(
    (await solve(entry.board, { ...options, goal: typedGoal })).board,
    entry.puzzle === "shift",
  );

  // From here on the tiles are as the solver writes them, so the goal's must be too.
  let goal = isNamed(typedGoal.toLowerCase()) ? typedGoal.toLowerCase() : typedGoal;
  if (hasOpenCells(goal) && entry.blank) {
    throw new Error("with ? in the goal, write the blank as 0 or _ and leave `blank` empty");
  } else if (!hasOpenCells(goal) && !isNamed(goal)) {
    goal = (await solve(goal, { ...options, goal, size: sizeOf(start) })).board;
  }

  const [game, moves] = [new Game(start, goal), readMoves(entry.moves)];
  if (writeMoves(moves) !== entry.moves || !moves.every((move) => game.move(move))) {
    throw new Error("the address has moves that cannot be made on its board");
  }
  return game;
}

/** `undefined` if the address holds no board. */
export function readAddress(): Entry | undefined {
  const parts = new URLSearchParams(location.hash.slice(1));
  const part = (name: keyof Entry): string => parts.get(name) ?? "";
  if (!parts.has("board")) return undefined;
  return {
    board: part("board"),
    goal: part("goal"),
    puzzle: part("puzzle"),
    size: part("size"),
    blank: part("blank"),
    moves: part("moves"),
  };
}

export function writeAddress({ start, goal, moves }: Game): void {
  const parts = new URLSearchParams({ board: writePosition(start) });
  if (start.puzzle === "shift" && !hasColours(start)) parts.set("puzzle", "shift");
  if (goal !== "last") parts.set("goal", goal);
  if (moves.length > 0) parts.set("moves", writeMoves(moves));
  try {
    history.replaceState(null, "", `#${parts.toString().replaceAll("%2F", "/")}`);
  } catch {
    // Safari refuses to do this very often. The next move catches up.
  }
}

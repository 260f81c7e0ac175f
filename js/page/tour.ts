// Plays a detour on the board: the player's own way through the stretch, or the shorter way, or one after the other.

import type { Detour, Push } from "tilebase";

import type { Match } from "./match.js";
import { type Position, pushOf } from "./position.js";
import { readSteps, type Step } from "./steps.js";
import { onTour, shortMoveName } from "./words.js";

export type Way = "own" | "shorter";

/** One picture of a tour. */
export interface Frame {
  position: Position;
  /** The moves that lead to it from the first board. */
  made: number;
  /** The move that comes next. */
  next: Step[] | undefined;
  /** The move that has just been made, and the position before it. */
  last: { from: Position; push: Push } | undefined;
  text: string;
}

const FRAME_MS = 700;

/** The moves that a detour's shorter way saves. */
export function savingOf(match: Match, { first, last, moves }: Detour): number {
  return last - first + 1 - match.group(readSteps(moves)).length;
}

/** The frames come at a pace that can be followed. */
export async function* tour(match: Match, detour: Detour, ways: readonly Way[]): AsyncGenerator<Frame> {
  const all = match.group(match.now.steps);
  const before = all.slice(0, detour.first - 1);
  const movesOf = { own: all.slice(before.length, detour.last), shorter: match.group(readSteps(detour.moves)) };
  const shown: Partial<Record<Way, string[]>> = {};
  for (const way of ways) {
    const [moves, names] = [movesOf[way], (shown[way] = [] as string[])];
    let last: Frame["last"];
    let made = before.length;
    for await (const position of match.replay(before.flat(), moves)) {
      const next = moves[made - before.length];
      if (next) names.push(shortMoveName(position, next));
      yield { position, made: made++, next, last, text: onTour(detour, shown.own, shown.shorter) };
      last = next && { from: position, push: pushOf(position, next)! };
      await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
    }
  }
}

// Thinks about a game while the player does, in longer and longer spells, so that its bounds close as soon as they can.

import type { Progress } from "tilebase";

import type { Match } from "./match.js";

/** A move waits for this spell to end, which is quicker than stopping it. */
const FIRST_SPELL_SECONDS = 0.1;
const GROWTH = 3;
/** A far board of over 16 cells would never be solved. */
const LONGEST_SPELL_IF_LARGE = 3;
/** Quick moves follow one another with no thought between. */
const PAUSE_MS = 200;

export class Thinker {
  /** `undefined` unless it is at work. */
  work: { progress?: Progress } | undefined;
  private controller = new AbortController();

  constructor(
    private readonly onChange: () => void,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  start(match: Match): void {
    this.stop();
    if (match.now.isExact) return;
    const { signal } = (this.controller = new AbortController());
    this.work = {};
    void this.think(match, this.work, signal)
      .catch((error: unknown) => signal.aborted || this.onFailure(error))
      .then(() => {
        if (signal.aborted) return;
        this.work = undefined;
        this.onChange();
      });
  }

  stop(): void {
    this.controller.abort();
    this.work = undefined;
  }

  private async think(match: Match, work: { progress?: Progress }, signal: AbortSignal): Promise<void> {
    const { now } = match;
    const longest = match.first.cells.length > 16 ? LONGEST_SPELL_IF_LARGE : Infinity;
    const onProgress = (progress: Progress): void => void (work.progress = progress);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    for (let seconds = FIRST_SPELL_SECONDS; seconds <= longest; seconds *= GROWTH) {
      if (signal.aborted || now.isExact) return;
      await now.think(seconds, { onProgress, signal: seconds > FIRST_SPELL_SECONDS ? signal : undefined });
      if (!signal.aborted) this.onChange();
    }
  }
}

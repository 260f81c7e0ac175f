// Works out, in the background, how far one game's positions are from its goal. Answers are filed by position, so a late
// one is never taken for another's.

import { type Progress, solve } from "tilebase";

import { after, type Move, type Position, readMoves, reverse, sizeOf, writePosition } from "./puzzle.js";

/** Up to 16 cells the exact search nearly always ends within its first look, which spares the router's download. */
const firstLookSeconds = ({ cells }: Position): number => (cells.length <= 16 ? 1.5 : 0.1);
/** Work that is no longer needed has this long to finish, which is cheaper than stopping it. */
const GRACE_MS = 250;

/** How hard the solver has looked. */
enum Depth {
  None,
  Quick,
  Full,
}

export interface Knowledge {
  /** No solution is shorter. `Infinity` if there is none. */
  lower: number;
  /** The shortest solution known. */
  route: readonly Move[] | undefined;
  /** Whether the route is one that the solver found, or the rest of one. */
  isSearched: boolean;
  depth: Depth;
}

export const isExact = ({ lower, route }: Knowledge): boolean => lower === (route?.length ?? Infinity);

/** Only a shift board can have a solution and no route. */
export const isOutOfReach = (known: Knowledge): boolean =>
  known.depth === Depth.Full && !known.route && !isExact(known);

interface Job {
  position: Position;
  depth: Depth;
  controller: AbortController;
  progress?: Progress;
}

export class Analyst {
  /** Why the board has no solution, if the solver has more to say than that. */
  explanation: string | undefined;
  /** Why the last search failed, if it did. */
  failure: unknown;
  private readonly known = new Map<string, Knowledge>();
  /** The most wanted first. */
  private wanted: readonly Position[] = [];
  private deepest = Depth.Full;
  private job: Job | undefined;

  constructor(
    private readonly goal: string,
    private readonly onChange: () => void,
  ) {}

  about(position: Position): Knowledge {
    return (
      this.known.get(writePosition(position)) ?? { lower: 0, route: undefined, isSearched: false, depth: Depth.None }
    );
  }

  get work(): { progress?: Progress } | undefined {
    return this.job?.controller.signal.aborted ? undefined : this.job;
  }

  /** Carries what is known over a move, so that a hint never leads in circles. */
  follow(from: Position, move: Move, to: Position): void {
    const { lower, route, isSearched } = this.about(from);
    const onRoute = route?.[0] === undefined ? undefined : after(from, route[0]);
    const isOnRoute = onRoute !== undefined && writePosition(onRoute) === writePosition(to);
    this.learn(to, {
      lower: lower - 1,
      route: isOnRoute ? route?.slice(1) : route && [reverse(move), ...route],
      isSearched: isSearched && isOnRoute,
    });
  }

  /** Turns to these positions. In a hurry, a far one gets only a first look. */
  study(positions: readonly Position[], isHurried: boolean): void {
    this.wanted = positions;
    this.deepest = isHurried ? Depth.Quick : Depth.Full;
    this.failure = undefined;
    if (this.job) setTimeout(() => this.dropStaleJob(), GRACE_MS);
    else this.startJob();
  }

  stop(): void {
    this.wanted = [];
    this.job?.controller.abort();
  }

  private learn(position: Position, news: Partial<Knowledge>): void {
    const old = this.about(position);
    const isShorter = news.route && news.route.length < (old.route?.length ?? Infinity);
    // Of equally short routes, show the one that the command gives.
    const isFirstShortest = news.isSearched && news.route?.length === news.lower;
    this.known.set(writePosition(position), {
      lower: Math.max(old.lower, news.lower ?? 0),
      route: isShorter || isFirstShortest ? news.route : old.route,
      isSearched: old.isSearched || !!news.isSearched,
      depth: Math.max(old.depth, news.depth ?? Depth.None),
    });
  }

  private nextNeed(): Pick<Job, "position" | "depth"> | undefined {
    for (const position of this.wanted) {
      const known = this.about(position);
      if (isExact(known) || known.depth >= this.deepest) continue;
      return { position, depth: known.depth === Depth.None ? Depth.Quick : Depth.Full };
    }
    return undefined;
  }

  /** A table serves every position, so its making is never cut short. */
  private dropStaleJob(): void {
    const progress = this.job?.progress;
    const isBuilding = progress?.kind === "building" && progress.share < 1;
    const isStale = this.job?.position !== this.nextNeed()?.position;
    if (isStale && isBuilding) setTimeout(() => this.dropStaleJob(), GRACE_MS);
    else if (isStale) this.job?.controller.abort();
  }

  private startJob(): void {
    const need = this.nextNeed();
    const job = (this.job = need && { ...need, controller: new AbortController() });
    if (!job) return;
    void this.search(job)
      .catch((error: unknown) => {
        if (job.controller.signal.aborted) return;
        this.failure = error;
        this.wanted = [];
      })
      .then(() => {
        this.startJob();
        this.onChange();
      });
  }

  private async search(job: Job): Promise<void> {
    const { position, depth } = job;
    const { status, lower, route } = await solve(writePosition(position), {
      fields: ["status", "lower", "route"],
      goal: this.goal,
      puzzle: position.puzzle,
      size: sizeOf(position),
      ...(depth === Depth.Quick && { effort: "quick", timeLimit: firstLookSeconds(position) }),
      signal: job.controller.signal,
      onNote: (note) => (this.explanation = note),
      onProgress: (progress) => {
        job.progress = progress;
        if (progress.kind === "searching") this.learn(position, { lower: progress.lower });
        this.onChange();
      },
    });
    this.learn(position, {
      lower: status === "unsolvable" ? Infinity : (lower ?? 0),
      route: route === null ? undefined : readMoves(route),
      isSearched: route !== null,
      depth,
    });
  }
}

// One moment of a game, and what is known there of the way to the goal.
//
// The package's game counts the moves left as if the last one were over. Where multi-tile moves are counted, that one
// may still be under way, and going on with it is free. So the moves left are the fewest after any of its endings.

import type { Game } from "tilebase";

import { groupSteps, readSteps, type Step, writeSteps } from "./steps.js";

/** Bounds on a number of moves. Both are `null` if there is no solution. */
export interface Bounds {
  lower: number | null;
  upper: number | null;
}

/** Steps that finish the move under way, and the game after them. */
interface Ending {
  steps: Step[];
  game: Game;
}

export class Outlook implements Bounds {
  readonly steps: readonly Step[];
  readonly made: number;
  private readonly endings: Ending[];
  /** The steps of the endings that have no game yet. */
  private untried: Step[][];

  /** `game` is only thought about from now on. No solution that starts with its moves is shorter than `leastTotal`. */
  constructor(
    readonly game: Game,
    readonly gestures: readonly Step[][],
    private readonly isMulti: boolean,
    private readonly leastTotal: number,
  ) {
    this.steps = gestures.flat();
    this.made = groupSteps(this.steps, isMulti).length;
    this.endings = [{ steps: [], game }];
    this.untried = game.route ? this.waysToGoOn() : [];
  }

  /** The best steps known from here. `undefined` if there is no solution. */
  get route(): Step[] | undefined {
    if (this.game.route === null) return undefined;
    const routes = this.endings.map(({ steps, game }) => [...steps, ...readSteps(game.route ?? "")]);
    return routes.reduce((best, route) => (this.costOf(route) < this.costOf(best) ? route : best));
  }

  get upper(): number | null {
    const { route } = this;
    return route ? this.costOf(route) : null;
  }

  get lower(): number | null {
    if (this.game.lower === null) return null;
    const lowers = this.endings.map(({ game }) => game.lower ?? 0);
    const proven = this.untried.length > 0 ? this.game.lower - 1 : Math.min(...lowers);
    return Math.max(proven, this.leastTotal - this.made, 0);
  }

  get isExact(): boolean {
    return this.lower === this.upper;
  }

  /** Bounds on the whole solve, if the rest of it is as short as can be. A best move leaves that number as it was. */
  get total(): { lower: number; upper: number } {
    return { lower: this.made + (this.lower ?? 0), upper: this.made + (this.upper ?? Infinity) };
  }

  /** The steps of the route's first move, or of the rest of the move under way. */
  get advice(): Step[] | undefined {
    return groupSteps(this.route ?? [], this.isMulti)[0];
  }

  /** The moves that these steps would add to those made. */
  costOf(steps: readonly Step[]): number {
    const last = this.steps.slice(-1);
    return groupSteps([...last, ...steps], this.isMulti).length - last.length;
  }

  /** A game of its own, after these steps. */
  async gameAfter(steps: readonly Step[]): Promise<Game> {
    const text = writeSteps(steps);
    const known = this.endings.find((ending) => writeSteps(ending.steps) === text);
    if (known) return known.game.copy();
    const game = this.game.copy();
    await game.move(text);
    return game;
  }

  /** Plays out the endings of the move under way, if the bounds now differ only for want of them. */
  async tryEndings(): Promise<void> {
    if (this.isExact || this.game.lower !== this.game.upper) return;
    const tried = this.untried.map(async (steps) => ({ steps, game: await this.gameAfter(steps) }));
    this.endings.push(...(await Promise.all(tried)));
    this.untried = [];
  }

  /** Tightens the bounds, by thought about a game that keeps them apart. */
  async think(...how: Parameters<Game["think"]>): Promise<void> {
    const upper = this.upper ?? 0;
    const open = this.endings.find(({ game }) => (game.lower ?? 0) < upper);
    await (open?.game ?? this.game).think(...how);
    await this.tryEndings();
  }

  private waysToGoOn(): Step[][] {
    return this.game.pushes.flatMap(({ moves, cells }) => {
      const steps = readSteps(moves);
      if (this.costOf(steps) > 0) return [];
      // A longer slide is a push of its own, but a shift line is pushed again, as far as half way round.
      const mostTimes = /\d/.test(moves) ? cells.length >> 1 : 1;
      return Array.from({ length: mostTimes }, (_, more) => Array.from({ length: more + 1 }, () => steps).flat());
    });
  }
}

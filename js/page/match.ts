// The package's game, with what the page adds to it: positions to draw, the player's gestures, and its address.

import { check, type Detour, type Game } from "tilebase";

import { type Entry, NO_ENTRY } from "./address.js";
import { isNamed } from "./goal.js";
import { Outlook } from "./outlook.js";
import { hasColours, isColoured, type Position, readCells } from "./position.js";
import { type Control, optionsOf, readGame, Refusal } from "./reading.js";
import { groupSteps, readSteps, type Step, writeSteps } from "./steps.js";

export class Match {
  /** Each change makes a new one from a copy of the game, so a change that is half made is never seen. */
  now: Outlook;
  readonly first: Position;
  /** The game with no moves made, as it was last left. */
  private opening: Outlook;
  /** The games that Restart has put aside, for Undo. */
  private readonly restarted: Outlook[] = [];
  /** The best lower bound, and the shortest solution, that have been met for the first board. */
  private readonly best: { lower: number; route?: readonly Step[] } = { lower: 0 };

  private constructor(
    game: Game,
    readonly typed: Entry,
  ) {
    const [cells, height] = [readCells(game.board), game.board.split("/").length];
    const puzzle = typed.puzzle === "shift" || cells.every(isColoured) ? "shift" : "slide";
    const own = game.cells.map((cell, at) => [cells[at]!, String(cell ?? cells[at])] as const);
    const labels = new Map(own.filter(([tile, label]) => tile !== label));
    this.first = { puzzle, width: cells.length / height, height, cells, labels, pushes: game.pushes };
    this.now = this.opening = new Outlook(game, [], this.isMulti, 0);
  }

  /** Rejects with a `Refusal` if the text is no game. `lengths` are of its moves' gestures. */
  static async start(typed: Entry, control: Control, lengths: readonly number[] = []): Promise<Match> {
    const { game, entry } = await readGame(typed, control);
    const match = new Match(game, entry);
    const steps = readSteps(entry.moves);
    const refusal = new Refusal("the address has moves that cannot be made on its board");
    if (writeSteps(steps) !== entry.moves) throw refusal;
    const played = await match.now.gameAfter(steps).catch((error: unknown) => {
      throw error instanceof RangeError ? refusal : error;
    });
    const areKnown = lengths.reduce((sum, length) => sum + length, 0) === steps.length;
    await match.moveOn(played, areKnown ? lengths.map((length) => steps.splice(0, length)) : match.group(steps));
    return match;
  }

  get position(): Position {
    return this.positionOf(this.now.game);
  }

  /** The goal's name, or else its board. */
  get goal(): string {
    return this.typed.goal === "" ? "last" : isNamed(this.typed.goal) ? this.typed.goal : this.now.game.goal;
  }

  /** `undefined` if the goal is no board. */
  get goalPosition(): Position | undefined {
    const { goal } = this.now.game;
    return goal.includes("/") ? { ...this.first, cells: readCells(goal), pushes: [] } : undefined;
  }

  /** As short as will bring this game back. A board in numbers of the player's own stays as it was typed. */
  get entry(): Entry {
    const { first, goal, typed } = this;
    const { moves } = this.now.game;
    if (first.labels?.size) return { ...typed, moves };
    const puzzle = first.puzzle === "shift" && !hasColours(first) ? "shift" : "";
    const metric = this.isMulti ? "multi" : "";
    return { ...NO_ENTRY, board: this.opening.game.board, goal: goal === "last" ? "" : goal, puzzle, metric, moves };
  }

  get isMulti(): boolean {
    return this.typed.metric === "multi";
  }

  get gestureLengths(): number[] {
    return this.now.gestures.map(({ length }) => length);
  }

  get canUndo(): boolean {
    return this.now.made > 0 || this.restarted.length > 0;
  }

  /** What is known of the fewest moves from the first board. */
  get shortest(): { lower: number; upper: number } {
    this.noteBounds();
    const { lower, route } = this.best;
    return { lower, upper: route ? this.group(route).length : Infinity };
  }

  group(steps: readonly Step[]): Step[][] {
    return groupSteps(steps, this.isMulti);
  }

  /** If `goesOn`, the steps are more of the last gesture. */
  async move(steps: Step[], goesOn: boolean): Promise<void> {
    const gestures = [...this.now.gestures];
    gestures.push([...((goesOn && gestures.pop()) || []), ...steps]);
    await this.moveOn(await this.now.gameAfter(steps), gestures, this.now.total.lower);
  }

  /** Takes back the last gesture, and gives its steps. With none left it takes back a restart, which has no steps. */
  async undo(): Promise<Step[]> {
    const gestures = [...this.now.gestures];
    const last = gestures.pop();
    if (!last) {
      this.leaveFor(this.restarted.pop() ?? this.now);
      return [];
    }
    // A drag may be several of the game's turns, and all the gestures from the address are one turn.
    const [game, kept] = [this.now.game.copy(), gestures.flat()];
    while (readSteps(game.moves).length > kept.length) await game.undo();
    const missing = kept.slice(readSteps(game.moves).length);
    if (missing.length > 0) await game.move(writeSteps(missing));
    await this.moveOn(game, gestures);
    return last;
  }

  /** Goes back to the first board, with all that has been learnt of its distance. */
  async restart(): Promise<void> {
    const [before, game] = [this.now, this.opening.game.copy()];
    if (this.shortest.upper < (game.upper ?? 0)) {
      // A game learns a route by playing it and taking it back.
      await game.move(writeSteps(this.best.route ?? []));
      await game.undo();
    }
    await this.moveOn(game, []);
    this.restarted.push(before);
  }

  /** The same game, with its moves counted in another metric. */
  recounted(metric: string, control: Control): Promise<Match> {
    return Match.start({ ...this.typed, metric, moves: this.now.game.moves }, control, this.gestureLengths);
  }

  /** The detours of a finished solve. `shortest` then allows for them. */
  async findDetours(signal: AbortSignal): Promise<Detour[]> {
    const options = { ...optionsOf(this.typed), signal, onNote() {}, maxDistance: 0 };
    const found = await check(this.typed.board, this.now.game.moves, { ...options, fields: ["detours", "shortened"] });
    if (found.shortened !== null) this.offerRoute(readSteps(found.shortened));
    return found.detours ?? [];
  }

  /** The position after the steps `before`, and then after each of `moves`. The game itself stays as it is. */
  async *replay(before: readonly Step[], moves: readonly Step[][]): AsyncGenerator<Position> {
    const game = await this.opening.gameAfter(before);
    yield this.positionOf(game);
    for (const steps of moves) {
      await game.move(writeSteps(steps));
      yield this.positionOf(game);
    }
  }

  private positionOf({ board, pushes }: Game): Position {
    return { ...this.first, cells: readCells(board), pushes };
  }

  private async moveOn(game: Game, gestures: readonly Step[][], leastTotal = 0): Promise<void> {
    const next = new Outlook(game, gestures, this.isMulti, Math.max(leastTotal, this.shortest.lower));
    await next.tryEndings();
    this.leaveFor(next);
  }

  private leaveFor(next: Outlook): void {
    this.noteBounds();
    this.now = next;
    if (next.made === 0) this.opening = next;
  }

  private noteBounds(): void {
    const { lower, made, steps, route } = this.now;
    this.best.lower = Math.max(this.best.lower, (lower ?? 0) - made);
    if (route) this.offerRoute([...steps, ...route]);
  }

  private offerRoute(route: readonly Step[]): void {
    const isShorter = !this.best.route || this.group(route).length < this.group(this.best.route).length;
    if (isShorter) this.best.route = route;
  }
}

// The package's game, with what the page adds to it: positions to draw, the player's gestures, and its address.

import { check, type Detour, Game, type GameOptions, InvalidBoard, solve } from "tilebase";

import { type Entry, NO_ENTRY } from "./address.js";
import { isNamed } from "./goal.js";
import {
  groupMoves,
  hasColours,
  type Move,
  type Position,
  readMoves,
  readPosition,
  writeMoves,
  writePosition,
} from "./puzzle.js";

export type Control = Pick<GameOptions, "signal" | "onProgress" | "onNote">;

function optionsOf({ goal, puzzle, size, blank, metric }: Entry): GameOptions {
  return Object.fromEntries(Object.entries({ goal, puzzle, size, blank, metric }).filter(([, value]) => value));
}

/** A goal of several lines may have a title, as a board may, so it is then read as a board is. */
async function withPlainGoal(entry: Entry, control: Control): Promise<Entry> {
  if (isNamed(entry.goal.toLowerCase())) return { ...entry, goal: entry.goal.toLowerCase() };
  if (!entry.goal.includes("\n") || entry.blank) return entry;
  const options = { ...optionsOf({ ...entry, goal: "" }), signal: control.signal, onNote() {}, maxDistance: 0 };
  return solve(entry.goal, { ...options, fields: ["board"] }).then(
    ({ board }) => ({ ...entry, goal: board }),
    (error: unknown) => (error instanceof InvalidBoard ? entry : Promise.reject(error as Error)),
  );
}

export class Match {
  /** Each is one turn of the game, but that those from the address are one turn together, which is quicker. */
  private readonly gestures: Move[][] = [];
  private gesturesInFirstTurn = 0;
  readonly first: Position;
  /** Bounds on the first board's distance. */
  private readonly firstBounds = { lower: 0, upper: Infinity };

  private constructor(
    readonly game: Game,
    private readonly typed: Entry,
  ) {
    const first = readPosition(game.board, typed.puzzle === "shift");
    const own = game.cells.map((cell, at) => [first.cells[at]!, String(cell ?? first.cells[at])] as const);
    this.first = { ...first, labels: new Map(own.filter(([tile, label]) => tile !== label)) };
    this.noteBounds();
  }

  /** The solver reads the text, and rejects with its reason if that is no game. `lengths` are of its moves' gestures. */
  static async start(typed: Entry, control: Control, lengths: readonly number[] = []): Promise<Match> {
    const entry = await withPlainGoal(typed, control);
    const match = new Match(await Game.start(entry.board, { ...optionsOf(entry), ...control }), entry);
    const steps = readMoves(entry.moves);
    const refusal = new RangeError("the address has moves that cannot be made on its board");
    if (writeMoves(steps) !== entry.moves) throw refusal;
    const areKnown = lengths.reduce((sum, length) => sum + length, 0) === steps.length;
    const gestures = areKnown ? lengths.map((length) => steps.splice(0, length)) : match.group(steps);
    await match.catchUp(gestures).catch((error: unknown) => {
      throw error instanceof RangeError ? refusal : error;
    });
    return match;
  }

  get position(): Position {
    return { ...this.first, cells: readPosition(this.game.board, false).cells };
  }

  /** Its name, or else its board. */
  get goal(): string {
    return this.typed.goal === "" ? "last" : isNamed(this.typed.goal) ? this.typed.goal : this.game.goal;
  }

  /** `undefined` if the goal is no board. */
  get goalPosition(): Position | undefined {
    const { goal } = this.game;
    return goal.includes("/") ? { ...this.first, cells: readPosition(goal, false).cells } : undefined;
  }

  /** As short as will bring this game back. A board in numbers of the player's own stays as it was typed. */
  get entry(): Entry {
    const { first, goal, typed } = this;
    const moves = this.game.moves;
    if (first.labels?.size) return { ...typed, moves };
    const puzzle = first.puzzle === "shift" && !hasColours(first) ? "shift" : "";
    const metric = this.isMulti ? "multi" : "";
    return { ...NO_ENTRY, board: writePosition(first), goal: goal === "last" ? "" : goal, puzzle, metric, moves };
  }

  get isMulti(): boolean {
    return this.typed.metric === "multi";
  }

  get isExact(): boolean {
    return this.game.lower === this.game.upper;
  }

  get made(): number {
    return this.group(this.gestures.flat()).length;
  }

  get gestureLengths(): number[] {
    return this.gestures.map(({ length }) => length);
  }

  /** The steps of the route's first move. */
  get advice(): Move[] | undefined {
    return this.group(readMoves(this.game.route ?? ""))[0];
  }

  /** What is known of the fewest moves from the first board. */
  get shortest(): { lower: number; upper: number } {
    this.noteBounds();
    return this.firstBounds;
  }

  group(steps: readonly Move[]): Move[][] {
    return groupMoves(steps, this.isMulti);
  }

  async move(gesture: Move[]): Promise<void> {
    this.noteBounds();
    await this.game.move(writeMoves(gesture));
    this.gestures.push(gesture);
  }

  /** Takes back the last gesture, and gives its steps. */
  async undo(): Promise<Move[] | undefined> {
    await this.game.undo();
    const last = this.gestures.pop();
    if (this.gestures.length < this.gesturesInFirstTurn) await this.catchUp(this.gestures.splice(0));
    return last;
  }

  /** With the same board, goal and metric, and with what is known of its distance. */
  async restarted(control: Control): Promise<Match> {
    const again = await Match.start({ ...this.typed, moves: "" }, control);
    Object.assign(again.firstBounds, this.shortest);
    return again;
  }

  async findDetours(signal: AbortSignal): Promise<Detour[]> {
    const options = { ...optionsOf(this.typed), signal, onNote() {}, maxDistance: 0 };
    return (await check(this.typed.board, this.game.moves, { ...options, fields: ["detours"] })).detours ?? [];
  }

  private async catchUp(gestures: Move[][]): Promise<void> {
    this.gesturesInFirstTurn = 0;
    if (gestures.length > 0) await this.game.move(writeMoves(gestures.flat()));
    this.gestures.push(...gestures);
    this.gesturesInFirstTurn = gestures.length;
  }

  private noteBounds(): void {
    const { lower, upper } = this.game;
    this.firstBounds.lower = Math.max(this.firstBounds.lower, (lower ?? 0) - this.made);
    this.firstBounds.upper = Math.min(this.firstBounds.upper, (upper ?? Infinity) + this.made);
  }
}

// A board in play. Its state is kept here and lent to the worker for each call, so stopping a call loses nothing.

import { checked, describeBoard, describeOptions, describeReply } from "./describe.js";
import { enqueue } from "./queue.js";
import type { Board, Control, GameOptions, Reply } from "./types.js";

/** A legal move as a hand makes it: a slide of one tile or several, or one step of a shift line. */
export interface Push {
  /** Its steps, written as the field `moves` is. */
  readonly moves: string;
  /** The way that the tiles go, by one cell each. The front tile of a shift line wraps round. */
  readonly direction: "up" | "down" | "left" | "right";
  /** Where the tiles are, as places in `cells`, from the one in front to the one behind. */
  readonly cells: readonly number[];
}

/** What the worker gives back from each call. */
interface Standing {
  board: string;
  cells: (number | string | null)[];
  pushes: Push[];
  goal: string;
  moves: string;
  solved: boolean;
  lower: number | null;
  upper: number | null;
  route: string | null;
  hint: string | null;
  snapshot: Uint32Array;
}

/**
 * A board in play, with hints that come quickly and always lead to the goal. Playing the hint lowers `upper` by at
 * least one, and any other move raises it by at most one. Only `think` starts a long search. Calls take effect in the
 * order that they are made, and one that rejects changes nothing.
 *
 * @example const game = await Game.start("413/726/058"); await game.move(await game.hint());
 */
export class Game {
  /** Settles once every call so far has. */
  private latest: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly start: string,
    private readonly options: string[],
    private readonly listeners: Control,
    private standing: Standing,
  ) {}

  /** `signal` stops only this call. `onProgress` and `onNote` hear of the later ones too. */
  static async start(board: Board, options: GameOptions = {}): Promise<Game> {
    const { signal, onProgress, onNote, ...rest } = checked(options);
    const args: [string, string[]] = [describeBoard(board), describeOptions(rest)];
    const standing = await enqueue<Standing>({ call: "startGame", args }, { signal, onProgress, onNote });
    return new Game(...args, { onProgress, onNote }, standing);
  }

  /** The board as it stands, written as the field `board` is. */
  get board(): string {
    return this.standing.board;
  }

  /** Its cells in reading order, numbered as the first board was, with `null` for the blank. */
  get cells(): (number | string | null)[] {
    return [...this.standing.cells];
  }

  /** Every legal push on the board as it stands, whatever the metric. */
  get pushes(): readonly Push[] {
    return [...this.standing.pushes];
  }

  /** The goal as understood: a board, with `?` for any tile, or else a few words. */
  get goal(): string {
    return this.standing.goal;
  }

  /** The moves so far, written as the field `moves` is. */
  get moves(): string {
    return this.standing.moves;
  }

  get solved(): boolean {
    return this.standing.solved;
  }

  /** No fewer moves solve the board. `null` if it has no solution. */
  get lower(): number | null {
    return this.standing.lower;
  }

  /** The length of `route`. It equals `lower` when the distance is known. */
  get upper(): number | null {
    return this.standing.upper;
  }

  /** The shortest solution that is known. */
  get route(): string | null {
    return this.standing.route;
  }

  /** A game of its own, with the turns and the bounds that this one has now. */
  copy(): Game {
    return new Game(this.start, this.options, this.listeners, this.standing);
  }

  /** The route's first move, as the metric counts them. `null` if the board is solved, or has no solution. */
  async hint(): Promise<string | null> {
    return this.inTurn(() => this.standing.hint);
  }

  /** Makes a move, or several as one turn. If one is illegal, it rejects with a `RangeError`. */
  async move(move: Reply): Promise<void> {
    const text = describeReply(move) ?? "";
    await this.inTurn(() => this.change("move", text));
  }

  /** Takes back the last turn, and says whether there was one. */
  async undo(): Promise<boolean> {
    return this.inTurn(async () => {
      const hasMoves = this.moves !== "";
      await this.change("undo");
      return hasMoves;
    });
  }

  /** Tightens the bounds for at most this long. The next call goes on from there. */
  async think(seconds: number, control: Control = {}): Promise<void> {
    const { signal, onProgress = this.listeners.onProgress, onNote = this.listeners.onNote } = checked(control);
    await this.inTurn(() => this.change("think", String(seconds), { signal, onProgress, onNote }));
  }

  private inTurn<Result>(call: () => Result | Promise<Result>): Promise<Result> {
    const result = this.latest.then(call);
    this.latest = result.catch(() => {});
    return result;
  }

  private async change(action: "move" | "undo" | "think", argument = "", control = this.listeners): Promise<void> {
    this.standing = await enqueue<Standing>(
      { call: "changeGame", args: [this.start, this.standing.snapshot, action, argument, this.options] },
      control,
    );
  }
}

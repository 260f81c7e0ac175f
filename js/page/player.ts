// Runs the game on the screen: the player's moves, hints and playback.

import type { Detour } from "tilebase";

import { writeAddress } from "./address.js";
import { glide } from "./board-view.js";
import { GameView, type Scene } from "./game-view.js";
import type { Gesture } from "./gestures.js";
import type { Match } from "./match.js";
import { type Move, type Position, reverse, rotationOf } from "./puzzle.js";
import { Thinker } from "./thinker.js";
import { asSentence, type Message, onIllegalMove } from "./words.js";

/** A long route is played faster, so as to take about half a minute. */
const playbackMs = (movesLeft: number): number => Math.min(380, Math.max(100, 30_000 / movesLeft));

/** How a game comes into the browser's history. One that stands in for a bad address waits for its first move. */
export type Arrival = "same step" | "new step" | "new step once played";

export class Player {
  readonly thinker = new Thinker(
    () => this.show(),
    (error) => this.fail(error),
  );
  private readonly view: GameView;
  private scene: Scene = {};
  /** What the player does takes effect in order, each on the board that the one before leaves. */
  private actions: Promise<void> = Promise.resolve();
  /** The wait before playback's next move. */
  private playback: number | undefined;
  private review = new AbortController();
  private isClosed = false;

  /** `onWork` is told when the thinker's work may have changed. */
  constructor(
    readonly match: Match,
    private arrival: Arrival,
    private readonly onWork: () => void,
    private readonly whyUnsolvable: string | undefined,
  ) {
    this.view = new GameView(match);
    if (arrival !== "new step once played") this.record();
  }

  /** Takes up the game as it stands. */
  resume(): void {
    if (!this.scene.isPlaying) this.thinker.start(this.match);
    if (this.match.game.solved && this.match.made > this.match.shortest.lower) this.seekDetours();
    this.show();
  }

  /** Stops all work, until the player does something. */
  pause(): void {
    clearTimeout(this.playback);
    this.scene.isPlaying = false;
    this.thinker.stop();
    this.review.abort();
    this.show();
  }

  /** Shows this until the player does something. */
  say(remark: Message): void {
    this.scene.remark = remark;
    this.show();
  }

  close(): void {
    this.isClosed = true;
    this.pause();
  }

  /** One that moves nothing changes nothing, but may have a reason to show. */
  move(gesture: Gesture): void {
    this.act(async () => {
      const { position } = this.match;
      const moves = gesture(position);
      if (!Array.isArray(moves)) return this.say(moves);
      if (moves[0] === undefined) return;
      if (rotationOf(position, moves[0])) return this.make(moves);
      const reason = onIllegalMove(position, moves[0]);
      if (reason) this.say(reason);
    });
  }

  undo(): void {
    this.act(async () => {
      const { position, made } = this.match;
      if (made === 0) return;
      this.pause();
      const undone = (await this.match.undo()) ?? [];
      this.arrive(position, undone.map(reverse).reverse(), { remark: { text: "Move undone." } });
    });
  }

  hint(): void {
    this.act(() => {
      clearTimeout(this.playback);
      this.scene = { ...this.scene, remark: undefined, isPlaying: false, showsHint: true };
      if (this.thinker.work) this.show();
      else this.resume();
    });
  }

  step(): void {
    this.act(() => this.make(this.match.advice));
  }

  /** Starts playback, or pauses it. */
  play(): void {
    this.act(async () => {
      if (!this.scene.isPlaying) return this.playOn();
      this.pause();
      this.resume();
    });
  }

  private async playOn(): Promise<void> {
    await this.make(this.match.advice, { isPlaying: true });
    const next = (): void => this.act(() => (this.scene.isPlaying ? this.playOn() : undefined));
    if (this.scene.isPlaying) this.playback = setTimeout(next, playbackMs(this.match.game.upper ?? 1));
  }

  private act(action: () => Promise<void> | void): void {
    const unlessClosed = (): Promise<void> | void => (this.isClosed ? undefined : action());
    this.actions = this.actions.then(unlessClosed).catch((error: unknown) => this.fail(error));
  }

  private fail(error: unknown): void {
    this.pause();
    this.say({ text: asSentence(error), mood: "bad" });
  }

  private async make(steps: Move[] | undefined, { isPlaying = false } = {}): Promise<void> {
    if (!steps) return;
    const { position, game } = this.match;
    const last = { from: position, steps, lower: game.lower, upper: game.upper };
    clearTimeout(this.playback);
    this.scene.isPlaying = isPlaying;
    this.thinker.stop();
    this.review.abort();
    await this.match.move(steps);
    this.arrive(position, steps, { last, isPlaying: this.scene.isPlaying && !game.solved });
  }

  private arrive(from: Position, steps: readonly Move[], scene: Scene): void {
    if (this.isClosed) return;
    this.scene = scene;
    glide(from, steps);
    this.record();
    this.resume();
  }

  private record(): void {
    writeAddress(this.match.entry, this.match.gestureLengths, this.arrival !== "same step");
    this.arrival = "same step";
  }

  private seekDetours(): void {
    this.review.abort();
    const { signal } = (this.review = new AbortController());
    const found = (detours: Detour[]): void => {
      this.scene.detours = detours;
      this.show();
    };
    this.match.findDetours(signal).then(found, (error: unknown) => signal.aborted || this.fail(error));
  }

  private show(): void {
    if (this.isClosed) return;
    this.view.show(this.scene, this.thinker.work !== undefined, this.whyUnsolvable);
    this.onWork();
  }
}

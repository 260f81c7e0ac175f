// Runs the game on the screen: the player's moves, hints, playback and detours. A player that is not closed owns the
// present step of the browser's history, and nothing else writes a game there.

import type { Detour } from "tilebase";

import { writeAddress } from "./address.js";
import { glide, glideBack } from "./board-view.js";
import { GameView, type Scene } from "./game-view.js";
import type { Gesture } from "./gestures.js";
import type { Match } from "./match.js";
import { pushOf } from "./position.js";
import { readSteps, type Step } from "./steps.js";
import { Thinker } from "./thinker.js";
import { savingOf, tour, type Way } from "./tour.js";
import { asSentence, type Message, moveName } from "./words.js";

/** A long route is played faster, so as to take about half a minute. */
const playbackMs = (movesLeft: number): number => Math.min(380, Math.max(100, 30_000 / movesLeft));

/** How a game comes into the browser's history. One that stands in for a bad address waits for its first move. */
export type Arrival = "same step" | "new step" | "new step once played";

export class Player {
  readonly thinker = new Thinker(
    () => this.show(),
    (error) => this.fail(error),
  );
  /** What the player does takes effect in order, each on the board that the one before leaves. */
  actions: Promise<void> = Promise.resolve();
  private readonly view: GameView;
  private scene: Scene = {};
  /** The wait before playback's next move. */
  private playback: number | undefined;
  /** Stops the search for detours, or the tour of one. */
  private review = new AbortController();
  private isClosed = false;

  /** `onWork` is told when the thinker's work may have changed. */
  constructor(
    readonly match: Match,
    public arrival: Arrival,
    private readonly onWork: () => void,
    private readonly whyUnsolvable: string | undefined,
  ) {
    this.view = new GameView(match, (detour) => this.showDetour(() => detour));
    if (arrival !== "new step once played") this.record();
  }

  /** Takes up the game as it stands. */
  resume(): void {
    const { now, shortest } = this.match;
    if (!this.scene.isPlaying) this.thinker.start(this.match);
    if (now.game.solved && now.made > shortest.lower && !this.scene.detours) this.seekDetours();
    this.show();
  }

  /** Stops all work, until the player does something. */
  pause(): void {
    clearTimeout(this.playback);
    this.scene = { ...this.scene, isPlaying: false, tour: undefined };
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

  /** A gesture that moves nothing may have a reason to show. One on the board of a tour only ends the tour. */
  move(gesture: Gesture, goesOn = false): void {
    this.act(async () => {
      if (this.scene.tour) return this.pause();
      // The start of this drag moved nothing, so the rest of it must not.
      if (goesOn && !this.scene.last) return;
      const found = gesture(this.match.position);
      if (found && "moves" in found) await this.make(readSteps(found.moves), { goesOn });
      else if (found) this.say(found);
    });
  }

  undo(): void {
    this.act(async () => {
      if (!this.match.canUndo) return;
      this.pause();
      const from = this.match.position;
      const undone = await this.match.undo();
      const push = pushOf(this.match.position, undone);
      const text = undone.length > 0 ? "Move undone." : "Restart undone.";
      this.arrive({ remark: { text } }, () => push && glideBack(from, push));
    });
  }

  restart(): void {
    this.act(async () => {
      if (this.match.now.made === 0) return;
      this.pause();
      await this.match.restart();
      this.arrive({ remark: { text: "Restarted. Undo brings your moves back." } });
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
    this.act(() => this.make(this.match.now.advice));
  }

  /** Starts playback, or pauses it. */
  play(): void {
    this.act(async () => {
      if (!this.scene.isPlaying) return this.playOn();
      this.pause();
      this.resume();
    });
  }

  /** Tours the detour that saves most, or the next best after the one on show. */
  showNextDetour(): void {
    this.showDetour(({ detours = [], tour }) => {
      const ranked = detours.toSorted((one, other) => savingOf(this.match, other) - savingOf(this.match, one));
      return ranked[tour ? (ranked.indexOf(tour.detour) + 1) % ranked.length : 0];
    });
  }

  /** Plays one way of the detour on show again. */
  showWay(way: Way): void {
    this.showDetour(({ tour }) => tour?.detour, [way]);
  }

  private showDetour(choose: (scene: Scene) => Detour | undefined, ways: Way[] = ["own", "shorter"]): void {
    const detour = choose(this.scene);
    if (!detour) return;
    this.startReview(async (signal) => {
      for await (const frame of tour(this.match, detour, ways)) {
        if (signal.aborted) return;
        this.scene = { detours: this.scene.detours, tour: { detour, frame } };
        if (frame.last) glide(frame.last.from, frame.last.push);
        this.show();
      }
    });
  }

  private seekDetours(): void {
    this.startReview(async (signal) => {
      const detours = await this.match.findDetours(signal);
      this.scene.detours = detours;
      this.show();
    });
  }

  private startReview(work: (signal: AbortSignal) => Promise<void>): void {
    this.review.abort();
    const { signal } = (this.review = new AbortController());
    work(signal).catch((error: unknown) => signal.aborted || this.fail(error));
  }

  private async playOn(): Promise<void> {
    await this.make(this.match.now.advice, { isPlaying: true });
    const next = (): void => this.act(() => (this.scene.isPlaying ? this.playOn() : undefined));
    if (this.scene.isPlaying) this.playback = setTimeout(next, playbackMs(this.match.now.upper ?? 1));
  }

  private act(action: () => Promise<void> | void): void {
    const unlessClosed = (): Promise<void> | void => (this.isClosed ? undefined : action());
    this.actions = this.actions.then(unlessClosed).catch((error: unknown) => this.fail(error));
  }

  private fail(error: unknown): void {
    this.pause();
    this.say({ text: asSentence(error), mood: "bad" });
  }

  private async make(steps: Step[] | undefined, { isPlaying = false, goesOn = false } = {}): Promise<void> {
    if (!steps) return;
    const { position, now } = this.match;
    const totalBefore = goesOn && this.scene.last ? this.scene.last.totalBefore : now.total;
    const last = { name: moveName(position, steps), totalBefore };
    clearTimeout(this.playback);
    this.scene.isPlaying = isPlaying;
    this.thinker.stop();
    this.review.abort();
    await this.match.move(steps, goesOn);
    const scene = { last, isPlaying: this.scene.isPlaying && !this.match.now.game.solved };
    this.arrive(scene, () => glide(position, pushOf(position, steps)!));
  }

  /** Shows the game after a change, and writes it to the address. */
  private arrive(scene: Scene, animate?: () => void): void {
    if (this.isClosed) return;
    this.scene = scene;
    animate?.();
    this.record();
    this.resume();
  }

  private record(): void {
    const isWritten = writeAddress(this.match.entry, this.match.gestureLengths, this.arrival !== "same step");
    if (isWritten) this.arrival = "same step";
  }

  private show(): void {
    if (this.isClosed) return;
    this.view.show(this.scene, this.thinker.work !== undefined, this.whyUnsolvable);
    this.onWork();
  }
}

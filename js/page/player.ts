// Runs the game on the screen: the player's moves, hints and playback.

import { Analyst, isExact } from "./analyst.js";
import { glide } from "./board-view.js";
import { writeAddress } from "./entry.js";
import type { Game } from "./game.js";
import { GameView, type Wish } from "./game-view.js";
import { after, type Move, reverse, rotationOf } from "./puzzle.js";
import type { Message } from "./words.js";

/** A long route is played faster, so as to take about half a minute. */
const playbackMs = (movesLeft: number): number => Math.min(380, Math.max(100, 30_000 / movesLeft));

export class Player {
  readonly analyst: Analyst;
  private readonly view: GameView;
  /** It waits until there is a route. */
  private wish: Wish | undefined;
  /** The wait before playback's next move. */
  private playback: number | undefined;
  private remark: Message | undefined;
  private isClosed = false;

  /** `onWork` is told when the analyst's work may have changed. */
  constructor(
    readonly game: Game,
    private readonly onWork: () => void,
  ) {
    this.analyst = new Analyst(game.goal, () => this.update());
    this.view = new GameView(game, this.analyst);
  }

  /** Takes up the game as it stands. */
  resume(): void {
    this.study();
    this.update();
  }

  /** Stops all work, until the player does something. */
  pause(): void {
    this.setWish(undefined);
    this.analyst.stop();
    this.update();
  }

  /** Shows this until the player does something. */
  say(remark: Message): void {
    this.remark = remark;
    this.update();
  }

  close(): void {
    this.isClosed = true;
    this.pause();
  }

  /** The player's own. An illegal one changes nothing. */
  move(moves: readonly Move[]): void {
    if (moves[0] === undefined || !after(this.game.position, moves[0])) return;
    this.setWish(undefined);
    moves.forEach((move) => this.make(move));
    this.resume();
  }

  undo(): void {
    const from = this.game.position;
    const move = this.game.undo();
    if (move === undefined) return;
    this.setWish(undefined);
    this.analyst.follow(from, reverse(move), this.game.position);
    glide(from, rotationOf(from, reverse(move))!);
    this.study();
    this.say({ text: "Move undone." });
  }

  restart(): void {
    while (this.game.previous) this.game.undo();
    this.setWish(undefined);
    this.resume();
  }

  /** Asking for playback again pauses it. */
  ask(wish: Wish): void {
    this.setWish(wish === "play" && this.wish === "play" ? undefined : wish);
    this.resume();
  }

  private setWish(wish: Wish | undefined): void {
    clearTimeout(this.playback);
    this.playback = undefined;
    this.wish = wish;
  }

  private make(move: Move): void {
    const from = this.game.position;
    if (!this.game.move(move)) return;
    this.analyst.follow(from, move, this.game.position);
    glide(from, rotationOf(from, move)!);
  }

  private study(): void {
    const { position, previous, start } = this.game;
    this.remark = undefined;
    this.analyst.study([position, previous ?? position, start], this.wish === "play");
    writeAddress(this.game);
  }

  /** The moves to advise. `undefined` while better ones are worth waiting for, and none if there are none. */
  private advice(): readonly Move[] | undefined {
    const known = this.analyst.about(this.game.position);
    // A route that was only carried over a move goes back the way it came.
    return isExact(known) || known.isSearched || !this.analyst.work ? (known.route ?? []) : undefined;
  }

  private actOnWish(): void {
    const route = this.advice();
    if (route?.[0] === undefined || this.playback !== undefined) return;
    if (this.wish !== "step" && this.wish !== "play") return;
    if (this.wish === "step") {
      this.wish = undefined;
    } else {
      this.playback = setTimeout(() => {
        this.playback = undefined;
        this.update();
      }, playbackMs(route.length));
    }
    this.make(route[0]);
    this.study();
  }

  private update(): void {
    if (this.isClosed) return;
    this.actOnWish();
    const route = this.advice();
    if (route?.length === 0) this.setWish(undefined);
    this.view.show(this.wish, route?.[0], this.remark);
    this.onWork();
  }
}

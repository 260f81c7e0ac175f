// A game on the screen: the player's moves, hints and playback, and all that is shown about them.

import { Analyst, isExact } from "./analyst.js";
import { draw, drawGoal, glide, layOut } from "./board-view.js";
import { byId, setEnabled, setText } from "./dom.js";
import { writeAddress } from "./entry.js";
import type { Game } from "./game.js";
import { afterAll, hasColours, type Move, type Position, reverse, rotationOf, writeMoves } from "./puzzle.js";
import * as words from "./words.js";

const PLAYBACK_MS = 380;

export class Player {
  readonly analyst: Analyst;
  /** What the player has asked for. It waits until there is a route. */
  private wish: "hint" | "step" | "play" | undefined;
  private playback: number | undefined;
  /** The solved board, once a route has shown it. Some goals have many, and so have none here. */
  private solved: Position | undefined;
  private remark: words.Message | undefined;
  private isClosed = false;

  /** `onWork` is told when the analyst's work may have changed. */
  constructor(
    readonly game: Game,
    private readonly onWork: () => void,
  ) {
    this.analyst = new Analyst(game.goal, () => this.update());
    layOut(game.start);
    drawGoal(undefined);
    setText("help", `${words.onGoal(game.start, game.goal)} ${words.onControls(game.start)}`);
  }

  /** Takes up the game as it stands. */
  resume(): void {
    const { position, previous, start } = this.game;
    this.remark = undefined;
    this.analyst.study([position, previous ?? position, start], this.wish === "play");
    writeAddress(this.game);
    this.update();
  }

  /** Stops all work, until the player does something. */
  pause(): void {
    this.setWish(undefined);
    this.analyst.stop();
    this.update();
  }

  /** Shows this until the player does something. */
  say(remark: words.Message): void {
    this.remark = remark;
    this.update();
  }

  close(): void {
    this.isClosed = true;
    this.pause();
  }

  play(moves: readonly Move[]): void {
    if (moves.length === 0) return;
    this.setWish(undefined);
    this.advance(moves);
  }

  undo(): void {
    const [from, move] = [this.game.position, this.game.undo()];
    if (move === undefined) return;
    this.setWish(undefined);
    this.analyst.follow(from, reverse(move), this.game.position);
    this.resume();
    glide(rotationOf(from, reverse(move))!);
  }

  restart(): void {
    while (this.game.previous) this.game.undo();
    this.setWish(undefined);
    this.resume();
  }

  /** Asking to play again pauses. */
  ask(wish: "hint" | "step" | "play"): void {
    this.setWish(wish === "play" && this.wish === "play" ? undefined : wish);
    this.resume();
  }

  private setWish(wish: Player["wish"]): void {
    clearTimeout(this.playback);
    [this.wish, this.playback] = [wish, undefined];
  }

  private advance(moves: readonly Move[]): void {
    const rotations = [];
    for (const move of moves) {
      const from = this.game.position;
      if (!this.game.play(move)) break;
      this.analyst.follow(from, move, this.game.position);
      rotations.push(rotationOf(from, move)!);
    }
    this.resume();
    rotations.forEach(glide);
  }

  private update(): void {
    if (this.isClosed) return;
    const known = this.analyst.about(this.game.position);
    // A route that was only carried over a move goes back the way it came, so a better one is worth waiting for.
    const isReady = isExact(known) || known.isSearched || !this.analyst.work;
    const next = isReady ? known.route?.[0] : undefined;
    if (isReady && next === undefined) this.setWish(undefined);
    if (next !== undefined && this.wish === "step") return this.play([next]);
    if (next !== undefined && this.wish === "play" && this.playback === undefined) {
      this.playback = setTimeout(() => {
        this.playback = undefined;
        this.update();
      }, PLAYBACK_MS);
      return this.advance([next]);
    }
    this.show(this.wish === "hint" ? next : undefined);
    this.onWork();
  }

  private show(hint: Move | undefined): void {
    const { position, moves, goal } = this.game;
    const known = this.analyst.about(position);
    const hasOneSolvedBoard = !hasColours(position) && !/\?|^(rows|fringe)$/i.test(goal);
    if (!this.solved && known.route && hasOneSolvedBoard) drawGoal((this.solved = afterAll(position, known.route)));
    draw(position, this.solved, hint);

    setText("made", String(moves.length));
    setText("left", words.distanceText(known));
    setText(
      "left-label",
      known.lower === Infinity ? "Solutions" : isExact(known) ? "Moves left" : "Moves left, bounds",
    );
    const { text, mood = "" } = this.message(hint);
    byId("message").ariaLive = this.wish === "play" ? "off" : "polite";
    byId("message").dataset.mood = mood;
    setText("message", text);
    setText("route-note", words.onRoute(position, known));
    const route = writeMoves(known.route ?? []);
    if (byId("route").textContent !== route) setText("copied", "");
    setText("route", route);

    const canGoOn = known.lower < Infinity && known.route?.length !== 0;
    setText("play", this.wish === "play" ? "Pause" : "Play");
    ["hint", "step", "play"].forEach((id) => setEnabled(byId(id), canGoOn));
    ["undo", "restart"].forEach((id) => setEnabled(byId(id), moves.length > 0));
    setEnabled(byId("copy"), route !== "");
  }

  private message(hint: Move | undefined): words.Message {
    const { game, analyst } = this;
    const known = analyst.about(game.position);
    if (this.remark) return this.remark;
    if (analyst.failure) return { text: words.asSentence(analyst.failure), mood: "bad" };
    if (known.lower === Infinity) return { text: words.asSentence(analyst.explanation ?? "unsolvable"), mood: "bad" };
    if (known.route?.length === 0) return words.onFinish(game.moves.length, analyst.about(game.start));
    if (hint)
      return {
        text: `Hint: ${words.moveName(game.position, hint)}${isExact(known) ? "" : ", on the best route known"}.`,
      };
    if (game.previous) return words.onLastMove(analyst.about(game.previous), known, analyst.work !== undefined);
    return { text: words.onGoal(game.position, game.goal) };
  }
}

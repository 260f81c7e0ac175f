// Shows a game: its board, its counts, and what there is to say about it.

import { type Analyst, isExact, isOutOfReach } from "./analyst.js";
import { draw, drawGoal, layOut } from "./board-view.js";
import { byId, setEnabled, setText } from "./dom.js";
import type { Game } from "./game.js";
import { isOneBoard } from "./goal.js";
import { afterAll, hasColours, type Move, type Position, writeMoves } from "./puzzle.js";
import * as words from "./words.js";

/** What the player may ask of the solver. */
export const WISHES = ["hint", "step", "play"] as const;
export type Wish = (typeof WISHES)[number];

export function showMessage({ text, mood }: words.Message): void {
  byId("message").dataset.mood = mood ?? "";
  setText("message", text);
}

export class GameView {
  /** The solved board, once a route has shown it. Some goals have many, and so have none here. */
  private solved: Position | undefined;

  constructor(
    private readonly game: Game,
    private readonly analyst: Analyst,
  ) {
    layOut(game.start);
    drawGoal(undefined);
    setText("help", `${words.onGoal(game.start, game.goal)} ${words.onControls(game.start)}`);
  }

  /** `next` is the move to advise, if one is ready. A `remark` takes the place of the usual message. */
  show(wish: Wish | undefined, next: Move | undefined, remark: words.Message | undefined): void {
    const { position, previous, moves, goal } = this.game;
    const known = this.analyst.about(position);
    if (!this.solved && known.route && isOneBoard(goal) && !hasColours(position)) {
      this.solved = afterAll(position, known.route);
      drawGoal(this.solved);
    }
    draw(position, this.solved, wish === "hint" ? next : undefined);

    const left = words.distanceText(known);
    setText("made", String(moves.length));
    setText("left", left);
    setText(
      "left-label",
      known.lower === Infinity ? "Solutions" : isExact(known) ? "Moves left" : "Moves left, bounds",
    );
    byId("message").ariaLive = byId("spoken").ariaLive = wish === "play" ? "off" : "polite";
    setText(
      "spoken",
      previous ? `Move ${moves.length}: ${words.moveName(previous, moves.at(-1)!)}. Left: ${left}.` : "",
    );
    showMessage(remark ?? this.message(wish, next));

    const route = writeMoves(known.route ?? []);
    if (byId("route").textContent !== route) setText("copied", "");
    setText("route", route);
    setText("route-note", words.onRoute(position, known));

    const canAdvise = known.lower < Infinity && known.route?.length !== 0 && !isOutOfReach(known);
    setText("play", wish === "play" ? "Pause" : "Play");
    WISHES.forEach((id) => setEnabled(byId(id), canAdvise));
    ["undo", "restart"].forEach((id) => setEnabled(byId(id), moves.length > 0));
    setEnabled(byId("copy"), route !== "");
  }

  private message(wish: Wish | undefined, next: Move | undefined): words.Message {
    const { game, analyst } = this;
    const known = analyst.about(game.position);
    if (analyst.failure) return { text: words.asSentence(analyst.failure), mood: "bad" };
    if (known.lower === Infinity) return { text: words.asSentence(analyst.explanation ?? "unsolvable"), mood: "bad" };
    if (known.route?.length === 0) return words.onFinish(game.moves.length, analyst.about(game.start));
    if (isOutOfReach(known)) return { text: words.OUT_OF_REACH };
    if (wish && !next) return { text: "Looking for a move…" };
    if (wish === "hint" && next) {
      return {
        text: `Hint: ${words.moveName(game.position, next)}${isExact(known) ? "" : ", on the best route known"}.`,
      };
    }
    if (game.previous) return words.onLastMove(analyst.about(game.previous), known, analyst.work !== undefined);
    return { text: words.onGoal(game.position, game.goal) };
  }
}

// Shows a game: its board, its counts, and what there is to say about it.

import type { Detour } from "tilebase";

import { draw, drawGoal, layOut } from "./board-view.js";
import { byId, make, setEnabled, setText } from "./dom.js";
import { isNamed } from "./goal.js";
import type { Match } from "./match.js";
import { readMoves } from "./puzzle.js";
import * as words from "./words.js";

/** With a longer side, a goal that has a name needs no picture. */
const LONGEST_PICTURED = 5;

/** What is on show beside the game itself, until the next move. */
export interface Scene {
  last?: words.LastMove;
  /** It takes the place of the usual message. */
  remark?: words.Message | undefined;
  showsHint?: boolean;
  isPlaying?: boolean;
  detours?: readonly Detour[];
}

export function showMessage({ text, mood }: words.Message): void {
  byId("message").dataset.mood = mood ?? "";
  setText("message", text);
}

export class GameView {
  constructor(private readonly match: Match) {
    const { first, goal, goalPosition } = match;
    const needsPicture = !isNamed(goal) || Math.max(first.width, first.height) <= LONGEST_PICTURED;
    layOut(first);
    drawGoal(needsPicture ? goalPosition : undefined);
    setText("help", `${words.onGoal(first, goal)} ${words.onControls(first)}`);
  }

  show(scene: Scene, isThinking: boolean, whyUnsolvable: string | undefined): void {
    const { game, position, goalPosition, advice, made, isExact } = this.match;
    const { last, isPlaying } = scene;
    draw(position, goalPosition, scene.showsHint ? advice : undefined);

    const left = words.distanceText(game);
    setText("made", String(made));
    setText("left", left);
    setText("left-label", game.route === null ? "Solutions" : isExact ? "Moves left" : "Moves left, bounds");
    byId("message").ariaLive = byId("spoken").ariaLive = isPlaying ? "off" : "polite";
    setText("spoken", last ? `Move ${made}: ${words.moveName(last.from, last.steps)}. Left: ${left}.` : "");
    const isRemarkMoot = scene.remark?.isAboutRoute && (isExact || scene.showsHint);
    showMessage((isRemarkMoot ? undefined : scene.remark) ?? this.message(scene, isThinking, whyUnsolvable));

    if (byId("route").textContent !== (game.route ?? "")) setText("copied", "");
    setText("route", game.route ?? "");
    setText("route-note", words.onRoute(position, game));
    this.showDetours(scene.detours ?? []);

    setText("play", isPlaying ? "Pause" : "Solve");
    ["hint", "step", "play", "copy"].forEach((id) => setEnabled(byId(id), advice !== undefined));
    ["undo", "restart"].forEach((id) => setEnabled(byId(id), made > 0));
  }

  private showDetours(detours: readonly Detour[]): void {
    const { first } = this.match;
    const item = (detour: Detour): HTMLElement =>
      make("li", "", words.onDetour(detour, this.match.group(readMoves(detour.moves)).length));
    byId("review").hidden = detours.length === 0;
    byId("detours").replaceChildren(...detours.map(item));
    setText("detours-note", `The same board can be reached in fewer moves. ${words.onNotation(first)}`);
  }

  private message({ last, showsHint }: Scene, isThinking: boolean, whyUnsolvable: string | undefined): words.Message {
    const { game, position, goal, advice, made, shortest, isExact } = this.match;
    if (game.route === null) return { text: words.asSentence(whyUnsolvable ?? "unsolvable"), mood: "bad" };
    if (!advice) return words.onFinish(made, shortest);
    if (showsHint) {
      return { text: `Hint: ${words.moveName(position, advice)}${isExact ? "" : ", on the best route known"}.` };
    }
    if (last) return words.onLastMove(last, this.match.group(last.steps).length, game, isThinking);
    return { text: words.onGoal(position, goal) };
  }
}

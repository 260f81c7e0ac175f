// Shows a game: its board, its counts, and what there is to say about it.

import type { Detour } from "tilebase";

import { draw, drawGoal, layOut } from "./board-view.js";
import { byId, make, setEnabled, setText } from "./dom.js";
import { isNamed } from "./goal.js";
import type { Match } from "./match.js";
import { writeSteps } from "./steps.js";
import { type Frame, savingOf } from "./tour.js";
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
  /** The detour that has the board for now, in place of the game. */
  tour?: { detour: Detour; frame: Frame } | undefined;
}

export function showMessage({ text, mood }: words.Message): void {
  byId("message").dataset.mood = mood ?? "";
  setText("message", text);
}

export class GameView {
  /** The detours in the list, which is made again only if they change, so that it keeps the focus. */
  private listed: readonly Detour[] | undefined;

  constructor(
    private readonly match: Match,
    private readonly onDetourChosen: (detour: Detour) => void,
  ) {
    const { first, goal, goalPosition } = match;
    const needsPicture = !isNamed(goal) || Math.max(first.width, first.height) <= LONGEST_PICTURED;
    layOut(first);
    drawGoal(needsPicture ? goalPosition : undefined);
    setText("puzzle-name", words.puzzleName(first));
    setText("help", `${words.onGoal(first, goal)} ${words.onControls(first)}`);
  }

  show(scene: Scene, isThinking: boolean, whyUnsolvable: string | undefined): void {
    const { now, position, goalPosition, canUndo } = this.match;
    const { advice, made, isExact, route } = now;
    const { last, isPlaying } = scene;
    const frame = scene.tour?.frame;
    if (frame) draw(frame.position, goalPosition, frame.next);
    else draw(position, goalPosition, scene.showsHint ? advice : undefined);

    const left = words.distanceText(now);
    setText("made", String(frame?.made ?? made));
    setText("left", frame ? "–" : left);
    setText("left-label", !route ? "Solutions" : isExact ? "Moves left" : "Moves left, bounds");
    byId("message").ariaLive = byId("spoken").ariaLive = isPlaying || frame?.next ? "off" : "polite";
    setText("spoken", last ? `Move ${made}: ${last.name}. Left: ${left}.` : "");
    const isRemarkMoot = scene.remark?.isAboutRoute && (isExact || scene.showsHint);
    const remark = frame ?? (isRemarkMoot ? undefined : scene.remark);
    showMessage(remark ?? this.message(scene, isThinking, whyUnsolvable));

    const routeText = writeSteps(route ?? []);
    if (byId("route").textContent !== routeText) setText("copied", "");
    setText("route", routeText);
    setText("route-note", words.onRoute(position, now, advice && now.costOf(advice) === 0));
    this.showDetours(scene);

    setText("play", isPlaying ? "Pause" : "Solve");
    ["hint", "step", "play", "copy"].forEach((id) => setEnabled(byId(id), advice !== undefined));
    setEnabled(byId("undo"), canUndo);
    setEnabled(byId("restart"), made > 0);
  }

  private showDetours({ detours, tour }: Scene): void {
    const [bar, opener] = [byId("tour"), byId("see-detours")];
    const hadFocus = bar.contains(document.activeElement) || opener === document.activeElement;
    const wasTouring = !bar.hidden;
    byId("review").hidden = !detours?.length;
    opener.hidden = !detours?.length || tour !== undefined;
    bar.hidden = !tour;
    byId("next-detour").hidden = detours?.length === 1;
    if (hadFocus && wasTouring === bar.hidden) byId(tour ? "own-way" : "see-detours").focus({ preventScroll: true });
    if (detours === this.listed) return;
    this.listed = detours;
    byId("detours").replaceChildren(...(detours ?? []).map((detour) => this.makeItem(detour)));
  }

  private makeItem(detour: Detour): HTMLElement {
    const [item, button] = [make("li", ""), make("button", "", words.onDetour(detour, savingOf(this.match, detour)))];
    button.addEventListener("click", () => {
      this.onDetourChosen(detour);
      byId("game").scrollIntoView();
    });
    item.append(button);
    return item;
  }

  private message(scene: Scene, isThinking: boolean, whyUnsolvable: string | undefined): words.Message {
    const { now, position, goal, shortest } = this.match;
    const { advice } = now;
    if (!now.route) return { text: words.asSentence(whyUnsolvable ?? "unsolvable"), mood: "bad" };
    if (!advice) return words.onFinish(now.made, shortest, scene.detours?.length ?? 0);
    if (scene.showsHint) {
      return { text: `Hint: ${words.moveName(position, advice)}${now.isExact ? "" : ", on the best route known"}.` };
    }
    if (!scene.last) return { text: words.onGoal(position, goal) };
    const verdict = words.onLastMove(scene.last.totalBefore, now.total, isThinking);
    return now.upper === 0 ? { ...verdict, text: `${verdict.text} Go on with it to solve the board.` } : verdict;
  }
}

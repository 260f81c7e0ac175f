// Starts games, from the address, a shuffle or typed text, and connects the controls to the one on the screen.

import type { Progress } from "tilebase";

import { byId, setText } from "./dom.js";
import { type Entry, readAddress, readGame } from "./entry.js";
import type { Game } from "./game.js";
import { showMessage, WISHES } from "./game-view.js";
import { listenToBoard } from "./gestures.js";
import { hasColours, isFixed } from "./puzzle.js";
import { Player } from "./player.js";
import { type Kind, KINDS, LEVELS, shuffle } from "./shuffle.js";
import { asSentence, onProgress } from "./words.js";

/** Shorter work shows no progress, which would only flicker. */
const NOTICEABLE_MS = 200;
const FIELDS = { board: "text", goal: "own-goal", puzzle: "own-puzzle", size: "own-size", blank: "own-blank" } as const;

interface Control {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

const select = byId<HTMLSelectElement>;
const field = (name: keyof typeof FIELDS): HTMLInputElement => byId(FIELDS[name]);
const chosenKind = (): Kind => KINDS[select("kind").selectedIndex]!;

let player: Player | undefined;
/** The making of the next game. */
let pending: { label: string; controller: AbortController; progress?: Progress } | undefined;
let workTimer: number | undefined;

function showWork(): void {
  const work = pending ?? player?.analyst.work;
  if (!work) {
    clearTimeout(workTimer);
    workTimer = undefined;
    byId("work").hidden = true;
    return;
  }
  // Until there is a game, there is nothing to go back to.
  byId("cancel").hidden = !player;
  workTimer ??= setTimeout(() => (byId("work").hidden = false), NOTICEABLE_MS);
  const share = work.progress?.kind === "building" && work.progress.share < 1 ? work.progress.share : undefined;
  setText("work-label", pending && share === undefined ? pending.label : onProgress(work.progress));
  if (share === undefined) byId("progress").removeAttribute("value");
  else byId<HTMLProgressElement>("progress").value = share;
}

/** Only the last game to be asked for reaches the screen, and this says whether it did. It rejects if that one cannot be made. */
async function start(label: string, make: (control: Control) => Promise<Game>): Promise<boolean> {
  pending?.controller.abort();
  const own: typeof pending = (pending = { label, controller: new AbortController() });
  const { signal } = own.controller;
  player?.pause();
  showWork();
  try {
    const game = await make({
      signal,
      onProgress: (progress) => {
        own.progress = progress;
        showWork();
      },
    });
    signal.throwIfAborted();
    const isFirst = !player;
    player?.close();
    player = new Player(game, showWork);
    if (!isFirst) {
      // So that the arrow keys play at once.
      byId("board").focus({ preventScroll: true });
      byId("game").scrollIntoView({ block: "nearest" });
    }
    return true;
  } catch (error) {
    if (!signal.aborted) throw error;
    return false;
  } finally {
    if (pending === own) {
      pending = undefined;
      player?.resume();
      showWork();
    }
  }
}

function showProblem(text: string, isError: boolean): void {
  setText("problem", text);
  byId("problem").classList.toggle("error", isError);
  field("board").ariaInvalid = String(isError);
  if (text) byId<HTMLDetailsElement>("own").open = true;
  if (/\bthe (puzzle|size|blank) (field|“)/.test(text)) byId<HTMLDetailsElement>("more").open = true;
}

/** Says whether the text was at fault. */
async function load(entry: Entry): Promise<{ isRefused: boolean }> {
  const notes = new Set<string>();
  const read = (control: Control): Promise<Game> => readGame(entry, { ...control, onNote: (note) => notes.add(note) });
  showProblem("", false);
  try {
    if ((await start("Reading the board…", read)) && player) {
      showProblem([...notes].map(asSentence).join(" "), false);
      chooseKindOf(player.game);
    }
    return { isRefused: false };
  } catch (error) {
    showProblem(asSentence(error), true);
    return { isRefused: true };
  }
}

async function shuffleAsChosen(): Promise<void> {
  const [kind, level, goal] = [chosenKind(), select("level").selectedIndex, select("shuffle-goal").value];
  try {
    await start("Shuffling…", (control) => shuffle(kind, level, goal, control));
  } catch (error) {
    showMessage({ text: asSentence(error), mood: "bad" });
  }
}

/** A bad address is shown in the form, where it can be put right. */
async function followAddress(): Promise<void> {
  const entry = readAddress();
  if (entry && !(await load(entry)).isRefused) return;
  for (const name of Object.keys(FIELDS) as (keyof typeof FIELDS)[]) field(name).value = entry?.[name] ?? "";
  if (!player) await shuffleAsChosen();
  if (entry) player?.say({ text: "The address holds no game. “Your own board” says why.", mood: "bad" });
}

function offerLevels(): void {
  const [{ distances, puzzle }, chosen] = [chosenKind(), select("level").selectedIndex];
  const name = (level: string, at: number): string => (distances[at] ? `${level} (${distances[at]})` : level);
  select("level").replaceChildren(...LEVELS.map((level, at) => new Option(name(level, at), level)));
  select("level").selectedIndex = chosen < 0 ? 1 : chosen;
  select("shuffle-goal").disabled = puzzle === "shift";
}

/** So that the next shuffle is of the same kind as this game, if there is such a kind. */
function chooseKindOf({ start, goal }: Game): void {
  const isAlike = ({ puzzle, side, hasFixedTile = false }: Kind): boolean =>
    puzzle === (hasColours(start) ? "shift" : "slide") &&
    side === start.width &&
    hasFixedTile === start.cells.some(isFixed);
  if (KINDS.some(isAlike)) select("kind").selectedIndex = KINDS.findIndex(isAlike);
  if ([...select("shuffle-goal").options].some(({ value }) => value === goal)) select("shuffle-goal").value = goal;
  offerLevels();
}

function cancel(): void {
  pending?.controller.abort();
  pending = undefined;
  byId("hint").focus();
  player?.pause();
  player?.say({ text: "Stopped. Move, or ask for a hint, to go on." });
  showWork();
}

async function copyRoute(): Promise<void> {
  const route = byId("route");
  if (!route.textContent) return;
  try {
    await navigator.clipboard.writeText(route.textContent);
    setText("copied", "Copied.");
  } catch {
    // A page that is not served securely has no clipboard.
    getSelection()?.selectAllChildren(route);
    setText("copied", "The solution is selected, ready to copy.");
  }
}

function onSubmit(id: string, act: () => Promise<unknown>): void {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    void act();
  });
}

select("kind").append(...KINDS.map(({ name }) => new Option(name)));
select("kind").addEventListener("change", offerLevels);
offerLevels();

listenToBoard(
  () => player?.game.position,
  (moves) => player?.move(moves),
);
for (const wish of WISHES) byId(wish).addEventListener("click", () => player?.ask(wish));
byId("undo").addEventListener("click", () => player?.undo());
byId("restart").addEventListener("click", () => player?.restart());
byId("cancel").addEventListener("click", cancel);
byId("copy").addEventListener("click", () => void copyRoute());
onSubmit("shuffle", () => {
  showProblem("", false);
  return shuffleAsChosen();
});
onSubmit("load", () => {
  const typed = (name: keyof typeof FIELDS): string => field(name).value.trim();
  const [goal, puzzle, size, blank] = [typed("goal"), typed("puzzle"), typed("size"), typed("blank")];
  return load({ board: field("board").value, goal, puzzle, size, blank, moves: "" });
});
addEventListener("hashchange", () => void followAddress());
void followAddress();

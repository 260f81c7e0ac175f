// Starts games, from the address, a shuffle or typed text, and connects the controls to the one on the screen.

import { InvalidBoard, type Progress } from "tilebase";

import { type Entry, NO_ENTRY, readAddress, recall, remember } from "./address.js";
import { byId, setText } from "./dom.js";
import { showMessage } from "./game-view.js";
import { listenToBoard } from "./gestures.js";
import { type Control, Match } from "./match.js";
import { type Arrival, Player } from "./player.js";
import { hasColours, isFixed } from "./puzzle.js";
import { type Kind, KINDS, LEVELS, shuffle } from "./shuffle.js";
import { asSentence, onNotes, onProgress } from "./words.js";

/** Shorter work shows no progress, which would only flicker. */
const NOTICEABLE_MS = 200;
const FIELDS = { board: "text", goal: "own-goal", puzzle: "own-puzzle", size: "own-size", blank: "own-blank" } as const;

const select = byId<HTMLSelectElement>;
const field = (name: keyof typeof FIELDS): HTMLInputElement => byId(FIELDS[name]);
const chosenKind = (): Kind => KINDS[select("kind").selectedIndex]!;

let player: Player | undefined;
/** The making of the next game. */
let pending: { label: string; controller: AbortController; progress?: Progress } | undefined;
/** Presses that came before there was any game. */
const earlyPresses: ((player: Player) => void)[] = [];
let workTimer: number | undefined;

function showWork(): void {
  const work = pending ?? player?.thinker.work;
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

/** Only the last game to be asked for reaches the screen. This rejects if that one cannot be made. */
async function start(label: string, arrival: Arrival, make: (control: Control) => Promise<Match>): Promise<void> {
  pending?.controller.abort();
  const own: typeof pending = (pending = { label, controller: new AbortController() });
  const { signal } = own.controller;
  const notes = new Set<string>();
  let ownPlayer: Player | undefined;
  player?.pause();
  showWork();
  try {
    const match = await make({
      signal,
      onProgress: (progress) => {
        own.progress = progress;
        showWork();
      },
      onNote: (note) => (ownPlayer ? ownPlayer.say(onNotes([note])) : notes.add(note)),
    });
    signal.throwIfAborted();
    ownPlayer = putOnScreen(match, arrival, [...notes]);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    if (pending === own) {
      pending = undefined;
      player?.resume();
      showWork();
    }
  }
}

/** `notes` are what the solver said of it. They go under the board, where the player is looking. */
function putOnScreen(match: Match, arrival: Arrival, notes: readonly string[]): Player {
  const isFirst = !player;
  player?.close();
  const whyUnsolvable = notes.find((note) => note.startsWith("unsolvable"));
  const own = (player = new Player(match, arrival, showWork, whyUnsolvable));
  if (notes.some((note) => note !== whyUnsolvable)) own.say(onNotes(notes));
  chooseKindOf(match);
  remember({ level: select("level").selectedIndex });
  earlyPresses.splice(0).forEach((press) => arrival === "new step once played" || press(own));
  if (!isFirst) {
    // So that the arrow keys play at once.
    byId("board").focus({ preventScroll: true });
    byId("game").scrollIntoView({ block: "nearest" });
  }
  return own;
}

function showProblem(text: string): void {
  setText("problem", text);
  field("board").ariaInvalid = String(text !== "");
  if (text) byId<HTMLDetailsElement>("own").open = true;
  if (/\bthe (puzzle|size|blank) (field|“)/.test(text)) byId<HTMLDetailsElement>("more").open = true;
}

/** For a failure that is no fault of any text. */
function showFailure(error: unknown): void {
  const isDownload = /cannot load|could not be loaded/.test(String(error));
  const text = isDownload ? "The solver could not be loaded. Check the network, and try again." : asSentence(error);
  showMessage({ text, mood: "bad" });
}

/** Says whether the text was at fault. */
async function load(entry: Entry, arrival: Arrival, gestures?: readonly number[]): Promise<{ isRefused: boolean }> {
  showProblem("");
  try {
    await start("Reading the board…", arrival, (control) => Match.start(entry, control, gestures));
    return { isRefused: false };
  } catch (error) {
    const isRefused = error instanceof InvalidBoard || error instanceof RangeError;
    if (isRefused) showProblem(asSentence(error));
    else showFailure(error);
    return { isRefused };
  }
}

async function shuffleAsChosen(arrival: Arrival): Promise<void> {
  const [kind, level, goal] = [chosenKind(), select("level").selectedIndex, select("shuffle-goal").value];
  const make = async (control: Control): Promise<Match> =>
    Match.start({ ...(await shuffle(kind, level, goal, control)), metric: select("metric").value }, control);
  await start("Shuffling…", arrival, make).catch(showFailure);
}

/** A bad address is left as it is, and shown in the form, where it can be put right. */
async function followAddress(): Promise<void> {
  const entry = readAddress();
  offerLevels(recall().level);
  if (!entry) return player ? undefined : shuffleAsChosen("same step");
  if (!(await load(entry, "same step", recall().gestures)).isRefused) return;
  for (const name of Object.keys(FIELDS) as (keyof typeof FIELDS)[]) field(name).value = entry[name];
  const { match } = player ?? {};
  if (match) putOnScreen(match, "new step once played", []);
  else await shuffleAsChosen("new step once played");
  player?.say({ text: "The address holds no game. “Your own board” says why.", mood: "bad" });
}

/** Counts the game on the screen anew. */
async function changeMetric(): Promise<void> {
  if (!player) return;
  const { entry, gestureLengths } = player.match;
  await load({ ...entry, metric: select("metric").value }, "same step", gestureLengths);
}

function restart(): void {
  const { match } = player ?? {};
  if (match?.made) start("Restarting…", "same step", (control) => match.restarted(control)).catch(showFailure);
}

function offerLevels(chosen = select("level").selectedIndex): void {
  const { distances, puzzle } = chosenKind();
  const name = (level: string, at: number): string => (distances[at] ? `${level} (${distances[at]})` : level);
  select("level").replaceChildren(...LEVELS.map((level, at) => new Option(name(level, at), level)));
  select("level").selectedIndex = chosen < 0 ? 1 : chosen;
  select("shuffle-goal").disabled = puzzle === "shift";
}

/** So that the next shuffle is of the same kind as this game, if there is such a kind. */
function chooseKindOf({ first, goal, isMulti }: Match): void {
  const isAlike = (kind: Kind): boolean =>
    kind.puzzle === first.puzzle &&
    kind.side === first.width &&
    (kind.hasColours ?? false) === hasColours(first) &&
    (kind.hasFixedTile ?? false) === first.cells.some(isFixed);
  select("metric").value = isMulti ? "multi" : "";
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
select("kind").addEventListener("change", () => offerLevels());
select("level").addEventListener("change", () => remember({ level: select("level").selectedIndex }));
select("metric").addEventListener("change", () => void changeMetric());

listenToBoard(
  () => player?.match.position,
  (gesture) => player?.move(gesture),
);
for (const id of ["undo", "hint", "step", "play"] as const) {
  const press = (own: Player): void => own[id]();
  byId(id).addEventListener("click", () => (player ? press(player) : earlyPresses.push(press)));
}
byId("restart").addEventListener("click", restart);
byId("cancel").addEventListener("click", cancel);
byId("copy").addEventListener("click", () => void copyRoute());
onSubmit("shuffle", () => {
  showProblem("");
  return shuffleAsChosen("new step");
});
onSubmit("load", () => {
  const typed = (name: keyof typeof FIELDS): string => field(name).value.trim();
  const parts = { goal: typed("goal"), puzzle: typed("puzzle"), size: typed("size"), blank: typed("blank") };
  return load({ ...NO_ENTRY, ...parts, board: field("board").value, metric: select("metric").value }, "new step");
});
addEventListener("hashchange", () => void followAddress());
void followAddress();

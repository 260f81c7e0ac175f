// Starts games, from the address, a shuffle or typed text, and connects the controls to the one on the screen.

import type { Progress } from "tilebase";

import { type Entry, readAddress, recall } from "./address.js";
import { byId, setText } from "./dom.js";
import { fillForm, readForm, showRefusal } from "./form.js";
import { showMessage } from "./game-view.js";
import { listenToBoard } from "./gestures.js";
import { Match } from "./match.js";
import * as menus from "./menus.js";
import { type Arrival, Player } from "./player.js";
import { type Control, otherReading, Refusal } from "./reading.js";
import { shuffle } from "./shuffle.js";
import { asSentence, isGuessAtPuzzle, onNotes, onProgress } from "./words.js";

/** Shorter work shows no progress, which would only flicker. */
const NOTICEABLE_MS = 200;

/** A game that has been asked for. */
interface Order {
  /** What is shown while it is being made. */
  label: string;
  arrival: Arrival;
  make: (control: Control) => Promise<Match>;
  /** Whether to offer the same text as the other puzzle. That is also done if the solver had to guess. */
  offersOther?: boolean;
  /** Whether it is the game on the screen again, so that the focus and the scrolling stay as they are. */
  isSameGame?: boolean;
}

/** The game of the history's present step. There is none while that step's address is being read. */
let player: Player | undefined;
/** The game that was last put on the screen, and its text as the other puzzle if that is on offer. */
let shown: { match: Match; other: Entry | undefined } | undefined;
/** The making of the next game, and the presses of buttons that wait for it. */
let pending:
  | { label: string; controller: AbortController; presses: ((player: Player) => void)[]; progress?: Progress }
  | undefined;
let workTimer: number | undefined;

function showWork(): void {
  const work = pending ?? player?.thinker.work;
  byId("frame").ariaBusy = String(pending !== undefined || !player);
  if (!work) {
    clearTimeout(workTimer);
    workTimer = undefined;
    byId("work").hidden = true;
    return;
  }
  // With no player, there is nothing to go back to.
  byId("cancel").hidden = !player;
  workTimer ??= setTimeout(() => (byId("work").hidden = false), NOTICEABLE_MS);
  const share = work.progress?.kind === "building" && work.progress.share < 1 ? work.progress.share : undefined;
  setText("work-label", pending && share === undefined ? pending.label : onProgress(work.progress));
  if (share === undefined) byId("progress").removeAttribute("value");
  else byId<HTMLProgressElement>("progress").value = share;
}

/** Only the last game to be asked for reaches the screen. If its text is no game, this gives the refusal. */
async function start(order: Order): Promise<Refusal | undefined> {
  pending?.controller.abort();
  const own: typeof pending = (pending = { label: order.label, controller: new AbortController(), presses: [] });
  const { signal } = own.controller;
  const notes = new Set<string>();
  let ownPlayer: Player | undefined;
  const control: Control = {
    signal,
    onProgress: (progress) => {
      own.progress = progress;
      showWork();
    },
    onNote: (note) => (ownPlayer ? ownPlayer.say(onNotes([note])) : notes.add(note)),
  };
  player?.pause();
  showWork();
  try {
    let match = await order.make(control);
    const mayBeEither = order.offersOther || [...notes].some(isGuessAtPuzzle);
    const other = mayBeEither ? await otherReading(match.typed, control) : undefined;
    // The menu may have changed meanwhile.
    while (!menus.isCountedAsChosen(match)) match = await match.recounted(menus.chosenMetric(), control);
    signal.throwIfAborted();
    ownPlayer = putOnScreen(order, match, other, [...notes]);
    for (const press of own.presses) press(ownPlayer);
  } catch (error) {
    if (signal.aborted) return undefined;
    if (error instanceof Refusal) return error;
    showFailure(error);
  } finally {
    if (pending === own) {
      pending = undefined;
      player?.resume();
      showWork();
    }
  }
  return undefined;
}

/** `notes` are what the solver said of the game. They go under the board, where the player is looking. */
function putOnScreen(order: Order, match: Match, other: Entry | undefined, notes: readonly string[]): Player {
  player?.close();
  const whyUnsolvable = notes.find((note) => note.startsWith("unsolvable"));
  const own = (player = new Player(match, order.arrival, showWork, whyUnsolvable));
  if (notes.some((note) => note !== whyUnsolvable)) own.say(onNotes(notes));
  byId("other-puzzle").hidden = !other;
  setText("other-puzzle", other?.puzzle === "slide" ? "Play as sliding" : "Play as shift");
  menus.followGame(match);
  if (shown && !order.isSameGame) showBoard();
  shown = { match, other };
  return own;
}

/** Brings the board into sight, so that the arrow keys play at once. */
function showBoard(): void {
  byId("board").focus({ preventScroll: true });
  byId("game").scrollIntoView({ block: "nearest" });
  // A game that is taller than the screen must show its top, which says what puzzle it is.
  byId("scores").scrollIntoView({ block: "nearest" });
}

/** For a failure that is no fault of any text. */
function showFailure(error: unknown): void {
  const isDownload = /cannot load|could not be loaded/.test(String(error));
  const text = isDownload ? "The solver could not be loaded. Check the network, and try again." : asSentence(error);
  if (!player) return showMessage({ text, mood: "bad" });
  menus.showMetric(player.match.typed.metric);
  player.say({ text, mood: "bad" });
}

async function shuffleAsChosen(arrival: Arrival): Promise<void> {
  const { kind, level, goal } = menus.takeChoices();
  const make = async (control: Control): Promise<Match> =>
    Match.start({ ...(await shuffle(kind, level, goal, control)), metric: menus.chosenMetric() }, control);
  await start({ label: "Shuffling…", arrival, make });
}

async function loadTyped(entry: Entry): Promise<void> {
  showRefusal();
  const make = (control: Control): Promise<Match> => Match.start({ ...entry, metric: menus.chosenMetric() }, control);
  const refusal = await start({ label: "Reading the board…", arrival: "new step", make, offersOther: true });
  if (!refusal) return;
  showRefusal(refusal);
  // The refused board may have taken the place of other work.
  await (player ? recount() : loadAddress());
}

/** A bad address is left as it is, and shown in the form, where it can be put right. */
async function loadAddress(): Promise<void> {
  const [entry, { gestures }] = [readAddress(), recall()];
  menus.recallLevel();
  if (!entry) return shuffleAsChosen("same step");
  menus.showMetric(entry.metric);
  const label = "Reading the board…";
  const refusal = await start({
    label,
    arrival: "same step",
    make: (control) => Match.start(entry, control, gestures),
  });
  if (!refusal) return;
  fillForm(entry);
  showRefusal(refusal);
  const [arrival, standIn] = ["new step once played" as const, shown?.match];
  if (standIn) menus.showMetric(standIn.typed.metric);
  await (standIn ? start({ label, arrival, make: () => Promise.resolve(standIn) }) : shuffleAsChosen(arrival));
  if (player?.arrival !== arrival) return;
  player.say({ text: "The address holds no game. “Your own board” says why.", mood: "bad" });
}

/** Counts the game on the screen as the menu says. A game that is being made will see to that itself. */
async function recount(): Promise<void> {
  if (pending || !player || menus.isCountedAsChosen(player.match)) return;
  const { match, actions, arrival } = player;
  const make = (): Promise<Match> => actions.then(() => match);
  await start({ label: "Counting again…", arrival, make, offersOther: shown?.other !== undefined, isSameGame: true });
}

function cancel(): void {
  pending?.controller.abort();
  pending = undefined;
  byId("hint").focus();
  if (player) menus.showMetric(player.match.typed.metric);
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

function onClick(id: string, act: () => unknown): void {
  byId(id).addEventListener("click", () => void act());
}

function onSubmit(id: string, act: () => Promise<unknown>): void {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    void act();
  });
}

menus.setUpMenus(() => void recount());
listenToBoard(
  () => (pending ? undefined : player?.match.position),
  (gesture, goesOn) => (pending ? undefined : player?.move(gesture, goesOn)),
);
for (const id of ["undo", "hint", "step", "play", "restart"] as const) {
  const press = (own: Player): void => own[id]();
  onClick(id, () => (pending ? pending.presses.push(press) : player && press(player)));
}
onClick("restart", showBoard);
onClick("see-detours", () => player?.showNextDetour());
onClick("next-detour", () => player?.showNextDetour());
onClick("own-way", () => player?.showWay("own"));
onClick("shorter-way", () => player?.showWay("shorter"));
onClick("end-tour", () => player?.pause());
onClick("other-puzzle", () => shown?.other && loadTyped(shown.other));
onClick("cancel", cancel);
onClick("copy", copyRoute);
onSubmit("shuffle", () => {
  showRefusal();
  return shuffleAsChosen("new step");
});
onSubmit("load", () => loadTyped(readForm()));
// Unlike `hashchange`, this comes as the step changes, before any move can be written to the wrong one.
addEventListener("popstate", () => {
  player?.close();
  player = undefined;
  showRefusal();
  void loadAddress();
});
void loadAddress();

// The address holds the game, after the `#`, which no server is sent. Each game is one step in the browser's history.

export const PARTS = ["board", "goal", "puzzle", "size", "blank", "metric", "moves"] as const;

/** A game as text, typed into the form or held in the address. Each part is empty if it is not given. */
export type Entry = Record<(typeof PARTS)[number], string>;

export const NO_ENTRY: Entry = { board: "", goal: "", puzzle: "", size: "", blank: "", metric: "", moves: "" };

/** What outlasts a reload, but is no part of a link. */
interface Remembered {
  /** The place of the chosen difficulty. */
  level?: number;
  /** The steps in each of the player's gestures. */
  gestures?: readonly number[];
}

export const recall = (): Remembered => (history.state as Remembered | null) ?? {};

/** `undefined` if the address holds no board. */
export function readAddress(): Entry | undefined {
  const parts = new URLSearchParams(location.hash.slice(1));
  if (!parts.has("board")) return undefined;
  return Object.fromEntries(PARTS.map((name) => [name, parts.get(name) ?? ""])) as Entry;
}

/** Says whether the browser allowed it. */
function write(how: "pushState" | "replaceState", news: Remembered, address?: string): boolean {
  try {
    history[how]({ ...recall(), ...news }, "", address);
    return true;
  } catch {
    // Safari refuses to do this very often. The next move catches up.
    return false;
  }
}

export function remember(news: Remembered): void {
  write("replaceState", news);
}

/** Says whether the browser allowed it. */
export function writeAddress(entry: Entry, gestures: readonly number[], isNewStep: boolean): boolean {
  const parts = new URLSearchParams(PARTS.filter((name) => entry[name]).map((name) => [name, entry[name]]));
  return write(isNewStep ? "pushState" : "replaceState", { gestures }, `#${parts.toString().replaceAll("%2F", "/")}`);
}

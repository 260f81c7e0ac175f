// The menus of the "New game" card.

import { recall, remember } from "./address.js";
import { byId } from "./dom.js";
import type { Match } from "./match.js";
import { hasColours, isFixed } from "./position.js";
import { type Kind, KINDS, LEVELS } from "./shuffle.js";

const select = byId<HTMLSelectElement>;
const [kinds, levels, goals, metrics] = [select("kind"), select("level"), select("shuffle-goal"), select("metric")];

/** Whether the player has chosen something for the next shuffle. Until that is dealt, no game changes the choices. */
let hasChosen = false;

function offerLevels(chosen = levels.selectedIndex): void {
  const { distances, puzzle } = KINDS[kinds.selectedIndex]!;
  const name = (level: string, at: number): string => (distances[at] ? `${level} (${distances[at]})` : level);
  levels.replaceChildren(...LEVELS.map((level, at) => new Option(name(level, at), level)));
  levels.selectedIndex = chosen < 0 ? 1 : chosen;
  goals.disabled = puzzle === "shift";
}

export function setUpMenus(onMetricChange: () => void): void {
  kinds.append(...KINDS.map(({ name }) => new Option(name)));
  for (const menu of [kinds, levels, goals]) menu.addEventListener("change", () => (hasChosen = true));
  kinds.addEventListener("change", () => offerLevels());
  levels.addEventListener("change", () => remember({ level: levels.selectedIndex }));
  metrics.addEventListener("change", onMetricChange);
}

/** The choices for a shuffle that is being dealt. */
export function takeChoices(): { kind: Kind; level: number; goal: string } {
  hasChosen = false;
  return { kind: KINDS[kinds.selectedIndex]!, level: levels.selectedIndex, goal: goals.value };
}

/** Shows the difficulty that the present step of the history has kept. */
export function recallLevel(): void {
  if (!hasChosen) offerLevels(recall().level);
}

/** Makes the next shuffle of the same kind as this game, if there is such a kind. */
export function followGame({ first, goal }: Match): void {
  remember({ level: levels.selectedIndex });
  if (hasChosen) return;
  const isAlike = (kind: Kind): boolean =>
    kind.puzzle === first.puzzle &&
    kind.side === first.width &&
    (kind.hasColours ?? false) === hasColours(first) &&
    (kind.hasFixedTile ?? false) === first.cells.some(isFixed);
  if (KINDS.some(isAlike)) kinds.selectedIndex = KINDS.findIndex(isAlike);
  if ([...goals.options].some(({ value }) => value === goal)) goals.value = goal;
  offerLevels();
}

export const chosenMetric = (): string => metrics.value;
export const isCountedAsChosen = ({ isMulti }: Match): boolean => isMulti === (metrics.value === "multi");

export function showMetric(metric: string): void {
  metrics.value = metric === "multi" ? metric : "";
}

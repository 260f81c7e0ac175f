// Turns clicks, swipes and keys into moves.

import { focusCell } from "./board-view.js";
import { byId } from "./dom.js";
import {
  blankOf,
  type Direction,
  DIRECTIONS,
  type Move,
  neighbour,
  type Position,
  shiftAt,
  slidesFrom,
} from "./puzzle.js";
import { type Message, onStuckTile } from "./words.js";

/** Its steps on the board that it finds, once earlier gestures have been made, or why it has none. */
export type Gesture = (position: Position) => Move[] | Message;

/** A pointer that goes this far has swiped. */
const SWIPE_PIXELS = 14;
const KEYS: Record<string, Direction> = { ArrowLeft: "l", ArrowRight: "r", ArrowUp: "u", ArrowDown: "d" };

function dataOf(event: Event, name: "cell" | "move"): string | undefined {
  return (event.target as Element).closest<HTMLElement>(`[data-${name}]`)?.dataset[name];
}

/** A tile in line with the blank takes those before it along. No other tile ever moves in its place. */
function swipeMoves(position: Position, cell: number, direction: Direction): Move[] | Message {
  if (position.puzzle === "shift") return [shiftAt(position, cell, direction)];
  const [slides, move] = [slidesFrom(position, cell), DIRECTIONS[direction].opposite];
  if (slides[0] === move) return slides;
  return cell === blankOf(position) ? [] : onStuckTile(position, cell, direction);
}

export function listenToBoard(current: () => Position | undefined, play: (gesture: Gesture) => void): void {
  let press: { cell: number; x: number; y: number; hasSwiped: boolean } | undefined;

  byId("board").addEventListener("pointerdown", (event) => {
    const cell = dataOf(event, "cell");
    const isPress = cell !== undefined && event.isPrimary && event.button === 0;
    press = isPress ? { cell: Number(cell), x: event.clientX, y: event.clientY, hasSwiped: false } : undefined;
  });

  addEventListener("pointermove", (event) => {
    if (!press || press.hasSwiped || !event.isPrimary) return;
    const [across, down] = [event.clientX - press.x, event.clientY - press.y];
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    press.hasSwiped = true;
    const direction = Math.abs(across) > Math.abs(down) ? (across < 0 ? "l" : "r") : down < 0 ? "u" : "d";
    const { cell } = press;
    play((position) => swipeMoves(position, cell, direction));
  });

  // Otherwise Chromium takes a quick swipe for a fling, and spends the next tap on stopping it.
  byId("board").addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });

  // The click that ends a swipe comes first.
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => {
      const ended = press;
      setTimeout(() => (press = press === ended ? undefined : press));
    });
  }

  byId("frame").addEventListener("click", (event) => {
    const [position, cell, move] = [current(), dataOf(event, "cell"), dataOf(event, "move")];
    if (move !== undefined) return play(() => [move]);
    if (!position || cell === undefined || press?.hasSwiped) return;
    if (position.puzzle === "shift") return focusCell(Number(cell));
    byId("board").focus({ preventScroll: true });
    play((found) => slidesFrom(found, Number(cell)));
  });

  addEventListener("keydown", (event) => {
    const [position, direction] = [current(), KEYS[event.key]];
    const isForBrowser = event.altKey || event.ctrlKey || event.metaKey;
    const isForField = (event.target as Element).matches("input, select, textarea");
    if (!position || !direction || isForBrowser || isForField) return;
    event.preventDefault();
    const cell = dataOf(event, "cell");
    if (position.puzzle === "slide") return play(() => [DIRECTIONS[direction].opposite]);
    if (cell === undefined) return focusCell(0);
    if (event.shiftKey) play(() => [shiftAt(position, Number(cell), direction)]);
    else focusCell(neighbour(position, Number(cell), direction) ?? Number(cell));
  });
}

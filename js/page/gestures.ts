// Turns clicks, swipes and keys into the game's pushes.

import type { Push } from "tilebase";

import { chosenCell, focusCell } from "./board-view.js";
import { byId } from "./dom.js";
import { type Direction, DIRECTIONS, neighbour, type Position, pushAt } from "./position.js";
import { type Message, onStuckTile } from "./words.js";

/** Gives its push on the board that it finds, once earlier gestures have been made, or any reason why it has none. */
export type Gesture = (position: Position) => Push | Message | undefined;

/** A pointer that is down on a tile. */
interface Press {
  cell: number;
  x: number;
  y: number;
  /** Once it has swiped: the way that it set out, and the cells that its line has gone that way. */
  drag?: { direction: Direction; cells: number };
}

/** A pointer that goes this far has swiped. */
const SWIPE_PIXELS = 14;
const KEYS: Record<string, Direction> = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };

function dataOf(event: Event, name: "cell" | "line" | "way"): string | undefined {
  return (event.target as Element).closest<HTMLElement>(`[data-${name}]`)?.dataset[name];
}

/** Takes this cell's tile that way, with those in front of it. No other tile ever moves in its place. */
const swipe =
  (cell: number, direction: Direction): Gesture =>
  (position) =>
    pushAt(position, cell, direction) ?? onStuckTile(position, cell, direction);

/** `play` is told whether a gesture is more of the one before. */
export function listenToBoard(
  current: () => Position | undefined,
  play: (gesture: Gesture, goesOn?: boolean) => void,
): void {
  let press: Press | undefined;

  byId("board").addEventListener("pointerdown", (event) => {
    const cell = dataOf(event, "cell");
    const isPress = cell !== undefined && event.isPrimary && event.button === 0;
    press = isPress ? { cell: Number(cell), x: event.clientX, y: event.clientY } : undefined;
  });

  addEventListener("pointermove", (event) => {
    const position = current();
    if (!press || !position || !event.isPrimary || event.buttons === 0) return;
    const [across, down] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.drag) {
      if (Math.hypot(across, down) < SWIPE_PIXELS) return;
      const direction = Math.abs(across) > Math.abs(down) ? (across < 0 ? "left" : "right") : down < 0 ? "up" : "down";
      press.drag = { direction, cells: 1 };
      play(swipe(press.cell, direction));
    }
    if (position.puzzle === "slide") return;
    // A shift line follows the pointer. It turns back only for a whole cell, so that a shaky hand adds no moves.
    const { drag, cell } = press;
    const { x, y, opposite } = DIRECTIONS[drag.direction];
    const gone = ((across * x + down * y) * position.width) / byId("board").clientWidth;
    for (; gone > drag.cells + (drag.cells < 0 ? 1 : 0.5); drag.cells++) play(swipe(cell, drag.direction), true);
    for (; gone < drag.cells - (drag.cells > 0 ? 1 : 0.5); drag.cells--) play(swipe(cell, opposite), true);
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
    const [position, cell, line] = [current(), dataOf(event, "cell"), dataOf(event, "line")];
    if (line !== undefined) return play(swipe(Number(line), dataOf(event, "way") as Direction));
    if (!position || cell === undefined || press?.drag) return;
    if (position.puzzle === "shift") return focusCell(Number(cell));
    byId("board").focus({ preventScroll: true });
    play(({ pushes }) => pushes.find(({ cells }) => cells.at(-1) === Number(cell)));
  });

  addEventListener("keydown", (event) => {
    const [position, direction] = [current(), KEYS[event.key]];
    const isForBrowser = event.altKey || event.ctrlKey || event.metaKey;
    const isForField = (event.target as Element).matches("input, select, textarea");
    if (!position || !direction || isForBrowser || isForField) return;
    event.preventDefault();
    if (position.puzzle === "slide") {
      return play(({ pushes }) => pushes.find((push) => push.direction === direction && push.cells.length === 1));
    }
    const cell = chosenCell();
    if (cell === undefined) return focusCell(0);
    focusCell(event.shiftKey ? cell : (neighbour(position, cell, direction) ?? cell));
    if (event.shiftKey) play(swipe(cell, direction));
  });
}

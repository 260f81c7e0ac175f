// Draws the board. Each cell keeps its element, so the reading order and the focus stay put while tiles glide in.

import type { Push } from "tilebase";

import { byId, make, setEnabled, setGrid } from "./dom.js";
import {
  blankOf,
  type Direction,
  DIRECTIONS,
  isColoured,
  isFixed,
  isWall,
  labelOf,
  neighbour,
  type Position,
  pushAt,
  pushOf,
} from "./position.js";
import type { Step } from "./steps.js";
import { cellName, COLOURS, shiftName } from "./words.js";

const GLIDE: KeyframeAnimationOptions = { duration: 150, easing: "ease-out" };

const [frame, board, picture] = [byId("frame"), byId("board"), byId("goal-picture")];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const tiles = (): HTMLElement[] => [...board.querySelectorAll<HTMLElement>("[data-cell]")];
const arrows = (): HTMLElement[] => [...frame.querySelectorAll<HTMLElement>("[data-line]")];

/** On a shift board, the cell that the keyboard has chosen. It stays chosen while the focus is elsewhere. */
let chosen: number | undefined;
export const chosenCell = (): number | undefined => chosen;

function makeFace(tile: string): HTMLElement {
  if (!isColoured(tile)) return make("span", "face", tile);
  const face = make("span", "face colours");
  face.append(...[...tile.slice(0, 4)].map((colour) => make("span", `triangle ${COLOURS[colour]}`)));
  if (isFixed(tile)) face.append(make("span", "lock"));
  return face;
}

/** An arrow at one end of each line. Its `line` is a cell of that line. */
function makeArrows(position: Position, way: Direction): HTMLElement[] {
  const { arrow, x } = DIRECTIONS[way];
  const lines = x === 0 ? position.width : position.height;
  return Array.from({ length: lines }, (_, place) => {
    const cell = x === 0 ? place : place * position.width;
    const button = make("button", "arrow", arrow);
    Object.assign(button.dataset, { line: cell, way });
    button.ariaLabel = shiftName(position, cell, way);
    button.style.setProperty("--place", String((place + 0.5) / lines));
    setEnabled(button, pushAt(position, cell, way) !== undefined);
    return button;
  });
}

/** For a new game. */
export function layOut(position: Position): void {
  const isShift = position.puzzle === "shift";
  setGrid(frame, position);
  frame.classList.toggle("shift", isShift);
  board.ariaLabel = `${isShift ? "Shift" : "Sliding"} board, ${position.width} by ${position.height}`;
  // A shift board's one stop for Tab is its chosen tile.
  board.tabIndex = isShift ? -1 : 0;
  const makeTile = (cell: number): HTMLElement => {
    const tile = make("button", "tile");
    tile.dataset.cell = String(cell);
    tile.tabIndex = isShift && cell === 0 ? 0 : -1;
    if (isShift) tile.addEventListener("focus", () => choose(cell));
    return tile;
  };
  const kept = isShift && tiles().length === position.cells.length ? chosen : undefined;
  board.replaceChildren(...[...position.cells.keys()].map(makeTile));
  arrows().forEach((arrow) => arrow.remove());
  if (isShift) frame.append(...Object.keys(DIRECTIONS).flatMap((way) => makeArrows(position, way as Direction)));
  chosen = undefined;
  if (kept !== undefined) choose(kept);
}

/** `hint` is the steps of a move to point out. */
export function draw(position: Position, goal: Position | undefined, hint: readonly Step[] = []): void {
  const blank = blankOf(position);
  const push = pushOf(position, hint);
  // Of several tiles that slide, the one behind takes the others along.
  const hinted = position.puzzle === "slide" ? push : undefined;
  tiles().forEach((element, cell) => {
    const tile = position.cells[cell]!;
    if (element.dataset.tile !== tile) {
      element.dataset.tile = tile;
      element.ariaLabel = cellName(position, cell);
      element.querySelector(":scope > .face")?.remove();
      if (cell !== blank && !isWall(position, cell)) element.append(makeFace(labelOf(position, tile)));
    }
    element.classList.toggle("blank", cell === blank);
    element.classList.toggle("wall", isWall(position, cell));
    element.classList.toggle("home", goal?.cells[cell] === tile);
    element.classList.toggle("hinted", hinted?.cells.at(-1) === cell);
    element.dataset.arrow = hinted ? DIRECTIONS[hinted.direction].arrow : "";
  });
  for (const arrow of arrows()) {
    const { line, way } = arrow.dataset;
    arrow.classList.toggle(
      "suggested",
      push !== undefined && push.direction === way && push.cells.includes(Number(line)),
    );
  }
}

export function drawGoal(goal: Position | undefined): void {
  picture.hidden = !goal;
  if (!goal) return;
  setGrid(picture, goal);
  const labels = goal.cells.map((tile, cell) => (cell === blankOf(goal) ? "" : labelOf(goal, tile)));
  const names = labels.map((label, cell) => (isWall(goal, cell) ? "wall" : label || "blank"));
  picture.ariaLabel = `Goal: ${names.join(", ")}`;
  picture.replaceChildren(...labels.map((label) => make("span", "", label)));
}

/** Brings the tiles of a push in from where they were. The position after it must be drawn at once. */
export function glide(from: Position, { cells, direction }: Omit<Push, "moves">): void {
  if (reducedMotion.matches) return;
  const [all, { x, y }] = [tiles(), DIRECTIONS[direction]];
  for (const cell of destinations(from, cells, direction)) {
    all[cell]!.animate({ translate: [`${-100 * x}% ${-100 * y}%`, "0 0"] }, GLIDE);
  }
  if (from.puzzle === "slide") return;
  // The tile that wraps round is seen to leave as well as to come back.
  const leaving = make("span", "tile leaving");
  leaving.style.translate = `${100 * x}% ${100 * y}%`;
  leaving.append(makeFace(from.cells[cells[0]!]!));
  all[cells[0]!]!.append(leaving);
  setTimeout(() => leaving.remove(), Number(GLIDE.duration) * 2);
}

/** As `glide`, for a push that has been taken back. `from` is the position that the push had led to. */
export function glideBack(from: Position, { cells, direction }: Push): void {
  const moved = from.puzzle === "slide" ? destinations(from, cells, direction) : cells;
  glide(from, { cells: moved.toReversed(), direction: DIRECTIONS[direction].opposite });
}

/** The cells that a push's tiles go to. One that goes over the edge comes back at the far end. */
function destinations(position: Position, cells: readonly number[], direction: Direction): number[] {
  return cells.map((cell) => neighbour(position, cell, direction) ?? cells.at(-1)!);
}

function choose(cell: number): void {
  chosen = cell;
  tiles().forEach((element, at) => {
    element.tabIndex = at === cell ? 0 : -1;
    element.classList.toggle("chosen", at === cell);
  });
}

export function focusCell(cell: number): void {
  choose(cell);
  tiles()[cell]?.focus();
}

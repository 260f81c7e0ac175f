// Draws the board. Each cell keeps its element, so the reading order and the focus stay put while tiles glide in.

import { byId, make, setEnabled, setGrid } from "./dom.js";
import {
  blankOf,
  DIRECTIONS,
  directionOf,
  isColoured,
  isFixed,
  type Move,
  type Position,
  type Rotation,
  rotationOf,
  shiftMoves,
} from "./puzzle.js";
import { cellName, COLOURS, moveName } from "./words.js";

const GLIDE: KeyframeAnimationOptions = { duration: 150, easing: "ease-out" };
/** With a longer side, the goal's picture is too small to read. */
const LONGEST_PICTURED = 5;

const [frame, board, picture] = [byId("frame"), byId("board"), byId("goal-picture")];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const tiles = (): HTMLElement[] => [...board.querySelectorAll<HTMLElement>("[data-cell]")];
const arrows = (): HTMLElement[] => [...frame.querySelectorAll<HTMLElement>("[data-move]")];

function makeFace(tile: string): HTMLElement {
  if (!isColoured(tile)) return make("span", "face", tile);
  const face = make("span", "face colours");
  face.append(...[...tile.slice(0, 4)].map((colour) => make("span", `triangle ${COLOURS[colour]}`)));
  if (isFixed(tile)) face.append(make("span", "lock"));
  return face;
}

function makeArrow(position: Position, move: Move): HTMLElement {
  const { arrow, x } = DIRECTIONS[directionOf(move)];
  const button = make("button", "arrow", arrow);
  Object.assign(button.dataset, { move, way: directionOf(move) });
  button.ariaLabel = moveName(position, move);
  button.style.setProperty(
    "--place",
    String((Number(move.slice(1)) - 0.5) / (x === 0 ? position.width : position.height)),
  );
  setEnabled(button, rotationOf(position, move) !== undefined);
  return button;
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
    return tile;
  };
  board.replaceChildren(...[...position.cells.keys()].map(makeTile));
  arrows().forEach((arrow) => arrow.remove());
  if (isShift) frame.append(...shiftMoves(position).map((move) => makeArrow(position, move)));
}

export function draw(position: Position, goal: Position | undefined, hint: Move | undefined): void {
  const blank = blankOf(position);
  const hinted = hint !== undefined && blank >= 0 ? rotationOf(position, hint) : undefined;
  tiles().forEach((element, cell) => {
    const tile = position.cells[cell]!;
    if (element.dataset.tile !== tile) {
      element.dataset.tile = tile;
      element.ariaLabel = cellName(position, cell);
      element.querySelector(":scope > .face")?.remove();
      if (cell !== blank) element.append(makeFace(tile));
    }
    element.classList.toggle("blank", cell === blank);
    element.classList.toggle("home", goal?.cells[cell] === tile);
    element.classList.toggle("hinted", hinted?.cells[1] === cell);
    element.dataset.arrow = hinted ? DIRECTIONS[hinted.direction].arrow : "";
  });
  arrows().forEach((arrow) => arrow.classList.toggle("suggested", arrow.dataset.move === hint));
}

export function drawGoal(goal: Position | undefined): void {
  picture.hidden = !goal || Math.max(goal.width, goal.height) > LONGEST_PICTURED;
  if (!goal) return;
  setGrid(picture, goal);
  const labels = goal.cells.map((tile, cell) => (cell === blankOf(goal) ? "" : tile));
  picture.ariaLabel = `Goal: ${labels.map((label) => label || "blank").join(", ")}`;
  picture.replaceChildren(...labels.map((label) => make("span", "", label)));
}

/** Brings the tiles of a move in from where they were. The position after it must be drawn at once. */
export function glide(from: Position, { cells, direction }: Rotation): void {
  if (reducedMotion.matches) return;
  const [all, { x, y }] = [tiles(), DIRECTIONS[direction]];
  const moved = cells.map((cell) => all[cell]!);
  for (const element of moved) {
    element.animate({ translate: [`${-100 * x}% ${-100 * y}%`, "0 0"] }, GLIDE);
  }
  if (from.puzzle === "slide") return;
  // The tile that wraps round is seen to leave as well as to come back.
  const leaving = make("span", "tile leaving");
  leaving.style.translate = `${100 * x}% ${100 * y}%`;
  leaving.append(makeFace(from.cells[cells[0]!]!));
  moved[0]!.append(leaving);
  setTimeout(() => leaving.remove(), Number(GLIDE.duration) * 2);
}

export function focusCell(chosen: number): void {
  tiles().forEach((element, cell) => (element.tabIndex = cell === chosen ? 0 : -1));
  tiles()[chosen]?.focus();
}

// Draws the board. Each cell keeps its element, so the reading order and the focus stay put while tiles glide in.

import { byId, make, setEnabled, setGrid } from "./dom.js";
import {
  after,
  afterAll,
  blankOf,
  DIRECTIONS,
  directionOf,
  isColoured,
  isFixed,
  labelOf,
  type Move,
  type Position,
  rotationOf,
  shiftMoves,
} from "./puzzle.js";
import { cellName, COLOURS, moveName } from "./words.js";

const GLIDE: KeyframeAnimationOptions = { duration: 150, easing: "ease-out" };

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
  button.ariaLabel = moveName(position, [move]);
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

export function draw(position: Position, goal: Position | undefined, hint: readonly Move[] = []): void {
  const blank = blankOf(position);
  // Of several tiles, the farthest takes the others along.
  const hinted = hint[0] && blank >= 0 ? rotationOf(afterAll(position, hint.slice(1)), hint[0]) : undefined;
  tiles().forEach((element, cell) => {
    const tile = position.cells[cell]!;
    if (element.dataset.tile !== tile) {
      element.dataset.tile = tile;
      element.ariaLabel = cellName(position, cell);
      element.querySelector(":scope > .face")?.remove();
      if (cell !== blank) element.append(makeFace(labelOf(position, tile)));
    }
    element.classList.toggle("blank", cell === blank);
    element.classList.toggle("home", goal?.cells[cell] === tile);
    element.classList.toggle("hinted", hinted?.cells[1] === cell);
    element.dataset.arrow = hinted ? DIRECTIONS[hinted.direction].arrow : "";
  });
  arrows().forEach((arrow) => arrow.classList.toggle("suggested", arrow.dataset.move === hint[0]));
}

export function drawGoal(goal: Position | undefined): void {
  picture.hidden = !goal;
  if (!goal) return;
  setGrid(picture, goal);
  const labels = goal.cells.map((tile, cell) => (cell === blankOf(goal) ? "" : labelOf(goal, tile)));
  picture.ariaLabel = `Goal: ${labels.map((label) => label || "blank").join(", ")}`;
  picture.replaceChildren(...labels.map((label) => make("span", "", label)));
}

/** Brings the tiles of some steps in from where they were. The position after them must be drawn at once. */
export function glide(from: Position, steps: readonly Move[]): void {
  if (reducedMotion.matches) return;
  // A line is shown making only the last of its steps.
  const shown = from.puzzle === "slide" ? steps : steps.slice(-1);
  let position = afterAll(from, steps.slice(0, steps.length - shown.length));
  for (const step of shown) {
    glideStep(position, step);
    position = after(position, step) ?? position;
  }
}

function glideStep(from: Position, step: Move): void {
  const { cells, direction } = rotationOf(from, step)!;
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

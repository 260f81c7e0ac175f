// How the page counts and judges moves, and shows a finished solve's detours.

import { expect } from "@playwright/test";

import { button, drag, expectMessage, expectScores, FAR, open, press, test, tile, watchText } from "./playing.js";

/** 144 moves that solve the far board, which is fewer than a game finds at once. */
const FAR_ROUTE =
  "luuuulllddddrrruuuulllddddrrruuuulllddddrrruuuulllddddrrruuuurdddluuurdd" +
  "luurdlulllddddrrrurdluurdluruldllurrdldluurrullldrrddluurdruulllddddrrrr";

test("a multi-tile move may be made a step at a time", async ({ page }) => {
  await open(page, { board: "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15", metric: "multi" });
  for (const [moved, message] of [
    [13, "✓ That was a best move. Go on with it"],
    [14, "✓ That was a best move. Go on with it"],
    [15, "Solved in 1 move: the shortest possible"],
  ]) {
    await page.keyboard.press("ArrowLeft");
    await expect(tile(page, moved)).toHaveAccessibleName(`Tile ${moved}, row 4, column ${moved - 12}`);
    await expectScores(page, 1, 0);
    await expectMessage(page, message);
  }
});

/** A plain search for the fewest multi-tile moves that solve a 3×2 board, if more steps the `last` way are free. */
function fewestMoves(board, last) {
  const seen = new Set();
  for (let moves = 0, layer = [[board, last]]; ; moves++) {
    const later = [];
    for (const [cells, way] of layer) {
      if (cells === "123450") return moves;
      if (seen.has(cells + way)) continue;
      seen.add(cells + way);
      for (const step of "lrud") {
        const next = slid(cells, step);
        if (next) (step === way ? layer : later).push([next, step]);
      }
    }
    layer = later;
  }
}

function slid(cells, step) {
  const blank = cells.indexOf("0");
  const moved = cells[blank + { l: -1, r: 1, u: -3, d: 3 }[step]];
  const leavesRow = (step === "l" && blank % 3 === 0) || (step === "r" && blank % 3 === 2);
  return moved && !leavesRow
    ? cells.replace(new RegExp(`[0${moved}]`, "g"), (cell) => (cell === "0" ? moved : "0"))
    : undefined;
}

test("the moves left and each verdict allow for the move under way, as a plain search does", async ({ page }) => {
  await open(page, { board: "450/123", metric: "multi" });
  let [board, last, made] = ["450123", "", 0];
  for (const step of "lldrrulrdllurdlurrdlul") {
    const before = made + fewestMoves(board, last);
    [board, made, last] = [slid(board, step), made + Number(step !== last), step];
    await page.keyboard.press({ l: "ArrowRight", r: "ArrowLeft", u: "ArrowDown", d: "ArrowUp" }[step]);
    await expect(page.locator("#board")).toHaveText(board.replace("0", ""));
    const left = fewestMoves(board, last);
    await expectScores(page, made, left);
    await expectMessage(page, made + left === before ? "✓" : "✗");
  }
  await press(button(page, "Solve"));
  await expectMessage(page, `Solved in ${made + fewestMoves(board, last)} moves`);
});

test("a shift line that sets out the long way round is still a best move, and the hint ends it", async ({ page }) => {
  await open(page, { board: "2 3 4 5 1/6 7 8 9 10", puzzle: "shift", metric: "multi" });
  await press(button(page, "Shift row 1 left"));
  await expectScores(page, 1, 0);
  await expectMessage(page, "✓");
  await press(button(page, "Step"));
  await expectMessage(page, "Solved in 1 move: the shortest possible");
});

test("a row that is dragged three cells goes three, as one gesture", async ({ page }) => {
  await open(page, { board: "4 5 6 7 1 2 3/8 9 10 11 12 13 14", puzzle: "shift" });
  await drag(tile(page, 4), 3 * (await tile(page, 4).boundingBox()).width, 0);
  await expectMessage(page, "Solved in 3 moves: the shortest possible");
  await press(button(page, "Undo"));
  await expectScores(page, 0, 3);
});

test("the finish points to the detours, and each is played on the board both ways", async ({ page }) => {
  await open(page, { board: "2 3 1/4 5 6/7 8 9", puzzle: "shift", moves: "L1 L1" });
  await expectMessage(page, "You made a detour");
  await expect(button(page, "Show on the board")).toBeInViewport({ ratio: 1 });
  const [boards, address] = [await watchText(page, "#board"), page.url()];
  await page.emulateMedia({ reducedMotion: "reduce" });
  await press(button(page, "Show on the board"));
  await expectMessage(page, "Moves 1 to 2. Your way: row 1 left, row 1 left. Shorter way: row 1 right.");
  const topRows = async () => (await boards()).map((board) => board.slice(0, 3));
  await expect.poll(topRows).toEqual(["231", "312", "123", "231", "123"]);
  await press(button(page, "Close"));
  await expectScores(page, 2, 0);
  await press(button(page, "Show on the board"));
  await expectMessage(page, "Your way");
  // A drag only ends the tour, however far it goes.
  await drag(tile(page, 4), 2 * (await tile(page, 4).boundingBox()).width, 0);
  await expectScores(page, 2, 0);
  expect(page.url()).toBe(address);
});

test("a detour chosen from the list comes into sight, and a key only ends its tour", async ({ page }) => {
  await open(page, { board: "413/726/058", moves: "urlurddr" });
  await press(button(page, "Moves 2 to 3 could be left out"));
  await expectMessage(page, "Moves 2 to 3. Your way: tile 2 left, tile 2 right. Shorter way: no moves at all.");
  await expect(page.locator("#board")).toHaveText("41326758");
  for (const id of ["#board", "#message", "#tour"]) await expect(page.locator(id)).toBeInViewport({ ratio: 1 });
  await press(button(page, "Yours"));
  await expect(page.locator("#message")).toHaveText("Moves 2 to 3. Your way: tile 2 left, tile 2 right.");
  await page.keyboard.press("ArrowDown");
  await expectScores(page, 8, 0);
  await expect(page.locator("#board")).toHaveText("12345678");
});

test("the bounds allow for the detours, at the finish and after Restart", async ({ page }) => {
  await open(page, { board: FAR, moves: `ud${FAR_ROUTE}` });
  await expectMessage(page, /^Solved in 146 moves. The shortest takes \d+ to 144. You made a detour/);
  const lefts = await watchText(page, "#left");
  await press(button(page, "Restart"));
  await expect(page.locator("#made")).toHaveText("0");
  expect((await lefts())[0]).toMatch(/–144$/);
});

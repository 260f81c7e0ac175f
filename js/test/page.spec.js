// The page, as a player uses it. Every test runs at both widths.

import { expect } from "@playwright/test";

import {
  button,
  COLOURS,
  drag,
  expectMessage,
  expectScores,
  FAR,
  HARD,
  LOCKED,
  open,
  press,
  shuffle,
  test,
  tile,
  type,
} from "./playing.js";

test("a sliding board is played by pointer, swipe and key, and the end compares the counts", async ({ page }) => {
  await open(page, { board: "413/726/058" });
  await expectScores(page, 0, 6);
  await press(tile(page, 3));
  await press(tile(page, 5));
  await expectScores(page, 1, 7);
  await expectMessage(page, "not a best move");
  await page.keyboard.press("ArrowRight");
  await expectScores(page, 2, 6);
  await expectMessage(page, "was a best move");
  await press(tile(page, 4));
  await expectScores(page, 4, 4);
  await drag(tile(page, 1), -30, 0);
  await expectScores(page, 5, 3);
  for (const key of ["ArrowDown", "ArrowUp", "ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
  await expectScores(page, 8, 0);
  await expectMessage(page, "Solved in 8 moves. The shortest takes 6");
});

test("a colour board is played by arrow, drag and key, and a fixed tile locks its lines", async ({ page }) => {
  await open(page, { board: LOCKED });
  await expectScores(page, 0, 2);
  const cell = (row, column) => page.getByRole("button", { name: new RegExp(`row ${row}, column ${column}$`) });
  await expect(cell(1, 2)).toHaveAccessibleName(/^Fixed tile, top red/);
  await expect(button(page, "Shift row 1 left")).toBeDisabled();
  await drag(cell(3, 2), 0, -30);
  await drag(cell(3, 2), -30, 0);
  await expectScores(page, 1, 1);
  await press(button(page, "Shift column 1 up"));
  await expectScores(page, 2, 1);
  await press(cell(2, 2));
  await page.keyboard.press("ArrowLeft");
  await expect(cell(2, 1)).toBeFocused();
  await page.keyboard.press("Shift+ArrowRight");
  await expectMessage(page, "Solved in 3 moves. The shortest takes 2");
});

test("hints, undo, stepping, playing and pausing follow a shortest solution", async ({ page }) => {
  await open(page, { board: "867254301" });
  await press(button(page, "Hint"));
  await expectMessage(page, "Hint: Slide 1 left");
  await expect(tile(page, 1)).toHaveClass(/hinted/);
  await page.keyboard.press("ArrowUp");
  await expect(tile(page, 1)).toHaveClass(/hinted/);
  await press(button(page, "Step"));
  await expectScores(page, 1, 30);
  await expect(page.locator("#spoken")).toHaveText("Move 1: Slide 1 left. Left: 30.");
  await press(button(page, "Undo"));
  await expectScores(page, 0, 31);
  await press(button(page, "Solve"));
  await expect(page.locator("#made")).toHaveText(/^([3-9]|\d\d)$/);
  await press(button(page, "Pause"));
  const made = Number(await page.locator("#made").textContent());
  await page.waitForTimeout(900);
  await expectScores(page, made, 31 - made);
  await press(button(page, "Restart"));
  await expectScores(page, 0, 31);

  await open(page, { board: COLOURS });
  await expectScores(page, 0, 3);
  await press(button(page, "Solve"));
  await expectMessage(page, "Solved in 3 moves: the shortest possible");
  await expect(button(page, "Solve")).toBeDisabled();
});

test("a shuffle is as far away as its level says", async ({ page }) => {
  await page.goto("/");
  await expectScores(page, 0, 16);
  await page.locator("#shuffle-goal").selectOption("snail");
  for (const [kind, level, cells, distance] of [
    ["Sliding, 3×3", "Hard", 9, 24],
    ["Sliding, 4×4", "Hard", 16, 40],
    ["Sliding, 10×10", "Medium", 100, 25],
    ["Shift, 3×3", "Hard", 9, 6],
    ["Shift, 5×5", "Hard", 25, 9],
    ["Colour shift", "Hard", 9, 5],
    ["Colour shift, with a fixed tile", "Medium", 9, 4],
  ]) {
    await shuffle(page, kind, level);
    await expectScores(page, 0, distance);
    await expect(page.locator("[data-cell]")).toHaveCount(cells);
    expect(page.url().includes("goal=snail")).toBe(kind.startsWith("Sliding"));
  }
  await expect(page.getByRole("button", { name: /^Fixed tile/ })).toHaveCount(1);
});

test("a far board shows both bounds, and stepping shortens its route", async ({ page }) => {
  await open(page, { board: FAR });
  await expectScores(page, 0, /^\d+–\d+$/);
  const upper = async () => Number((await page.locator("#left").textContent()).split("–")[1]);
  const before = await upper();
  for (let step = 1; step <= 3; step++) {
    await press(button(page, "Step"));
    await expect(page.locator("#made")).toHaveText(String(step));
  }
  expect(await upper()).toBeLessThanOrEqual(before - 3);
  await expect(page.locator("#route-note")).toContainText("not proven shortest");
});

test("typed boards are read as the command reads them, and bad ones explained", async ({ page }) => {
  await open(page, { board: "123456708" });
  for (const [board, goal, left] of [
    ["| 2 | 3 | 4 |\n|---|---|---|\n| 1 | 5 |   |\n| 7 | 6 | 8 |", "", 19],
    ["Week one\n3\n1 3 4\n8 0 2\n7 6 5", "snail", 4],
    ["[[1, 2, 3], [null, 4, 5]]", "", 2],
    ["413/726/058", "1 2 3/? ? ?/? ? ?", 4],
    ["CAT/DOG/_HE", "CAT/DOG/HE_", 2],
    ["1 3 4 8 0 2 7 6 5", "", "none"],
  ]) {
    await type(page, board, goal);
    await expectScores(page, 0, left);
  }
  await expectMessage(page, "Unsolvable for this goal; it is solvable with the goal “snail”");
  await type(page, "1 2 3 4 4 6 7 8 0");
  await expect(page.getByRole("alert")).toHaveText("Tile 4 appears twice and tile 5 is missing.");
  await expect(tile(page, 8)).toHaveAccessibleName("Tile 8, row 2, column 1");
});

test("the goal is read with the board's own blank, and shown as its tiles are", async ({ page }) => {
  for (const [parts, left, picture] of [
    [{ board: "412/593", goal: "123459", blank: "9" }, 5, "Goal: 1, 2, 3, 4, 5, blank"],
    [{ board: "ABXCDE", goal: "ABCDEX", blank: "X", size: "3x2" }, 13, "Goal: A, B, C, D, E, blank"],
    [{ board: "123456708", goal: "LAST" }, 1, "Goal: 1, 2, 3, 4, 5, 6, 7, 8, blank"],
    [{ board: "413/726/058", goal: "123/???/???" }, 4, "Goal: 1, 2, 3, ?, ?, ?, ?, ?, ?"],
  ]) {
    await open(page, parts);
    await expectScores(page, 0, left);
    await expect(page.getByRole("img", { name: picture, exact: true })).toBeVisible();
  }
  await type(page, "bad");
  await expect(page.getByRole("alert")).toHaveText(/^[^`]+$/);
});

test("a shift board of any shape fits, and a far one has a route", async ({ page }) => {
  await open(page, { puzzle: "shift", board: "2 1/3 4/5 6/7 8/9 10/11 12/13 14/15 16" });
  await expectScores(page, 0, 1);
  const [upper, lower] = await Promise.all([3, 4].map((row) => button(page, `Shift row ${row} left`).boundingBox()));
  expect(upper.height).toBeGreaterThan(24);
  expect(upper.y + upper.height).toBeLessThan(lower.y + 1);

  await open(page, { puzzle: "shift", board: "20 22 2 14 12/6 8 21 5 24/10 4 7 18 13/9 19 25 1 15/17 11 3 16 23" });
  await expectScores(page, 0, /^\d+–\d+$/);
  await press(button(page, "Hint"));
  await expectMessage(page, /Hint: Shift .*on the best route known/);
});

test("the solution can be copied", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, { board: "413/726/058" });
  await expectScores(page, 0, 6);
  await press(page.getByRole("heading", { name: "Solution" }));
  await press(button(page, "Copy solution"));
  await expect(page.locator("#copied")).toHaveText("Copied.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("uurddr");
});

test("a reload brings the game back, and text from the address stays text", async ({ page }) => {
  await open(page, { board: "281/043/765", goal: "snail" });
  await expectScores(page, 0, 9);
  await press(button(page, "Step"));
  await expectScores(page, 1, 8);
  await page.reload();
  await expectScores(page, 1, 8);
  await press(button(page, "Undo"));
  await expectScores(page, 0, 9);

  const markup = '<img src=x id=injected onerror="console.log(1)">';
  for (const parts of [
    { board: markup },
    { board: "123456708", goal: markup },
    { board: "123456708", moves: markup },
    { board: "123456708", moves: "rr" },
  ]) {
    await page.goto("about:blank");
    await open(page, parts);
    await expect(page.getByRole("alert")).not.toBeEmpty();
    await expect(page.getByLabel("Board, as rows")).toHaveValue(parts.board);
    await expect(page.locator("#injected")).toHaveCount(0);
    await expectScores(page, 0, 16);
  }
});

test("a long search shows progress, leaves the board playable, and can be cancelled", async ({ page }) => {
  await open(page, { board: HARD });
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expectScores(page, 0, /^\d+–\d+$/);
  await press(button(page, "Hint"));
  await expectMessage(page, "on the best route known");
  await press(tile(page, 12));
  await expect(page.locator("#made")).toHaveText("1");
  // The first spell of thought is left to end by itself.
  await page.waitForTimeout(1000);
  await press(button(page, "Cancel"));
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect.poll(() => page.workers().length).toBe(0);
  await press(button(page, "Hint"));
  await expect(page.getByRole("progressbar")).toBeVisible();
});

test("the lower bound rises while the search is still running", async ({ page }) => {
  await open(page, { board: HARD });
  await expectScores(page, 0, /^7\d–\d+$/);
  await expect(page.getByRole("progressbar")).toBeVisible();
});

test("an answer for an earlier board is never shown", async ({ page }) => {
  await page.addInitScript(() => {
    // The answer for the first board arrives, but only after the second has been asked for.
    const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
    const hold = (listener) => (event) =>
      event.data.result?.lower === 31 ? (window.release = () => listener(event)) : listener(event);
    Object.defineProperty(Worker.prototype, "onmessage", {
      set(listener) {
        set.call(this, hold(listener));
      },
    });
  });
  await page.goto("/#board=867254301");
  await page.waitForFunction(() => window.release);
  await type(page, "123456708");
  await expectScores(page, 0, 1);
  await page.evaluate(() => window.release());
  await expectScores(page, 0, 1);
  await expect(page.locator("#route")).toHaveText("r");
});

test("tiles glide unless motion is to be reduced", async ({ page }) => {
  await open(page, { board: "413/726/058" });
  await expectScores(page, 0, 6);
  const glidesAfterStep = () =>
    page.evaluate(async () => {
      document.getAnimations().forEach((animation) => animation.finish());
      document.getElementById("step").click();
      const made = document.getElementById("made");
      await new Promise((resolve) => new MutationObserver(resolve).observe(made, { childList: true }));
      return document.getAnimations().length > 0;
    });
  expect(await glidesAfterStep()).toBe(true);
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await glidesAfterStep()).toBe(false);
});

test("Tab reaches the board and the controls, and each has a name and shows its focus", async ({ page }) => {
  await open(page, { board: "413/726/058" });
  await expectScores(page, 0, 6);
  const reached = [];
  while (reached.at(-1) !== "Load board" && reached.length < 30) {
    await page.keyboard.press("Tab");
    const focused = page.locator(":focus");
    await expect(focused).toHaveCSS("outline-width", "3px");
    if (!(await focused.evaluate((element) => element.matches("summary"))))
      await expect(focused).toHaveAccessibleName(/\w/);
    reached.push(await focused.evaluate((element) => element.id || element.textContent));
  }
  expect(reached).toEqual(
    expect.arrayContaining(["board", "undo", "hint", "step", "play", "kind", "text", "Load board"]),
  );
});

test("multi-tile moves are counted, hinted and stepped whole", async ({ page }) => {
  await open(page, { board: "023/156/478" });
  await expectScores(page, 0, 4);
  await page.getByLabel("One move is").selectOption("multi");
  await expectScores(page, 0, 2);
  await press(button(page, "Hint"));
  await expectMessage(page, "Hint: Slide 4 up");
  await press(tile(page, 4));
  await expectScores(page, 1, 1);
  await page.reload();
  await expectScores(page, 1, 1);
  await press(button(page, "Step"));
  await expectMessage(page, "Solved in 2 moves: the shortest possible");

  await open(page, { board: "3 4 1 2/5 6 7 8", puzzle: "shift", metric: "multi" });
  await expectScores(page, 0, 1);
  await press(button(page, "Hint"));
  await expectMessage(page, "Hint: Shift row 1 left by 2");
});

test("a finished solve shows its detours, until the next move", async ({ page }) => {
  await open(page, { board: "2 3 1/4 5 6/7 8 9", puzzle: "shift", moves: "U2 D2 L1" });
  await expect(page.locator("#review")).toBeHidden();
  await press(button(page, "Shift row 1 left"));
  await expectMessage(page, "Solved in 4 moves. The shortest takes 1");
  await expect(page.getByRole("listitem")).toHaveText([
    "Moves 1 to 2 could be left out",
    "Moves 3 to 4 could be 1 move",
  ]);
  await press(button(page, "Undo"));
  await expect(page.locator("#review")).toBeHidden();
});

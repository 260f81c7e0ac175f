// What the page makes of a typed board: which puzzle it is, and what is wrong with it.

import { expect } from "@playwright/test";

import { button, expectMessage, expectScores, FAR, open, press, test, type } from "./playing.js";

const expectPuzzle = (page, name) => expect(page.locator("#puzzle-name")).toHaveText(`${name} puzzle`);

test.beforeEach(({ page }) => open(page, { board: "413/726/058" }));

test("a board that could be either puzzle is changed with one press, which is not kept for the next", async ({
  page,
}) => {
  await expectPuzzle(page, "Sliding");
  await expect(page.locator("#other-puzzle")).toBeHidden();
  await type(page, "2 3 4 1/5 6 7 8/9 10 11 12/13 14 15 16");
  await expectMessage(page, "Is this Loopover?");
  await expect(button(page, "Play as shift")).toBeInViewport({ ratio: 1 });
  await press(button(page, "Play as shift"));
  await expectPuzzle(page, "Shift");
  await expectScores(page, 0, 1);
  await expect(button(page, "Play as sliding")).toBeVisible();
  await type(page, "123456078");
  await expectScores(page, 0, 2);
  await expectPuzzle(page, "Sliding");
  await expect(button(page, "Play as shift")).toBeVisible();
  for (const label of ["Size", "Blank"]) await expect(page.getByLabel(label, { exact: true })).toBeVisible();
});

test("a board that can only be a shift one is taken for that, and a mistyped sliding one is not", async ({ page }) => {
  await type(page, "BCA/DEF/GHI");
  await expectScores(page, 0, 1);
  await expectPuzzle(page, "Shift");
  await expect(page.locator("#other-puzzle")).toBeHidden();
  await type(page, "RGBRGBRGB", "RRRGGGBBB");
  await expectScores(page, 0, 4);
  await type(page, "1 2 3/4 4 6/7 8 0", "1 2 3/? ? ?/? ? ?");
  await expect(page.getByRole("alert")).toContainText("4 appears twice");
});

test("an error marks the box that it is in, and a goal's repeated tile is named", async ({ page }) => {
  for (const [board, goal, size, box, problem] of [
    ["123456708", "sideways", "", "own-goal", "The goal is not"],
    ["123456708", "1 2 3/4 4 6/7 8 0", "", "own-goal", "The goal repeats tile 4"],
    ["123456708", "123/456/770", "", "own-goal", "The goal repeats tile 7"],
    ["123456708", "1 2/3 0", "", "own-goal", "the goal is 2x2"],
    ["123456700", "snail", "", "text", "blank"],
    ["123456708", "", "big", "own-size", "is no size"],
  ]) {
    await page.getByLabel("Size").fill(size);
    await type(page, board, goal);
    await expect(page.getByRole("alert")).toContainText(problem);
    await expect(page.locator('[aria-invalid="true"]')).toHaveId(box);
  }
});

test("a goal may be typed in the menu's own words", async ({ page }) => {
  for (const [board, goal, left] of [
    ["102345678", "blank first", 1],
    ["123456078", "Blank last", 2],
  ]) {
    await type(page, board, goal);
    await expectScores(page, 0, left);
  }
});

test("the boxes show all of a board and a goal", async ({ page }) => {
  for (const [label, text] of [
    ["Board, as rows", FAR.replaceAll("/", "\n")],
    ["Board, as rows", "1 2\n".repeat(9)],
    ["Goal: a name", "1 2 3\n8 0 4\n7 6 5"],
  ]) {
    await page.getByLabel(label).fill(text);
    expect(await page.getByLabel(label).evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  }
});

test("a board with walls is played round them, and one with several blanks is refused", async ({ page }) => {
  await type(page, "1 2 3/4 = 5/6 0 7");
  await expectScores(page, 0, 1);
  await expect(page.locator(".tile.wall")).toHaveAccessibleName("Wall, row 2, column 2");
  await press(page.locator(".tile.wall"));
  await expectScores(page, 0, 1);
  await press(page.getByRole("button", { name: "Tile 7, row 3" }));
  await expectMessage(page, "Solved in 1 move");
  for (const goal of ["", "1 2 3/4 5 6/7 0 0"]) {
    await type(page, "123456708");
    await expectScores(page, 0, 1);
    await type(page, "1 2 3/4 5 6/0 7 0", goal);
    await expect(page.getByRole("alert")).toContainText("plays only boards with one");
  }
});

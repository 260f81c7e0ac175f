// The page keeps the player's games and choices, whatever it is busy with.

import { expect } from "@playwright/test";

import {
  button,
  expectMessage,
  expectScores,
  holdSolver,
  open,
  press,
  test,
  tile,
  type,
  watchText,
} from "./playing.js";

const EARLIER = { board: "413/726/058", moves: "u" };
const addressOf = (page) => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));
const metricMenu = (page) => page.getByLabel("One move is");

async function openTwoGames(page) {
  await open(page, EARLIER);
  await type(page, "867254301");
  await expectScores(page, 0, 31);
}

async function expectEarlierGame(page) {
  await expectScores(page, 1, 5);
  expect(addressOf(page)).toEqual({ board: "4 1 3/7 2 6/0 5 8", moves: "u" });
}

for (const [what, act] of [
  ["Solve", (page) => press(button(page, "Solve"))],
  ["quick keys", (page) => page.keyboard.press("ArrowDown").then(() => page.keyboard.press("ArrowDown"))],
]) {
  test(`Back during ${what} leaves each step of the history its own game`, async ({ page }) => {
    await openTwoGames(page);
    const release = await holdSolver(page);
    await act(page);
    await page.goBack();
    await release();
    await expectEarlierGame(page);
    await page.goForward();
    await expectScores(page, 0, 31);
  });
}

test("while Back is being followed, nothing brings the later game into the earlier step", async ({ page }) => {
  await openTwoGames(page);
  const release = await holdSolver(page);
  await page.goBack();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(button(page, "Cancel")).toBeHidden();
  await page.keyboard.press("ArrowDown");
  await type(page, "no board");
  await release();
  await expect(page.getByRole("alert")).not.toBeEmpty();
  await expectEarlierGame(page);
});

test("a new game that the browser keeps out of the history does not take the last one's step", async ({ page }) => {
  await open(page, EARLIER);
  await page.evaluate(() => {
    history.pushState = () => {
      delete history.pushState;
      throw new DOMException("too often", "SecurityError");
    };
  });
  await type(page, "867254301");
  await press(button(page, "Step"));
  await expectScores(page, 1, 30);
  await page.goBack();
  await expectEarlierGame(page);
});

test("the choices for a shuffle outlast a change of metric, and a typed board", async ({ page }) => {
  await open(page, { board: "023/156/478" });
  await page.locator("#kind").selectOption("Sliding, 4×4");
  await page.locator("#shuffle-goal").selectOption("snail");
  await page.getByLabel("Difficulty").selectOption("Easy");
  await metricMenu(page).selectOption("multi");
  await expectScores(page, 0, 2);
  await type(page, "123456078");
  await expectScores(page, 0, 1);
  await press(button(page, "Shuffle"));
  await expect(page.locator("[data-cell]")).toHaveCount(16);
  expect(addressOf(page)).toMatchObject({ goal: "snail", metric: "multi" });
});

test("a metric chosen and a Step pressed while a board loads are for that board", async ({ page }) => {
  await open(page, EARLIER);
  const release = await holdSolver(page);
  await type(page, "023/156/478");
  await metricMenu(page).selectOption("multi");
  await press(button(page, "Step"));
  await release();
  await expectScores(page, 1, 1);
  expect(addressOf(page)).toEqual({ board: "0 2 3/1 5 6/4 7 8", metric: "multi", moves: "dd" });
  await page.goBack();
  await expectEarlierGame(page);
  await expect(metricMenu(page)).toHaveValue("");
});

test("a metric chosen while a bad board loads is for the game that stays", async ({ page }) => {
  await open(page, { board: "023/156/478" });
  const release = await holdSolver(page);
  await type(page, "no board");
  await metricMenu(page).selectOption("multi");
  await release();
  await expectScores(page, 0, 2);
});

test("the keyboard's chosen tile outlasts a hint", async ({ page }) => {
  await open(page, { board: "1 2 3/5 6 4/7 8 9", puzzle: "shift" });
  await press(tile(page, 6));
  await press(button(page, "Hint"));
  await expectMessage(page, "Hint: Shift row 2 right");
  await page.keyboard.press("Shift+ArrowRight");
  await expectMessage(page, "Solved in 1 move");
  await expect(tile(page, 5)).toBeFocused();
});

test("Restart keeps a proven distance, and can be undone", async ({ page }) => {
  await open(page, EARLIER);
  const atFirst = await watchText(page, "#left");
  // The third board of R. E. Korf (1985), whose distance takes some thought.
  await type(page, "14 7 8 2/13 11 10 4/9 12 5 0/3 6 1 15", "first");
  await expectScores(page, 0, 59);
  expect((await atFirst())[0]).toContain("–");
  await press(button(page, "Step"));
  await expectScores(page, 1, 58);
  const lefts = await watchText(page, "#left");
  await press(button(page, "Restart"));
  await expectScores(page, 0, 59);
  await press(button(page, "Undo"));
  await expectScores(page, 1, 58);
  expect(addressOf(page).moves).toHaveLength(1);
  await press(button(page, "Undo"));
  await expectScores(page, 0, 59);
  expect(await lefts()).toEqual(["59", "58", "59"]);
  await expect(button(page, "Undo")).toBeDisabled();
});

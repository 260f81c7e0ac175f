// The page when the network, the link or the screen is not as it should be, or the player is quick.

import { expect } from "@playwright/test";

import {
  BREAKS_DOWNLOADS,
  button,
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

/** Opens a hard board, and waits for a spell of thought that only a new worker can stop, and for that worker's script. */
async function openAndThink(page) {
  await page.addInitScript(() => {
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) => (window.spareScript = createObjectURL(blob));
    const { postMessage } = Worker.prototype;
    window.spells = 0;
    Worker.prototype.postMessage = function (message) {
      if (message.args?.includes("think")) window.spells += 1;
      postMessage.call(this, message);
    };
  });
  await open(page, { board: HARD });
  await expectScores(page, 0, /^7\d–\d+$/);
  // The first spell is short, and is left to end by itself.
  await page.waitForFunction(() => window.spareScript && window.spells > 1);
}

const expectSpareWorker = (page) =>
  expect.poll(() => page.workers().map((worker) => new URL(worker.url()).protocol)).toEqual(["blob:"]);

test("stopping a search with no network leaves the solver working", BREAKS_DOWNLOADS, async ({ page, context }) => {
  await openAndThink(page);
  await context.setOffline(true);
  await type(page, "413/726/058");
  await expectScores(page, 0, 6);
  await expectSpareWorker(page);
  await press(button(page, "Step"));
  await expectScores(page, 1, 5);
});

test("a server that never answers holds up no board", BREAKS_DOWNLOADS, async ({ page, context }) => {
  await openAndThink(page);
  const asked = [];
  await context.route("**/*", (route) => asked.push(route.request().url()));
  await type(page, "413/726/058");
  await expectScores(page, 0, 6);
  await expectSpareWorker(page);
  await type(page, FAR);
  await expectScores(page, 0, /^1\d\d–\d+$/);
  expect(asked.filter((url) => !url.endsWith(".svg"))).toEqual([]);
});

test("weights that never come are given up", BREAKS_DOWNLOADS, async ({ page, context }) => {
  await context.route("**/weights-*", () => {});
  await open(page, { board: HARD });
  await expectMessage(page, "The router's weights could not be loaded");
  await press(button(page, "Step"));
  await expect(page.locator("#made")).toHaveText("1");
});

test("missing weights cost only a longer route, and a plain sentence", BREAKS_DOWNLOADS, async ({ page, context }) => {
  await context.route("**/weights-*", (route) => route.abort());
  await open(page, { board: HARD });
  await expectMessage(page, "The router's weights could not be loaded");
  await expectScores(page, 0, /^7\d–\d+$/);
  await press(button(page, "Hint"));
  await expectMessage(page, "Hint: Slide");

  // The second board of R. E. Korf (1985), which is too far for a glance.
  await page.goto("about:blank");
  await open(page, { board: "13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6", goal: "first" });
  await expectScores(page, 0, 55);
  await expectMessage(page, "Put the tiles in order");
});

test("a failed download or a mangled link leaves the address alone", BREAKS_DOWNLOADS, async ({ page, baseURL }) => {
  const address = `${baseURL}/#board=413/726/058&moves=uu`;
  await page.route("**/*.wasm", (route) => route.abort(), { times: 1 });
  await page.goto(address);
  await expectMessage(page, "The solver could not be loaded");
  expect(page.url()).toBe(address);
  await page.reload();
  await expectScores(page, 2, 4);

  for (const mangled of [`${address}.`, `${address})`]) {
    if (mangled.endsWith(")")) await page.goto("about:blank");
    await page.goto(mangled);
    await expectMessage(page, "The address holds no game");
    expect(page.url()).toBe(mangled);
    await press(button(page, "Step"));
    await page.waitForURL((url) => url.href !== mangled);
    await page.goBack();
    expect(page.url()).toBe(mangled);
  }
});

test("each new game is a step in the history, and a reload keeps the difficulty", async ({ page }) => {
  await open(page, { board: "413/726/058" });
  await press(button(page, "Step"));
  await expectScores(page, 1, 5);
  await shuffle(page, "Sliding, 3×3", "Hard");
  await page.reload();
  await expectScores(page, 0, 24);
  await expect(page.getByLabel("Difficulty")).toHaveValue("Hard");
  await type(page, "123456708");
  await expectScores(page, 0, 1);
  await page.goBack();
  await expectScores(page, 0, 24);
  await page.goBack();
  await expectScores(page, 1, 5);
});

test("one gesture is judged and undone whole, also after a reload", async ({ page }) => {
  await open(page, { board: "082/453/176" });
  const left = await page.locator("#left").textContent();
  await press(tile(page, 2));
  await expectScores(page, 2, left);
  await expectMessage(page, "not a best move");
  await press(tile(page, 6));
  await expect(page.locator("#made")).toHaveText("4");
  await page.reload();
  await expect(page.locator("#made")).toHaveText("4");
  await press(button(page, "Undo"));
  await expectScores(page, 2, left);
  await press(button(page, "Undo"));
  await expectScores(page, 0, left);
});

test("a swipe moves no tile but its own, and tiles keep the player's numbers", async ({ page }) => {
  await open(page, { board: "0 1 2/3 x 5/6 4 7", blank: "x" });
  await drag(tile(page, 0), 30, 0);
  await expectMessage(page, "Tile 0 cannot go right.");
  await page.reload();
  await expectScores(page, 0, 2);
  await press(button(page, "Hint"));
  await expectMessage(page, "Hint: Slide 4 up");
  await expect(tile(page, 4)).toHaveText("4");
  await expect(page.locator("#goal-picture")).toHaveText("01234567");
});

test("the arrow keys play wherever the focus is, but in a field", async ({ page }) => {
  await open(page, { board: "413/726/058", moves: "u" });
  await press(button(page, "Restart"));
  await expectScores(page, 0, 6);
  await page.keyboard.press("ArrowDown");
  await expectScores(page, 1, 5);
  await press(page.getByRole("heading", { name: "Solution" }));
  await page.keyboard.press("ArrowDown");
  await expectScores(page, 2, 4);
  await page.getByLabel("Board, as rows").press("ArrowLeft");
  await press(button(page, "Step"));
  await expectScores(page, 3, 3);
});

test("presses of Step during the first search all count", async ({ page }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  await page.goto(`/#${new URLSearchParams({ board: HARD })}`);
  for (let presses = 0; presses < 3; presses++) await press(button(page, "Step"));
  release();
  await expect(page.locator("#made")).toHaveText("3");
  await button(page, "Step").evaluate((step) => [1, 2, 3].forEach(() => step.click()));
  await expect(page.locator("#made")).toHaveText("6");
});

test("the goal's box takes what the board's box takes", async ({ page }) => {
  await open(page, { board: "123456708" });
  for (const [board, goal, left] of [
    ["134/802/765", "1 2 3\n8 0 4\n7 6 5", 4],
    ["123/084/765", "| 1 | 2 | 3 |\n|---|---|---|\n| 8 |   | 4 |\n| 7 | 6 | 5 |", 1],
    ["134/802/765", "The goal\n3\n1\t2\t3\n8\t\t4\n7\t6\t5", 4],
    ["102/345", "1 2 ?\n? ? ?", 1],
  ]) {
    await type(page, board, goal);
    await expectScores(page, 0, left);
  }
});

test("a locked line and a guessed blank are explained under the board", async ({ page }) => {
  await open(page, { board: LOCKED });
  await drag(page.getByRole("button", { name: /row 3, column 2$/ }), 0, -30);
  await expectMessage(page, "A fixed tile locks column 2.");
  await type(page, "123456798");
  await expectMessage(page, "Took the largest number for the blank");
  await expect(page.locator("#message")).toBeInViewport();
});

test("the board and its buttons fit a small phone, either way up", async ({ page, viewport }) => {
  for (const [width, height] of [
    [740, 340],
    [375, 553],
  ]) {
    await page.setViewportSize({ width, height });
    for (const board of [FAR, LOCKED]) {
      await page.goto("about:blank");
      await open(page, { board });
      for (const id of ["#frame", "#left", "#message", "#play"])
        await expect(page.locator(id)).toBeInViewport({ ratio: 1 });
      expect((await page.locator("#board").boundingBox()).width).toBeGreaterThan(180);
    }
  }
  await page.setViewportSize(viewport);
});

// A smoke test of the built page in Firefox, by WebDriver. It needs `firefox` and `geckodriver` on the path.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { preview } from "vite";

const HARD = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const ARROW_DOWN = "\uE015";

const site = await preview({ preview: { port: 0 } });
const driver = spawn("geckodriver", ["--port=0", "--websocket-port=0"], { stdio: ["ignore", "pipe", "ignore"] });
process.on("exit", () => driver.kill());
const [greeting] = await once(driver.stdout, "data");
driver.stdout.resume();
let root = `http://${String(greeting).match(/127\.0\.0\.1:\d+/)}/session`;

async function call(method, path, body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(root + path, { method, headers, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, value?.message);
  return value;
}

const capabilities = { alwaysMatch: { "moz:firefoxOptions": { args: ["-headless"] } } };
root += `/${(await call("POST", "", { capabilities })).sessionId}`;
after(async () => {
  await call("DELETE", "");
  driver.kill();
  await site.close();
});

async function on(selector, method, action, body) {
  const element = await call("POST", "/element", { using: "css selector", value: selector });
  return call(method, `/element/${element[ELEMENT]}/${action}`, body);
}

const click = (selector) => on(selector, "POST", "click", {});
const open = (parts) => call("POST", "/url", { url: `${site.resolvedUrls.local[0]}#${new URLSearchParams(parts)}` });

async function expectText(selector, pattern) {
  for (let tries = 0; tries < 600 && !pattern.test(await on(selector, "GET", "text")); tries++) await sleep(100);
  assert.match(await on(selector, "GET", "text"), pattern);
}

test("a sliding board is played by click, key and playback, and its detours are shown", async () => {
  await open({ board: "413/726/058" });
  await expectText("#left", /^6$/);
  await click('[data-cell="7"]');
  await expectText("#message", /not a best move/);
  await click("#step");
  await on("#board", "POST", "value", { text: ARROW_DOWN });
  await expectText("#left", /^5$/);
  await click("#play");
  await expectText("#message", /Solved in 8 moves/);
  await expectText("#detours", /Moves 1 to 2 could be left out/);
});

test("a long search gives way to a shift board, and Back returns to it", async () => {
  await open({ board: HARD });
  await expectText("#left", /^7\d–\d+$/);
  await open({ board: "3 4 1 2/5 6 7 8", puzzle: "shift", metric: "multi" });
  await expectText("#left", /^1$/);
  await click("#step");
  await expectText("#message", /Solved in 1 move:/);
  await call("POST", "/back", {});
  await expectText("#left", /^\d+–\d+$/);
});

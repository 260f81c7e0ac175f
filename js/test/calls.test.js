// How the installed package behaves in Node.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { install, PACKAGE } from "./installed.js";

const { folder, write, load } = install();
const { solve, check, sample, InvalidBoard } = await load();

const NINETEEN = { status: "solvable", distance: 19, moves: "ldruullddrurdllurrd" };
/** One of the farthest 4×4 boards, which takes minutes. */
const HARD = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1";

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: folder,
    encoding: "utf8",
    timeout: 60_000,
  });
  return { status, stdout: stdout.trim(), stderr: stderr.trim() };
}

const script = (code) => node("--input-type=module", "-e", `import { solve } from "tilebase"; ${code}`);

test("a board may have walls, or several blanks", async () => {
  assert.equal((await solve("1 2 3/4 # 5/0 6 7", { wall: "#" })).moves, "rr");
  assert.equal((await solve([1, 2, 3, 4, 5, 6, 0, 7, 0], { blanks: 2 })).moves, "7l");
});

test("a board may be text, a number, or flat, nested or typed arrays", async () => {
  const cells = [2, 3, 4, 1, 5, 0, 7, 6, 8];
  const rows = JSON.parse("[[2, 3, 4], [1, 5, null], [7, 6, 8]]");
  const forms = [
    "2 3 4 1 5 x 7 6 8",
    "3\r\n2 3 4\r\n1 5 0\r\n7 6 8\r\n",
    234150768,
    234150768n,
    cells,
    rows,
    ["234", "15x", "768"],
  ];
  forms.push(cells.map(String), Uint8Array.from(cells), Float32Array.from(cells), BigInt64Array.from(cells, BigInt));
  forms.push(rows.map((row) => Uint8Array.from(row)));
  for (const board of forms) assert.deepEqual(await solve(board), NINETEEN);
  assert.equal((await solve(cells, { goal: rows })).distance, 0);
});

test("what is no board rejects with InvalidBoard, and is never taken for the blank", async () => {
  await assert.rejects(solve("1 2 3 4 4 6 7 8 0"), new InvalidBoard("tile 4 appears twice and tile 5 is missing"));
  await assert.rejects(solve([1, 2, 3, 4, 5, 0]), /`size: "3x2"`/);
  const circle = [];
  circle.push(circle);
  const spoilt = [undefined, NaN, Infinity, {}, true, 0.5, -3].map((cell) => [2, 3, 4, 1, 5, cell, 7, 6, 8]);
  for (const board of ["", undefined, null, {}, [], () => {}, circle, "\ud800", "1 ".repeat(1e6), ...spoilt]) {
    await assert.rejects(solve(board), InvalidBoard);
    await assert.rejects(check(board, "l"), InvalidBoard);
  }
  assert.deepEqual(await solve(234150768), NINETEEN);
});

test("a bad option is named", async () => {
  for (const [options, error] of [
    [{ max_distance: 3 }, /TypeError: there is no option `max_distance`/],
    [{ size: [3, 3] }, /TypeError: the option size/],
    [{ metric: "many" }, /RangeError: metric must be one of single, multi/],
    [{ timeLimit: -1 }, /RangeError: a time limit/],
    [{ extract: "yes" }, /RangeError: extract must be true or false/],
    [{ fields: "moves" }, /TypeError: fields is an array/],
    [{ fields: ["illegal_step"] }, /RangeError: there is no field `illegal_step`.*illegalStep/],
    [{ fields: ["verdict"] }, /RangeError: .*use `check`/],
    [{ signal: new AbortController() }, /TypeError: signal/],
    ...[null, AbortSignal.abort(), Object.create({ goal: "first" })].map((options) => [
      options,
      /TypeError: the options/,
    ]),
  ]) {
    await assert.rejects(solve(234150768, options), error);
  }
  for (const [count, options] of [
    [-1],
    [1.5],
    ["3"],
    [1, { seed: -1 }],
    [1, { seed: 2 ** 60 }],
    [300, { distance: 30 }],
    ["all"],
    [1n],
    [1, { unsolvable: "false" }],
  ]) {
    await assert.rejects(sample(count, options), RangeError);
  }
});

test("a reply may be text, a list, an object or nothing", async () => {
  const verdict = async (reply, options) => (await check("123456078", reply, options)).verdict;
  for (const reply of [
    "rr",
    ["right", "right"],
    [7, 8],
    Uint8Array.of(7, 8),
    { moves: ["r", "r"], length: 0 },
    { moves: BigInt64Array.of(7n, 8n) },
  ]) {
    assert.equal(await verdict(reply), "optimal");
  }
  for (const reply of [null, undefined, NaN, "So: <answer>rr</answer>"])
    assert.equal(await verdict(reply), "unreadable");
  assert.equal(await verdict("So: <answer>rr</answer>", { extract: true }), "optimal");
  assert.equal(await verdict([]), "incomplete");
  await assert.rejects(verdict(Promise.resolve("rr")), TypeError);
});

test("sample takes ranges, large seeds and all", async () => {
  assert.deepEqual(
    await sample(4, { distance: [5, 9], seed: 2n ** 63n }),
    await sample(4, { distance: "5..9", seed: 2n ** 63n }),
  );
  assert.equal((await sample("all", { distance: [27, Infinity] })).length, 6274 + 3910 + 760 + 221 + 2);
  assert.notDeepEqual(await sample(5), await sample(5));
});

test("sample draws at each distance, with repeats", async () => {
  const boards = await sample(3, { distance: [1, 2], each: true, repeats: true });
  const distances = await Promise.all(boards.map(async (board) => (await solve(board)).distance));
  assert.deepEqual(distances, [1, 1, 1, 2, 2, 2]);
  await assert.rejects(sample(3, { distance: [1, 2], each: true }), /at distance 1 is 2/);
  await assert.rejects(sample(3, { repeats: "yes" }), /repeats must be true or false/);
});

test("notes go to their listener, and only guesses to the console", async () => {
  const notes = [];
  const onNote = (note) => notes.push(note);
  await solve("134802765", { onNote });
  await check("123456078", "ll", { onNote });
  await solve("Week one\n1 2 3\n4 5 6\n7 8 0", { onNote });
  assert.match(notes.join("\n"), /solvable with `goal: "snail"`\n.*try `notation: "tile"`\nskipped `Week one`/);
  const { stderr } = script('await solve("134802765"); await solve("123456789"); await solve("123456798");');
  assert.match(stderr, /^tilebase: took the largest number for the blank.*$/);
});

test("a time limit and a bound give a status and bounds", async () => {
  const timedOut = await solve(HARD, {
    timeLimit: 0.05,
    effort: "quick",
    fields: ["status", "moves", "lower", "upper"],
  });
  assert.ok(timedOut.status === "timeout" && timedOut.moves === null && timedOut.lower <= 80 && timedOut.upper >= 80);
  assert.equal((await solve(234150768, { maxDistance: 18 })).status, "unsupported");
  assert.equal((await solve(234150768, { maxDistance: Infinity })).status, "solvable");
});

test("a signal stops a running call and waiting ones, and spares the others and the tables", async () => {
  const [controller, reason, kinds] = [new AbortController(), new Error("enough"), []];
  const { signal } = controller;
  const onProgress = ({ kind }) => kinds.push(kind) && kind === "searching" && controller.abort(reason);
  const stopped = [solve(HARD, { signal, onProgress }), check(HARD, "d", { signal }), sample(1, { signal })];
  const spared = solve(234150768);
  await Promise.all(stopped.map((call) => assert.rejects(call, reason)));
  assert.deepEqual(await spared, NINETEEN);
  await assert.rejects(solve(234150768, { signal }), reason);

  kinds.length = 0;
  const { distance } = await solve("1 2 4 7/6 8 9 0/14 13 10 3/5 11 15 12", { onProgress });
  assert.ok(distance === 32 && !kinds.includes("building"));
});

test("stopping many calls, each by its own signal, starts one more worker at most", () => {
  const { stdout } = script(`
    let workers = 0;
    process.on("worker", () => workers++).on("exit", () => console.log(workers));
    await solve(234150768);
    const controllers = Array.from({ length: 50 }, () => new AbortController());
    const calls = controllers.map(({ signal }) => solve("${HARD}", { signal }));
    controllers.forEach((controller) => controller.abort());
    await Promise.allSettled(calls);`);
  assert.equal(stdout, "2");
});

test("making a table shows progress, and a listener that throws fails only its own call", async () => {
  const [board, shares, failure] = ["11 3 12 5 0/2 7 6 8 4/10 14 9 13 1", [], new Error("mine")];
  const onProgress = () => {
    throw failure;
  };
  await assert.rejects(solve(board, { onProgress }), failure);
  const noteShare = ({ share }) => share === undefined || shares.push(share);
  assert.equal((await solve(board, { onProgress: noteShare })).distance, 56);
  assert.deepEqual([shares[0], shares.at(-1)], [0, 1]);
});

test("a script exits by itself: with its answer, after stopping a call, and if it asks nothing", () => {
  assert.deepEqual(script("console.log((await solve(234150768)).distance)"), { status: 0, stdout: "19", stderr: "" });
  const stop = `await solve("${HARD}", { signal: AbortSignal.timeout(300) }).catch((error) => console.log(error.name))`;
  assert.deepEqual(script(stop), { status: 0, stdout: "TimeoutError", stderr: "" });
  const many =
    "const { signal } = new AbortController(); await Promise.all(Array(50).fill(0).map(() => solve(234150768, { signal })))";
  for (const code of ["", many]) assert.deepEqual(script(code), { status: 0, stdout: "", stderr: "" });
});

test("only a route needs the weights, and without them it is longer and says so", () => {
  const weights = "node_modules/tilebase/dist/weights-5.bin";
  renameSync(join(folder, weights), join(folder, "aside"));
  write(weights, "<html>");
  const { stdout } = script(`
    console.log((await solve("2 11 12 5/6 8 14 9/1 4 15 7/3 13 10 0", { fields: ["status", "upper"] })).status !== "timeout");
    console.log((await solve("${HARD}", { fields: ["upper"], maxDistance: 0, onNote: console.log })).upper >= 80);
    console.log((await solve(234150768)).distance);`);
  rmSync(join(folder, weights));
  renameSync(join(folder, "aside"), join(folder, weights));
  assert.match(stdout, /^true\nthe router's weights could not be loaded.*\ntrue\n19$/);
});

test("the types know which fields were asked for", () => {
  write(
    "use.ts",
    `import { check, Game, InvalidBoard, sample, solve } from "tilebase";
    const moves: string | null = (await solve(new Uint8Array(9), { signal: AbortSignal.timeout(9) })).moves;
    const step: number | null = (await check((await sample())[0], ["l"])).illegalStep;
    // @ts-expect-error
    (await solve([[1, 2], [3, null]], { fields: ["route"] })).moves;
    // @ts-expect-error
    await solve("", { fields: ["verdict"] });
    const hint: string | null = await (await Game.start("", { metric: "multi" })).hint();
    const error: Error = new InvalidBoard();`,
  );
  const tsc = join(PACKAGE, "node_modules/typescript/bin/tsc");
  assert.deepEqual(node(tsc, "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "use.ts"), {
    status: 0,
    stdout: "",
    stderr: "",
  });
});

test("each example in the docs prints what its comments show", () => {
  const pages = ["README.md", "../README.md", "../docs/javascript.md", "../docs/games.md"].map((page) =>
    readFileSync(join(PACKAGE, page), "utf8"),
  );
  const examples = [...pages.join("").matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  assert.ok(examples.length >= 3);
  for (const code of examples) {
    const shown = [...code.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, line]) => line).join("\n");
    assert.deepEqual(node("--input-type=module", "-e", code), { status: 0, stdout: shown, stderr: "" });
  }
});

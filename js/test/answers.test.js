// The installed package must give the command's answers, on seeded boards under every rule.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";

import { install, PACKAGE } from "./installed.js";

const { folder, load } = install();
const { solve, check, sample } = await load();

const build = ["build", "--release", "--locked", "--quiet", "--message-format=json"];
const messages = execFileSync("cargo", build, { cwd: join(PACKAGE, ".."), encoding: "utf8" })
  .trim()
  .split("\n");
const COMMAND = messages.map((line) => JSON.parse(line)).find(({ target }) => target?.kind.includes("bin")).executable;

const separated = (name, separator) => name.replace(/[A-Z]/g, (capital) => separator + capital.toLowerCase());

function command(args, options, input) {
  const flags = Object.entries(options).map(
    ([name, value]) => `--${separated(name, "-")}` + (value === true ? "" : `=${value}`),
  );
  const run = spawnSync(COMMAND, [...args, ...flags, "--tables", join(folder, "tables")], { input, encoding: "utf8" });
  assert.ok(run.stdout, run.stderr);
  return run.stdout.trim().split("\n");
}

/** The command's fields for each row, under JavaScript's names. */
function batch(rows, fields, options) {
  const names = fields.map((field) => separated(field, "_"));
  const input = rows.map((row) => JSON.stringify(row)).join("\n");
  const records = command(["batch", "--from=jsonl", "--to=jsonl", `--fields=${names}`], options, input).map((line) =>
    JSON.parse(line),
  );
  assert.equal(records.length, rows.length);
  return records.map((record) => Object.fromEntries(fields.map((field, at) => [field, record[names[at]]])));
}

const FIELDS = [
  "status",
  "distance",
  "moves",
  "next",
  "count",
  "route",
  "upper",
  "lower",
  "steps",
  "scramble",
  "manhattan",
  "misplaced",
  "svg",
  "board",
];
const REVIEW = [
  "verdict",
  "excess",
  "illegalStep",
  "mistakeStep",
  "remaining",
  "wasted",
  "played",
  "end",
  "detours",
  "shortened",
];
const FAR = { fields: ["status", "distance", "route", "upper", "lower"], count: 2 };

/** The options of every call, those of `sample` alone, and those of `solve` and `check` alone. */
const CASES = [
  [{ size: "2x2" }],
  [{ size: "3x3" }, { count: 40 }],
  [{ size: "3x3" }, { distance: "28.." }, { order: "udlr", notation: "tile", spell: "words" }],
  [{ size: "3x3" }, {}, { order: "any" }],
  [{ size: "3x3", goal: "snail" }, { unsolvable: true }],
  [{ size: "3x3", maxDistance: 20 }, {}, { notation: "numbers" }],
  [{ size: "3x2", goal: "first" }],
  [{ size: "4x2" }],
  [{ size: "2x5" }],
  [{ size: "4x3" }],
  [{ size: "4x4" }, { distance: "30..45" }],
  [{ size: "4x4", goal: "first" }, { count: 3 }, { spell: "runs" }],
  [{ size: "5x5" }, { distance: 30 }],
  [{ size: "16x16" }, { distance: 20, count: 2 }],
  [{ size: "5x5" }, FAR],
  [{ size: "6x6", goal: "snail" }, FAR, { effort: "quick" }],
  [{ size: "9x7" }, FAR, { effort: "quick" }],
  [{ size: "3x3", metric: "multi" }, { count: 20 }],
  [{ size: "3x3", metric: "multi" }, { distance: 12 }, { spell: "runs" }],
  [
    { size: "4x4", metric: "multi", maxDistance: 28 },
    { count: 2, fields: ["status", "distance", "moves"] },
  ],
  [{ size: "5x5", metric: "multi", maxDistance: 10 }, FAR, { effort: "quick" }],
  [{ size: "3x3", goal: "rows" }],
  [{ size: "4x4", goal: "fringe" }],
  [{ size: "4x3", goal: "rows", metric: "multi" }],
  [{ size: "3x3", goal: "1 2 3/? ? ?/? ? ?" }],
  [{ size: "3x3", goal: "1 1 2/2 3 3/4 4 0" }, { distance: 9 }],
  [{ size: "4x4", goal: "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?" }, { distance: 10 }],
  [{ size: "3x3", goal: "CAT/DOG/HE_" }],
  [{ size: "3x3", puzzle: "shift" }],
  [
    { size: "3x3", puzzle: "shift" },
    { unsolvable: true, count: 3 },
  ],
  [{ size: "3x3", puzzle: "shift", goal: "RRRGGGBBB" }, {}, { notation: "lines" }],
  [{ size: "4x2", puzzle: "shift", metric: "multi" }],
  [{ size: "4x3", puzzle: "shift" }, { count: 3 }],
  [
    { size: "4x4", puzzle: "shift" },
    { count: 1, fields: ["distance", "moves"] },
  ],
];

CASES.forEach(([rules, { count = 6, fields = FIELDS, ...drawing } = {}, style = {}], seed) => {
  test(`the answers are the command's for ${JSON.stringify({ ...rules, ...drawing, ...style })}`, async () => {
    const boards = await sample(count, { ...rules, ...drawing, seed });
    const printed = command(["sample"], { ...rules, ...drawing, count, seed });
    assert.deepEqual(
      boards.map((cells) => cells.join(" ")),
      printed.map((board) => board.replaceAll("/", " ")),
    );

    const options = { ...rules, ...style, onNote() {} };
    const answers = await Promise.all(boards.map((board) => solve(board, { ...options, fields })));
    assert.deepEqual(
      answers,
      batch(
        printed.map((board) => ({ board })),
        fields,
        { ...rules, ...style },
      ),
    );
    if (fields !== FIELDS) return;

    const replies = answers.map(
      ({ route }, at) => [route, route?.slice(0, 4), "unsolvable", `${route} ${route}`, "what?"][at % 5] ?? "l",
    );
    const reviews = await Promise.all(
      boards.map((board, at) => check(board, replies[at], { ...options, fields: REVIEW })),
    );
    const rows = printed.map((board, at) => ({ board, reply: replies[at] }));
    assert.deepEqual(reviews, batch(rows, REVIEW, { ...rules, ...style, answers: "reply" }));
  });
});

test("fixed tiles lock the same lines as in the command", async () => {
  const fix = (cells, at) => cells.with(at % 9, cells[at % 9].replace("0", "1")).join(" ");
  const boards = (await sample(12, { puzzle: "shift", distance: "1..4", seed: 1 })).map(fix);
  const answers = await Promise.all(boards.map((board) => solve(board, { fields: FIELDS })));
  assert.deepEqual(
    answers,
    batch(
      boards.map((board) => ({ board })),
      FIELDS,
      {},
    ),
  );
  assert.equal(new Set(answers.map(({ status }) => status)).size, 2);
});

// Games, played on the installed package.

import assert from "node:assert/strict";
import { test } from "node:test";

import { install } from "./installed.js";

const { Game, check, sample, InvalidBoard } = await install().load();

const HARD = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
const shown = ({ board, moves, lower, upper, route }) => ({ board, moves, lower, upper, route });

for (const puzzle of ["slide", "shift"]) {
  for (const metric of ["single", "multi"]) {
    for (const [size, goal] of [
      ["3x2", "last"],
      ["5x5", "last"],
      ["6x4", "rows"],
    ]) {
      const options = { puzzle, metric, size, goal };
      test(`hints lead to the goal whatever strays: ${Object.values(options)}`, async () => {
        const [start] = await sample(1, { ...options, seed: 1 });
        const game = await Game.start(start, options);
        const strays = puzzle === "slide" ? ["u", "d", "l", "r"] : ["L1", "R2", "U1", "D3", "U9"];
        for (let turn = 0, chance = 1; turn < 20; turn++) {
          chance = (chance * 48271) % 2147483647;
          const before = shown(game);
          await game.move(game.solved || chance % 7 < 4 ? strays[chance % strays.length] : await game.hint()).then(
            () => assert.ok(game.lower <= game.upper && game.upper <= before.upper + 1),
            (error) => assert.deepEqual([error.name, shown(game)], ["RangeError", before]),
          );
        }
        while (!game.solved) {
          const { upper } = game;
          await game.move(await game.hint());
          assert.ok(game.upper < upper);
        }
        assert.deepEqual([await game.hint(), game.lower, game.route], [null, 0, ""]);
        assert.equal((await check(start, game.moves, { ...options, maxDistance: 0, fields: ["end"] })).end, game.board);
      });
    }
  }
}

test("calls take effect in order, in the board's own numbers, and a turn is undone whole", async () => {
  const game = await Game.start("0 1 2/3 4 5/x 6 7", { blank: "x", notation: "numbers" });
  assert.deepEqual([game.cells, game.goal], [[0, 1, 2, 3, 4, 5, null, 6, 7], "1 2 3/4 5 6/7 8 0"]);
  const calls = [game.move([3, 0]), game.move(7), game.hint(), game.undo(), game.undo(), game.hint()];
  const results = (await Promise.allSettled(calls)).map(({ value, reason }) => reason?.name ?? value);
  assert.deepEqual(results, [undefined, "RangeError", "0", true, false, "6"]);
});

test("pushes are the legal moves, with the tiles that they take, and a copy is a game of its own", async () => {
  const slides = await Game.start("1 2 3/0 4 5");
  assert.deepEqual(slides.pushes, [
    { moves: "r", direction: "left", cells: [4] },
    { moves: "rr", direction: "left", cells: [4, 5] },
    { moves: "u", direction: "down", cells: [0] },
  ]);

  const shifts = await Game.start("1 2 3/4 5 6", { puzzle: "shift" });
  assert.equal(shifts.pushes.length, 10);
  for (const { moves, cells } of shifts.pushes) {
    const [copy, expected] = [shifts.copy(), shifts.cells];
    cells.forEach((cell, at) => (expected[cells.at(at - 1)] = cell + 1));
    await copy.move(moves);
    assert.deepEqual([copy.cells, shifts.moves], [expected, ""]);
  }
});

test("bad input rejects, and an unsolvable board has no hint", async () => {
  await assert.rejects(Game.start("1 2 2"), InvalidBoard);
  const notes = [];
  const game = await Game.start("213456780", { onNote: (note) => notes.push(note) });
  assert.match(notes.join(), /no moves can swap just two tiles/);
  for (const call of [game.move(null), game.move("sideways"), game.think(-1), game.think()]) {
    await assert.rejects(call, RangeError);
  }
  await game.move("u");
  assert.deepEqual([game.lower, game.upper, await game.hint(), game.moves], [null, null, null, "u"]);
});

test("thought tightens the bounds, and stopping it loses nothing of the game", async () => {
  const game = await Game.start(HARD);
  await game.move("r");
  const first = shown(game);
  const isTighter = () => game.upper - game.lower < first.upper - first.lower;
  // A slow machine needs longer spells.
  for (let seconds = 0.5; seconds < 100 && !isTighter(); seconds *= 2) await game.think(seconds);
  assert.ok(game.lower <= 79 && 79 <= game.upper && isTighter());
  const thought = shown(game);
  await assert.rejects(game.think(Infinity, { signal: AbortSignal.timeout(100) }), { name: "TimeoutError" });
  assert.deepEqual(shown(game), thought);
  assert.ok((await game.undo()) && game.board === HARD && game.upper <= thought.upper + 1);
});

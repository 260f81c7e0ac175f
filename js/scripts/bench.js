// Node's side of `cargo bench`. With `FILE FIELD [OPTION VALUE]...` it prints that field for each board of the file.
// With `--games` it prints the seconds of the slowest call in some whole games.
// With no arguments it prints the seconds from importing the package to its first answer.

import { readFileSync } from "node:fs";

const [file, name, ...words] = process.argv.slice(2);
const started = performance.now();
const { Game, sample, solve } = await import("tilebase");

/**
 * The seconds of each call of a game in which the player strays at every fourth move for a while.
 * @param {import("tilebase").GameOptions} options
 */
async function play(options) {
  const [board = []] = await sample(1, { ...options, seed: 1 });
  const strays = options.puzzle === "shift" ? ["L1", "D2", "R3"] : ["u", "l", "d", "r", "l"];
  let since = performance.now();
  const game = await Game.start(board, options);
  const times = [performance.now() - since];
  for (let turn = 0; !game.solved; turn++) {
    const move = turn < 120 && turn % 4 === 0 ? strays[(turn / 4) % strays.length] : await game.hint();
    since = performance.now();
    await game.move(move).catch(() => {});
    times.push(performance.now() - since);
  }
  return times.map((milliseconds) => milliseconds / 1000);
}

if (file === "--games") {
  let slowest = 0;
  for (const size of ["4x4", "5x5", "7x7"]) {
    for (const rules of /** @type {const} */ ([{}, { metric: "multi" }, { goal: "fringe" }, { puzzle: "shift" }])) {
      // The quicker of two leaves out the making of tables.
      const [first, second] = [await play({ size, ...rules }), await play({ size, ...rules })];
      slowest = Math.max(slowest, ...first.map((time, at) => Math.min(time, second[at] ?? time)));
    }
  }
  console.log(slowest);
} else if (file === undefined) {
  await solve("867254301");
  console.log((performance.now() - started) / 1000);
} else {
  const field = /** @type {keyof import("tilebase").Answer} */ (name);
  const options = Object.fromEntries(words.flatMap((option, at) => (at % 2 === 0 ? [[option, words[at + 1]]] : [])));
  for (const board of readFileSync(file, "utf8").trim().split("\n")) {
    console.log(Object.values(await solve(board, { fields: [field], ...options })).join());
  }
}

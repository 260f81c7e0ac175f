// Node's side of `cargo bench`. With `FILE FIELD [OPTION VALUE]...` it prints that field for each board of the file.
// With no arguments it prints the seconds from importing the package to its first answer.

import { readFileSync } from "node:fs";

const [file, name, ...words] = process.argv.slice(2);
const started = performance.now();
const { solve } = await import("tilebase");

if (file === undefined) {
  await solve("867254301");
  console.log((performance.now() - started) / 1000);
} else {
  const field = /** @type {keyof import("tilebase").Answer} */ (name);
  const options = Object.fromEntries(words.flatMap((option, at) => (at % 2 === 0 ? [[option, words[at + 1]]] : [])));
  for (const board of readFileSync(file, "utf8").trim().split("\n")) {
    console.log(Object.values(await solve(board, { fields: [field], ...options })).join());
  }
}

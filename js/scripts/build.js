// Builds the package into dist/: the WebAssembly module, its bindings, the router's weights and the TypeScript.

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, join } from "node:path";

import { build as bundle } from "rolldown";

import { findToolchain, ROOT } from "./toolchain.js";

const TARGET = "wasm32-unknown-unknown";
/** As much as a native thread has. */
const STACK_BYTES = 2 << 20;
const builds = join(ROOT, "target/javascript");

/** @type {NodeJS.ProcessEnv} */
const env = { ...process.env, PATH: findToolchain(TARGET) + delimiter + process.env.PATH, CARGO_TARGET_DIR: builds };
// They would take the place of the flags for WebAssembly in .cargo/config.toml.
delete env.RUSTFLAGS;

/**
 * Standard output is left to npm, whose `pack` prints the archive's name there.
 * @param {string} program
 * @param {string[]} args
 */
function run(program, ...args) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, env, stdio: ["ignore", 2, 2] });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} folder
 * @param {string[]} files
 */
function copyTo(folder, ...files) {
  mkdirSync(join(ROOT, folder), { recursive: true });
  for (const file of files) copyFileSync(join(ROOT, file), join(ROOT, folder, basename(file)));
}

// Full optimisation, but with little inlining and unrolling beyond what the source asks for. That takes a fifth off the
// download at no cost in speed, where optimising for size would stop the generators' loops from being vectorised.
const llvm = [
  "inline-threshold=25",
  "inlinehint-threshold=100",
  "unroll-threshold=50",
  "unroll-runtime=false",
  "unroll-allow-partial=false",
];
const flags = [
  ...llvm.map((flag) => `-Cllvm-args=-${flag}`),
  `-Clink-arg=-zstack-size=${STACK_BYTES}`,
  // The messages of panics name source files, and must not name the builder's home.
  `--remap-path-prefix=${homedir()}=~`,
];
const how = ["--profile=wasm", `--target=${TARGET}`, `--config=target.${TARGET}.rustflags=${JSON.stringify(flags)}`];
run("cargo", "build", "--locked", "--package=tilebase-wasm", ...how);
const module = join(builds, TARGET, "wasm/tilebase_wasm.wasm");
rmSync(join(ROOT, "js/generated"), { recursive: true, force: true });
run(
  "cargo",
  "run",
  "--locked",
  "--quiet",
  "--package=tilebase-bindgen",
  "--profile=tool",
  "--",
  module,
  "js/generated",
);

run(process.execPath, "js/node_modules/typescript/bin/tsc", "-p", "js");

// Each entry becomes one file, which loads sooner. Node starts a CommonJS worker sooner still.
rmSync(join(ROOT, "js/dist"), { recursive: true, force: true });
for (const file of ["index.js", "node.js", "browser-worker.js", "node-worker.cjs"]) {
  const output = {
    file: join(ROOT, "js/dist", file),
    format: /** @type {"cjs" | "es"} */ (file.endsWith(".cjs") ? "cjs" : "es"),
  };
  await bundle({ cwd: join(ROOT, "js/generated"), input: file.replace(".cjs", ".js"), external: /^node:/, output });
}
copyTo(
  "js/dist",
  ...["solver_bg.wasm", "index.d.ts", "game.d.ts", "types.d.ts", "errors.d.ts"].map((file) => `js/generated/${file}`),
);
copyTo("js/dist", ...[5, 6, 7].map((side) => `src/engine/route/sliding/weights-${side}.bin`));
copyTo("js", "LICENSE-MIT", "LICENSE-APACHE");

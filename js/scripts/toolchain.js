// Finds or installs a Rust toolchain for another target: the one at hand, then rustup's, then conda-forge's.
// `node toolchain.js TARGET [VERSION]` prints the folder of its programs.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const RUSTUP_PATIENCE_MS = 180_000;

/**
 * Whether a program ran and succeeded. All that it says goes to standard error.
 * @param {string} program
 * @param {string[]} args
 * @param {number} [timeout]
 */
function succeeds(program, args, timeout) {
  return spawnSync(program, args, { cwd: ROOT, stdio: ["ignore", 2, 2], timeout }).status === 0;
}

/**
 * The folder of a compiler's programs, if it has this target's standard library.
 * @param {string} target
 * @param {string} rustc
 * @param {string[]} choice
 */
function folderWith(target, rustc, ...choice) {
  const answer = spawnSync(rustc, [...choice, "--print", "sysroot"], { cwd: ROOT, encoding: "utf8" });
  const sysroot = answer.status === 0 && answer.stdout.trim();
  return sysroot && existsSync(join(sysroot, "lib/rustlib", target, "lib")) ? join(sysroot, "bin") : undefined;
}

/**
 * @param {string} target
 * @param {string} [version]
 */
function fromRustup(target, version) {
  const args = version
    ? ["toolchain", "install", version, "--profile", "minimal", "--no-self-update", "--target", target]
    : ["target", "add", target];
  return succeeds("rustup", args, RUSTUP_PATIENCE_MS) ? atHand(target, version) : undefined;
}

/**
 * @param {string} target
 * @param {string} [version]
 */
function atHand(target, version) {
  return version ? folderWith(target, "rustup", "run", version, "rustc") : folderWith(target, "rustc");
}

/**
 * @param {string} target
 * @param {string} [version] By default the oldest that tilebase builds with and conda-forge has for the target.
 * @returns {string}
 */
export function findToolchain(target, version) {
  const condaVersion = version ?? (target.includes("apple") ? "1.90.0" : "1.89.0");
  const prefix = join(ROOT, "target/toolchains", condaVersion);
  const inPrefix = () =>
    folderWith(target, join(prefix, process.platform === "win32" ? "Library/bin" : "bin", "rustc"));
  const fromConda = () => {
    const verb = existsSync(join(prefix, "conda-meta")) ? "install" : "create";
    const packages = [`rust=${condaVersion}`, `rust-std-${target}=${condaVersion}`];
    const args = [
      verb,
      "--yes",
      "--quiet",
      "--prefix",
      prefix,
      "--override-channels",
      "-c",
      "conda-forge",
      ...packages,
    ];
    return ["micromamba", "mamba", "conda"].some((conda) => succeeds(conda, args)) ? inPrefix() : undefined;
  };
  const folder = atHand(target, version) ?? inPrefix() ?? fromRustup(target, version) ?? fromConda();
  if (!folder) {
    throw new Error(`cannot get Rust for ${target}: install rustup, or micromamba, mamba or conda, and try again`);
  }
  return folder;
}

const [, script, target, version] = process.argv;
if (script === fileURLToPath(import.meta.url) && target) console.log(findToolchain(target, version));

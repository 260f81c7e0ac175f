// Packs what has been built, and installs the archive in a project outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

export function install() {
  const folder = mkdtempSync(join(tmpdir(), "tilebase-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const npm = (cwd, ...args) => execFileSync("npm", [...args, "--silent"], { cwd, encoding: "utf8" }).trim();
  const archive = npm(PACKAGE, "pack", "--ignore-scripts", "--pack-destination", folder);
  write("package.json", '{ "type": "module" }');
  npm(folder, "install", "--offline", "--no-audit", `./${archive}`);
  write("entry.js", 'export * from "tilebase";');
  return { folder, write, load: () => import(pathToFileURL(join(folder, "entry.js")).href) };
}

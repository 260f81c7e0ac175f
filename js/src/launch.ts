// Starts workers. The compiled module and the tables outlive each, so the next one starts in milliseconds.

import { platform as browser } from "./browser.js";
import type { Platform, Report, Thread } from "./messages.js";

// Bundlers find these files by these very expressions.
const MODULE = new URL("./solver_bg.wasm", import.meta.url);
const WEIGHTS = {
  5: new URL("./weights-5.bin", import.meta.url).href,
  6: new URL("./weights-6.bin", import.meta.url).href,
  7: new URL("./weights-7.bin", import.meta.url).href,
};

const tables = new Map<string, Uint8Array>();
let nextDownload = 0;
let module: WebAssembly.Module | undefined;

async function choosePlatform(): Promise<Platform> {
  if (MODULE.protocol !== "file:" || !("process" in globalThis)) return browser;
  // The address is computed, so that no bundler for the browser can follow it.
  const file = new URL("node.js", MODULE).href;
  return ((await import(/* @vite-ignore */ /* webpackIgnore: true */ file)) as { platform: Platform }).platform;
}

async function compile(platform: Platform): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(await platform.read(MODULE));
  } catch (cause) {
    const advice = MODULE.pathname.includes("/.vite/") ? '; give Vite optimizeDeps: { exclude: ["tilebase"] }' : "";
    throw new Error(`cannot load ${MODULE.href}: ${String(cause)}${advice}`, { cause });
  }
}

/** The worker starts while the module compiles. Nothing is reported until both are done. */
export async function launch(onReport: (report: Report) => void): Promise<Thread> {
  const platform = await choosePlatform();
  let isStarted = false;
  let earlyCrash: Error | undefined;
  const thread = platform.startThread((report) => {
    if (report.kind === "table") tables.set(report.name, report.bytes);
    else if (report.kind === "download failed") nextDownload = report.nextDownload;
    else if (isStarted) onReport(report);
    else if (report.kind === "crash") earlyCrash = new Error(`the solver stopped: ${report.message}`);
  });
  try {
    module ??= await compile(platform);
    if (earlyCrash) throw earlyCrash;
    thread.send({ module, weights: WEIGHTS, tables, nextDownload });
  } catch (error) {
    thread.stop();
    throw error;
  }
  isStarted = true;
  return thread;
}

// The installed package in a browser: from a plain script tag, from another origin, and under three bundlers.

import { cpSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { promisify } from "node:util";

import { expect, test } from "@playwright/test";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";

import { install, PACKAGE } from "./installed.js";

const ENTRY = "node_modules/tilebase/dist/index.js";
const LOCAL = { host: "127.0.0.1", port: 0 };
const addressOf = (server) => `http://127.0.0.1:${server.address().port}/`;

let project;
const servers = [];
test.beforeAll(() => (project = install()));
test.afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));

function writePage(specifier) {
  const code = `import * as tilebase from "${specifier}"; window.tilebase = tilebase;`;
  project.write("index.html", `<!doctype html><link rel="icon" href="data:,"><script type="module">${code}</script>`);
}

/** A host that knows no media type but those of pages and scripts. It notes what it is asked for. */
async function serveStatically(headers = {}) {
  const [types, requests] = [{ ".html": "text/html", ".js": "text/javascript" }, []];
  const server = createServer(async (request, response) => {
    const path = request.url === "/" ? "/index.html" : request.url;
    const body = await readFile(join(project.folder, path)).catch(() => undefined);
    requests.push(path);
    response.writeHead(body ? 200 : 404, {
      "content-type": types[extname(path)] ?? "application/octet-stream",
      ...headers,
    });
    response.end(body);
  });
  await new Promise((resolve) => servers.push(server.listen(LOCAL, resolve)));
  return { url: addressOf(server), requests };
}

async function expectToWork(page, url, beforeRoute = () => {}) {
  await page.goto(url);
  await page.waitForFunction(() => window.tilebase);
  const distances = await page.evaluate(async () => {
    const { solve } = window.tilebase;
    const stopped = solve("0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1", {
      fields: ["distance"],
      signal: AbortSignal.timeout(2000),
    });
    const others = ["2 3 4 1 5 x 7 6 8", "1 2 4 7/6 8 9 0/14 13 10 3/5 11 15 12"].map(
      async (board) => (await solve(board)).distance,
    );
    return Promise.all([stopped.catch((error) => error.name), ...others]);
  });
  expect(distances).toEqual(["TimeoutError", 19, 32]);
  beforeRoute();
  const verdict = await page.evaluate(async () => {
    const { solve, check, sample } = window.tilebase;
    const [board] = await sample(1, { size: "6x6", seed: 1 });
    return (await check(board, (await solve(board, { fields: ["route"], effort: "quick" })).route)).verdict;
  });
  expect(verdict).toBe("solves");
}

test("a script tag needs no special headers, and weights load only for a route", async ({ page }) => {
  const { url, requests } = await serveStatically();
  const weights = () => requests.filter((path) => path.includes("weights"));
  writePage(`./${ENTRY}`);
  await expectToWork(page, url, () => expect(weights()).toEqual([]));
  expect(weights()).toEqual(["/node_modules/tilebase/dist/weights-6.bin"]);
});

test("the package may come from another origin, under the docs' content security policy", async ({ page }) => {
  const host = (await serveStatically({ "access-control-allow-origin": "*" })).url;
  const docs = await readFile(join(PACKAGE, "../docs/javascript.md"), "utf8");
  const policy = docs.match(/^Content-Security-Policy: ([^`]+)/m)[1].replaceAll(/\s+/g, " ");
  project.write("main.js", `import * as tilebase from "${host + ENTRY}"; window.tilebase = tilebase;`);
  project.write("index.html", '<!doctype html><script type="module" src="main.js"></script>');
  const headers = { "content-security-policy": policy.replaceAll("https://cdn.example.com", host) };
  await expectToWork(page, (await serveStatically(headers)).url);
});

test("a policy that forbids the worker's spare copy still lets a call be stopped", async ({ page }) => {
  const refusals = [];
  page.on("console", (message) => message.text().includes("worker-src") && refusals.push(message.text()));
  writePage(`./${ENTRY}`);
  await page.goto((await serveStatically({ "content-security-policy": "worker-src 'self'" })).url);
  const ask = () => page.evaluate(() => window.tilebase.solve("123456708").then(({ moves }) => moves, String));
  expect(await ask()).toBe("r");
  // The copy is made in the background, so the first few workers may not try it.
  while (refusals.length === 0) {
    await page.evaluate(() => {
      const controller = new AbortController();
      window.tilebase.solve("867254301", { signal: controller.signal }).catch(() => {});
      controller.abort();
    });
    expect(await ask()).toBe("r");
  }
});

test("a module that cannot be loaded is an error, and the next call tries again", async ({ page }) => {
  writePage(`./${ENTRY}`);
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await page.goto((await serveStatically()).url);
  const ask = () => page.evaluate(() => window.tilebase.solve("123456708").then(({ moves }) => moves, String));
  expect(await ask()).toMatch(/cannot load .*solver_bg.wasm.*404/);
  expect(await ask()).toBe("r");
});

test("a call can be stopped with no network, and later ones still work", async ({ page, context }) => {
  writePage(`./${ENTRY}`);
  await page.goto((await serveStatically({ "cache-control": "no-store" })).url);
  const ask = () => page.evaluate(() => window.tilebase.solve("123456708").then(({ moves }) => moves, String));
  expect(await ask()).toBe("r");
  await page.waitForLoadState("networkidle");
  await context.setOffline(true);
  for (let round = 0; round < 2; round++) {
    const hard = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1";
    const stop = (board) =>
      window.tilebase.solve(board, { signal: AbortSignal.timeout(300) }).catch(({ name }) => name);
    expect([await page.evaluate(stop, hard), await ask()]).toEqual(["TimeoutError", "r"]);
  }
});

test("Vite serves it and bundles it with no configuration", async ({ page }) => {
  const config = { root: project.folder, configFile: false, logLevel: "warn", server: LOCAL, preview: LOCAL };
  writePage("tilebase");
  servers.push(await (await vite.createServer(config)).listen());
  await expectToWork(page, addressOf(servers[0].httpServer));
  await vite.build(config);
  servers.push(await vite.preview(config));
  await expectToWork(page, addressOf(servers[1].httpServer));
});

test("webpack bundles it with no configuration", async ({ page }) => {
  project.write("main.js", 'import * as tilebase from "tilebase"; window.tilebase = tilebase;');
  project.write("index.html", '<!doctype html><link rel="icon" href="data:,"><script src="dist/main.js"></script>');
  const output = { path: join(project.folder, "dist") };
  const stats = await promisify(webpack)({ mode: "production", context: project.folder, entry: "./main.js", output });
  expect(stats.toJson().errors).toEqual([]);
  await expectToWork(page, (await serveStatically()).url);
});

test("esbuild bundles it, and it works with the package's other files beside the bundle", async ({ page }) => {
  project.write("main.js", 'import * as tilebase from "tilebase"; window.tilebase = tilebase;');
  const script = '<script type="module" src="out/main.js"></script>';
  project.write("index.html", `<!doctype html><link rel="icon" href="data:,">${script}`);
  cpSync(join(project.folder, "node_modules/tilebase/dist"), join(project.folder, "out"), { recursive: true });
  const settings = { entryPoints: ["main.js"], bundle: true, format: "esm", outdir: "out" };
  expect((await esbuild.build({ ...settings, absWorkingDir: project.folder })).warnings).toEqual([]);
  await expectToWork(page, (await serveStatically()).url);
});

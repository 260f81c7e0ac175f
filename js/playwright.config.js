// Drives the built page in the Chromium that is installed, or the one that CHROMIUM names.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

const PORT = "41873";
const folders = (process.env.PATH ?? "").split(delimiter);
const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  folders.map((folder) => join(folder, name)),
);

export default defineConfig({
  testDir: "test",
  testMatch: "*.spec.js",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 2,
  reporter: "dot",
  forbidOnly: true,
  use: {
    baseURL: `http://127.0.0.1:${PORT}`,
    launchOptions: { executablePath: process.env.CHROMIUM ?? candidates.find(existsSync), args: ["--disable-quic"] },
  },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 }, colorScheme: "light" } },
    {
      name: "phone",
      testIgnore: "hosts.spec.js",
      use: { viewport: { width: 360, height: 740 }, colorScheme: "dark", hasTouch: true, isMobile: true },
    },
  ],
  // Without the flag, Vite refuses to run beside `npm start`, although the ports differ.
  webServer: { command: "npx vite preview --bypass-lock", env: { PORT }, url: `http://127.0.0.1:${PORT}` },
});

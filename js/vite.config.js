// Builds the page into site/, which any static host can serve from any folder.
import { defineConfig } from "vite";

export default defineConfig({
  root: "page",
  base: "./",
  build: { outDir: "../site", emptyOutDir: true, assetsInlineLimit: 0, modulePreload: false },
  appType: "mpa",
  preview: { host: "127.0.0.1", port: Number(process.env.PORT || 8080), strictPort: true },
});

import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { buildTarget } from "./compat/browsers.ts";
import { fallbacks } from "./compat/fallbacks.ts";
import { precompress } from "./plugins/precompress.ts";

const server = "http://127.0.0.1:8000";

// The console is a build of its own (`--mode admin`), so that the players' first load is one script and one style sheet.
export default defineConfig(({ mode }) => ({
  base: "./",
  plugins: [precompress()],
  css: { postcss: { plugins: [fallbacks] } },
  build: {
    outDir: "../landlord/static",
    emptyOutDir: mode !== "admin",
    target: buildTarget,
    cssMinify: "lightningcss",
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    rolldownOptions: {
      checks: { pluginTimings: false },
      input: resolve(import.meta.dirname, mode === "admin" ? "admin.html" : "index.html"),
    },
  },
  server: { proxy: { "/api": server, "/socket.io": { target: server, ws: true } } },
  test: { include: ["{src,compat}/**/*.test.ts"], maxWorkers: 1, testTimeout: 60_000 },
}));

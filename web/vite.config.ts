import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { buildTarget } from "./compat/browsers.ts";
import { fallbacks } from "./compat/fallbacks.ts";
import { precompress } from "./plugins/precompress.ts";

const root = import.meta.dirname;
const pages = readdirSync(root).filter((name) => name.endsWith(".html"));
const server = "http://127.0.0.1:8000";

export default defineConfig({
  base: "./",
  plugins: [precompress()],
  css: { postcss: { plugins: [fallbacks] } },
  build: {
    outDir: "../landlord/static",
    emptyOutDir: true,
    target: buildTarget,
    cssMinify: "lightningcss",
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    rolldownOptions: {
      checks: { pluginTimings: false },
      input: Object.fromEntries(pages.map((page) => [page.slice(0, -5), resolve(root, page)])),
    },
  },
  server: { proxy: { "/api": server, "/socket.io": { target: server, ws: true } } },
  test: { include: ["{src,compat}/**/*.test.ts"], maxWorkers: 1, testTimeout: 60_000 },
});

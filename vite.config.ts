import { appendFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

const BUILT = ["tests/{browser,cli}/*.test.ts"];

const NOTICES = "third-party-notices.txt";

/** The Mozilla Public License asks that users be told where the source is. */
const SOURCE_OFFER = `
## Source code

bitecs 0.4.0 is used unchanged. Its source is at https://github.com/NateTheGreatt/bitECS.
`;

export default defineConfig({
  base: "./",
  plugins: [
    { name: "source-offer", writeBundle: ({ dir = "" }) => appendFileSync(resolve(dir, NOTICES), SOURCE_OFFER) },
  ],
  // The example imports the package by name, as anyone's game would.
  resolve: { alias: { "carom/view": resolve("src/view.ts"), carom: resolve("src/index.ts") } },
  build: {
    target: ["chrome111", "firefox121", "safari16.4"],
    rolldownOptions: { input: ["index.html", "docs/examples/breakout/index.html"] },
    outDir: "dist/site",
    license: { fileName: NOTICES },
    // A strict content security policy refuses data: addresses.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 700,
  },
  test: {
    testTimeout: 120_000,
    // By default a machine with two cores would use one, and browser tests spend much of their time waiting.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    hookTimeout: 120_000,
    // Only the second project waits for a build and a browser.
    projects: [
      {
        extends: true,
        test: { name: "unit", include: ["tests/**/*.test.ts"], exclude: [...BUILT, "**/node_modules"] },
      },
      { extends: true, test: { name: "built", include: BUILT, globalSetup: "tests/setup.ts" } },
    ],
  },
});

import { defineConfig } from "vitest/config";

const BUILT = ["tests/{browser,cli}/*.test.ts"];

export default defineConfig({
  base: "./",
  build: {
    outDir: "dist/site",
    license: { fileName: "third-party-notices.txt" },
    // A strict content security policy refuses data: addresses.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 700,
  },
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Only the second project waits for a build and a browser.
    projects: [
      { extends: true, test: { name: "unit", include: ["tests/**/*.test.ts"], exclude: BUILT } },
      { extends: true, test: { name: "built", include: BUILT, globalSetup: "tests/setup.ts" } },
    ],
  },
});

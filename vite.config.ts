import { defineConfig } from "vitest/config";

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
    include: ["tests/**/*.test.ts"],
    globalSetup: "tests/setup.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

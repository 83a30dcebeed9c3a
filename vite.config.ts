import { appendFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { type BuildEnvironmentOptions, defineConfig, type Plugin } from "vitest/config";

const BUILT = ["tests/{browser,cli}/*.test.ts"];

const NOTICES = "third-party-notices.txt";

/** The Mozilla Public License asks that users be told where the source is. */
const SOURCE_OFFER = `
## Source code

bitecs 0.4.0 is used unchanged. Its source is at https://github.com/NateTheGreatt/bitECS.
`;

/**
 * Vitest reads an import through a getter at every use, which makes the simulation several times slower. `src` has no
 * import circle and no export that changes, so its files can take theirs as constants.
 */
const constantImports: Plugin = {
  name: "constant-imports",
  enforce: "post",
  transform: {
    filter: { id: /\/src\/.*\.ts$/ },
    handler: (code) => ({
      code: code.replace(
        /^import (\{[^}]*\}) from ("[^"]+");/gm,
        (_, names, path) => `const ${names.replaceAll(" as ", ": ")} = await import(${path});`,
      ),
      map: null,
    }),
  },
};

/** V8 takes a `const` for a constant, but neither a `var` nor an import. So the simulation is faster in one file. */
const SIM = { name: "sim", test: /src[\\/](sim|math)[\\/]/ };
const output = { topLevelVar: false, codeSplitting: { groups: [SIM] } };

/**
 * For the site, that file also holds all else that every page needs, since one large file compresses better than many
 * small ones. It leaves out `gameFrame` and `savedGame`, which only the examples use.
 */
const ENGINE = {
  name: "engine",
  test: /src[\\/](sim|math|table|timeline|render|view)[\\/](?!gameFrame|savedGame)|bitecs|valibot|jsonc/,
  includeDependenciesRecursively: false,
};

/** Parts of Pixi's renderers that the site never uses. */
const UNUSED_IN_PIXI =
  /^ +((Alpha|Stencil)MaskPipe|ExtractSystem|GenerateTextureSystem),$|Object\.assign\(GpuUboSystem[^;]*;/gm;

/** These would never be loaded. But the bundler would split what they share with the rest into many small files. */
const UNUSED_IMPORTS_IN_PIXI = /import\('[^']*(All|WebGPURenderer)\.mjs'\)/g;

const SITE: BuildEnvironmentOptions = {
  target: ["chrome111", "firefox121", "safari16.4"],
  rolldownOptions: {
    input: ["index.html", ...["breakout", "merge", "golf"].map((name) => `docs/examples/${name}/index.html`)],
    output: { ...output, codeSplitting: { groups: [ENGINE] } },
  },
  outDir: "dist/site",
  license: { fileName: NOTICES },
  // A strict content security policy refuses data: addresses.
  assetsInlineLimit: 0,
  chunkSizeWarningLimit: 1200,
};

/** The package and the command. Their dependencies stay imports. */
const LIBRARY: BuildEnvironmentOptions = {
  rolldownOptions: {
    input: Object.fromEntries(["index", "view", "cli/main"].map((name) => [name, `src/${name}.ts`])),
    output: { ...output, chunkFileNames: "shared/[name].js" },
  },
  outDir: "dist/lib",
};

export default defineConfig(({ isSsrBuild, mode }) => ({
  base: "./",
  plugins: [
    !isSsrBuild && {
      name: "site",
      // Pixi sets up sprite sheets, videos, masks and the names of colours, whether or not they are used.
      load: {
        filter: { id: /pixi\.js.lib.(spritesheet|rendering).init|colord.plugins.names/ },
        handler: () => "export default () => {};",
      },
      transform: {
        filter: { id: /pixi\.js.lib.*(SharedSystems|unsafe-eval.init|Ext|autoDetectRenderer)\.mjs/ },
        handler: (code) => code.replace(UNUSED_IN_PIXI, "").replace(UNUSED_IMPORTS_IN_PIXI, "{}"),
      },
      // QuickJS names its own address, which Vite takes for a file to ship.
      generateBundle(_, bundle) {
        for (const file of Object.keys(bundle)) if (file.endsWith(".mjs")) delete bundle[file];
      },
      writeBundle: ({ dir = "" }) => appendFileSync(resolve(dir, NOTICES), SOURCE_OFFER),
    },
  ],
  // The examples import the package by name, as anyone's game would.
  resolve: { alias: { "carom/view": resolve("src/view.ts"), carom: resolve("src/index.ts") } },
  build: isSsrBuild ? LIBRARY : SITE,
  test: {
    testTimeout: mode === "soak" ? 600_000 : 120_000,
    // By default a machine with two cores would use one.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Files share a process, so the code is loaded and compiled once.
    isolate: false,
    hookTimeout: 120_000,
    // Only the second project waits for a build and a browser.
    // A project does not inherit the mode, so each is given it. Otherwise the soak would run only the samples.
    projects: [
      {
        extends: true,
        mode,
        plugins: [constantImports],
        test: { name: "unit", include: ["tests/**/*.test.ts"], exclude: [...BUILT, "**/node_modules"] },
      },
      { extends: true, mode, test: { name: "built", include: BUILT, globalSetup: "tests/setup.ts" } },
    ],
  },
}));

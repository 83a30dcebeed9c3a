import { execFileSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { builtIn, codeBlocks, run, scratchFolder, startServer } from "../helpers.ts";

const exec = (cwd, program, ...args) =>
  execFileSync(program, args, {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
    env: { ...process.env, NODE_ENV: "", FORCE_COLOR: "0" },
  });

/** Packing builds anew, so it works on a copy: other tests are reading dist. */
function freshCheckout() {
  const folder = scratchFolder();
  cpSync(".", folder, {
    recursive: true,
    filter: (path) => !["node_modules", "dist", ".git"].includes(basename(path)),
  });
  return folder;
}

function fromPack() {
  const folder = freshCheckout();
  exec(folder, "npm", "ci", "--prefer-offline", "--no-audit", "--ignore-scripts");
  return join(folder, exec(folder, "npm", "pack").trim().split("\n").at(-1));
}

function fromGit() {
  const folder = freshCheckout();
  const git = (...args) =>
    exec(
      folder,
      "git",
      "-c",
      "user.name=test",
      "-c",
      "user.email=test@example.com",
      "-c",
      "commit.gpgsign=false",
      ...args,
    );
  git("init");
  git("add", ".");
  git("commit", "-m", "Test");
  return `git+${pathToFileURL(folder)}`;
}

test.each([
  ["npm pack", fromPack],
  ["a git URL", fromGit],
])(
  "installed from %s, the command, the server, the library and its types work",
  { timeout: 300_000 },
  async (_, source) => {
    const home = scratchFolder();
    writeFileSync(join(home, "package.json"), '{"type": "module"}');
    exec(home, "npm", "install", "--prefer-offline", "--no-audit", source(), "bitecs@0.4.0");
    const command = join(home, "node_modules/.bin/carom");

    expect(JSON.parse(exec(home, command, "run", "lab3", "--ticks", "5"))).toEqual(run(builtIn("lab3"), 5));
    const url = await startServer(command);
    const [, script] = (await (await fetch(url)).text()).match(/src="(.+?\.js)"/);
    expect((await fetch(new URL(script, url))).status).toBe(200);

    for (const code of ["docs/guide.md", "docs/library.md"].flatMap((page) => codeBlocks(page, "js"))) {
      writeFileSync(join(home, "example.mjs"), code);
      expect(exec(home, "node", "example.mjs")).toBe(code.match(/; \/\/ (.*\n)$/)[1]);
    }

    const typed = `import { createSimulation, snapshot, type World } from "carom";
    const world: World = createSimulation({ balls: [{ x: 0, y: 0, r: 1 }] });
    export const x: number = world.components.Position.x[0] + snapshot(world).balls[0].vx;
    // @ts-expect-error
    createSimulation({ rules: "fuzzy" });`;
    writeFileSync(join(home, "typed.ts"), typed);
    expect(
      exec(home, resolve("node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "typed.ts"),
    ).toBe("");
  },
);

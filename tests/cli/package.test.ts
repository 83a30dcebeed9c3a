import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { launch, serveSite } from "../browser/launch.mjs";
import { poll } from "../browser/page.ts";
import { builtIn, codeBlocks, run, scratchFolder, someOf, startServer, text } from "../helpers.ts";

const exec = (cwd, program, ...args) =>
  execFileSync(program, args, {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
    env: { ...process.env, NODE_ENV: "", FORCE_COLOR: "0" },
  });

function freshCheckout() {
  const folder = scratchFolder();
  cpSync(".", folder, {
    recursive: true,
    filter: (path) => !["node_modules", "dist", ".git"].includes(basename(path)),
  });
  return folder;
}

/** It packs what has been built already. A new build would pull dist from under the other tests. */
function fromPack() {
  const folder = scratchFolder();
  return join(
    folder,
    exec(".", "npm", "pack", "--ignore-scripts", "--pack-destination", folder).trim().split("\n").at(-1),
  );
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

/** Built by an empty Vite project's own defaults, and then played. */
async function tryViewAndExample(home) {
  cpSync(join(home, "node_modules/carom/docs/examples/breakout"), home, { recursive: true });
  const main = join(home, "main.ts");
  const typeCheck = ["--noEmit", "--strict", "--module", "nodenext", "--allowImportingTsExtensions", main];
  expect(exec(home, resolve("node_modules/.bin/tsc"), ...typeCheck)).toBe("");
  appendFileSync(main, "Object.assign(window, { mount, table, breakout });");
  exec(home, resolve("node_modules/.bin/vite"), "build", "--base", "./");

  const [browser, site] = await Promise.all([launch(), serveSite(join(home, "dist"))]);
  onTestFinished(() => Promise.all([browser.close(), site.close()]));
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.goto(site.url);
  await page.waitForSelector("canvas");
  await page.keyboard.press("Enter");
  await page.getByText(/Score [1-9]/).waitFor();

  await page.evaluate(async () => {
    const card = () =>
      window.hasStarted ? undefined : { title: "Ready?", buttons: [{ label: "Begin", input: "go" }] };
    const plugin = {
      name: "waiting",
      keys: { go: [] },
      card,
      before: [({ input }) => (window.hasStarted ||= input.pressed?.go)],
    };
    document.activeElement.blur();
    window.waiting = await mount(document.body.appendChild(document.createElement("div")), {}, { plugins: [plugin] });
  });
  await page.getByRole("button", { name: "Begin" }).click();
  await page.waitForFunction(() => window.hasStarted);
  await page.evaluate(() => window.waiting.destroy());

  const seen = await page.evaluate(async () => {
    const place = () => document.body.appendChild(document.createElement("div"));
    const balls = [{ x: 0, y: 0, vx: 1, r: 5 }];
    const [a, b] = await Promise.all([
      mount(place(), { balls }, { paused: true }),
      mount(place(), { balls }, { debug: true }),
    ]);
    const xs = [() => a.step(10), () => a.seek(4), () => a.step(2), () => a.seek(20)].map(
      (act) => act() ?? a.world.components.Position.x[2],
    );
    const heights = [...document.querySelectorAll("canvas")].map(({ clientHeight }) => clientHeight > 100);
    a.destroy();
    while (b.world.stats.ticks < 5) await new Promise(requestAnimationFrame);
    const refusal = await mount(place(), table).catch(({ message }) => message);
    const canvases = document.querySelectorAll("canvas").length;
    // As React's strict mode does: the first is destroyed as soon as it is there, and the second is under way by then.
    document.activeElement.blur();
    const home = place();
    const [first, second] = [1, 2].map(() => mount(home, { balls }, { controls: true }));
    await second;
    (await first).destroy();
    const refused = (plugin) =>
      mount(place(), { balls }, { plugins: [{ name: "mine", ...plugin }] }).catch(({ message }) => message);
    const mistakes = [await refused({ keys: { up: ["Arrowup"] } }), await refused({ images: { hero: "nobody.png" } })];
    for (const slip of [() => null.x, (world) => world.components.Position.x.fill(Number.NaN)]) {
      const element = place();
      const game = await mount(element, { balls }, { paused: true, plugins: [{ name: "mine", after: [slip] }] });
      await (async () => game.step())().catch(() => {});
      mistakes.push(element.querySelector("[role=alert]").textContent);
    }
    return { mistakes, xs, heights, canvases, refusal, hasFocus: home.contains(document.activeElement) };
  });
  const refusal = expect.stringContaining("Game is a component that no plugin declares");
  const mistakes = [
    /"mine".*Write "ArrowUp"/,
    /"mine".*"hero".*nobody.png/,
    /"mine", system after.0.*null/,
    /"mine".*after.0.*NaN/,
  ].map((pattern) => expect.stringMatching(pattern));
  expect([seen, faults]).toEqual([
    { mistakes, xs: [10, 4, 6, 20], heights: [true, true, true], canvases: 2, refusal, hasFocus: true },
    [],
  ]);
  // Its games would go on drawing, and slow whatever comes next.
  await page.close();
}

async function tryNewGame(command) {
  const home = join(scratchFolder(), "My Game");
  exec(".", command, "new", home);
  expect(() => exec(".", command, "new", home)).toThrow("is not empty");
  exec(home, "npm", "install", "--prefer-offline", "--no-audit");
  expect(exec(home, "npm", "test")).toContain("1 passed");
  exec(home, "npm", "run", "build");

  const carom = join(home, "node_modules/carom");
  const pages = [
    "README.md",
    "CHANGELOG.md",
    ...readdirSync(join(carom, "docs"))
      .filter((file) => file.endsWith(".md"))
      .map((file) => `docs/${file}`),
  ];
  const links = pages.flatMap((file) =>
    [...text(join(carom, file)).matchAll(/\]\((?!http|#)([^)#]+)/g)].map(([, path]) =>
      join(carom, dirname(file), path),
    ),
  );
  expect([links.length > 30, links.filter((path) => !existsSync(path))]).toEqual([true, []]);

  const [browser, site] = await Promise.all([launch(["--disable-3d-apis"]), serveSite(join(home, "dist"))]);
  onTestFinished(() => Promise.all([browser.close(), site.close()]));
  const page = await browser.newPage();
  await page.goto(site.url);
  await poll(() => page.innerText("body")).toContain("Balls: 8");
  await page.keyboard.press("Enter");
  await poll(() => page.innerText("body")).toContain("Balls: 7");
}

test.each(
  someOf(
    [
      ["npm pack", fromPack],
      ["a git URL", fromGit],
    ],
    2,
  ),
)(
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

    const typed = `import { createSimulation, snapshot, step, type World } from "carom";
    const world: World = createSimulation({ balls: [{ x: 0, y: 0, r: 1 }] });
    export const x: number = world.components.Position.x[0] + snapshot(world).balls[0].vx;
    step(createSimulation({ $schema: "", cue: { x: 0, y: 0, r: 1 }, puzzle: { stock: [{ width: 1, height: 1 }], bounces: 1 } }));
    const bricks = { name: "bricks", components: { Brick: { hits: 1 } }, after: [(each: World) => step(each)] };
    const { components } = createSimulation({}, { plugins: [bricks, { name: "b", components: { Score: { points: 0 } } }] });
    export const hits: Float64Array[] = [components.Brick.hits, components.Score.points];
    // @ts-expect-error
    components.Brick.points;
    // @ts-expect-error
    createSimulation({ rules: "fuzzy" });`;
    writeFileSync(join(home, "typed.ts"), typed);
    expect(
      exec(home, resolve("node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "typed.ts"),
    ).toBe("");
    await tryViewAndExample(home);
    await tryNewGame(command);
  },
);

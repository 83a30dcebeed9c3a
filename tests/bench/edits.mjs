// The page's own edits, on a running table. They are not in the package, so Vite builds them from the source.
import { build } from "vite";
import { createSimulation, step } from "../../dist/lib/index.js";
import { figure, median, printTable, timed } from "./race.mjs";
import { gas } from "./scenes.mjs";

export async function timeEdits() {
  const input = ["tests/timeline/driver.ts", "src/tools/editor/things.ts", "src/timeline/edit.ts"];
  await build({
    configFile: false,
    logLevel: "error",
    build: {
      ssr: true,
      outDir: "dist/edits",
      rolldownOptions: {
        input,
        output: { topLevelVar: false, codeSplitting: { groups: [{ name: "sim", test: /src.(sim|math)/ }] } },
      },
    },
  });
  const [{ open, playTicks }, { addThing }, { undoOrRedo }] = await Promise.all(
    ["driver", "things", "edit"].map((name) => import(`../../dist/edits/${name}.js`)),
  );

  const timeline = playTicks(open(gas(100_000)), 20);
  // The mean counts, because the page's keyframes and samples fall on some ticks only.
  const [world, spent] = [createSimulation(gas(100_000)), { page: 0, headless: 0 }];
  for (let tick = 0; tick < 20; tick++) step(world);
  for (let turn = 0; turn < 32; turn++) {
    spent.page += timed(() => playTicks(timeline, 4));
    spent.headless += timed(() => Array.from({ length: 4 }, () => step(world)));
  }
  const means = Object.entries(spent).map(([name, ms]) => [name, figure(ms / 128), figure(ms / spent.headless)]);
  printTable("A tick of gas(100000)", ["Where", "ms", "Times headless"], means);

  const times = {};
  const time = (name, work) => {
    times[name] = [...(times[name] ?? []), timed(work)];
  };
  for (let at = 100; at < 1600; at += 100) {
    const things = {
      wall: { left: at, top: at, right: at + 120, bottom: at + 20, factor: 1 },
      ball: { x: at, y: 50, vx: 1, vy: 1, r: 3 },
    };
    for (const [kind, thing] of Object.entries(things)) {
      time("A tick", () => playTicks(timeline, 1));
      time(`Adding a ${kind}`, () => addThing(timeline, kind, thing));
      time(`Undoing the ${kind}`, () => undoOrRedo(timeline, "undo"));
    }
  }
  const rows = Object.entries(times).map(([name, all]) => [
    name,
    figure(median(all)),
    figure(median(all) / median(times["A tick"])),
  ]);
  printTable("Edits to a running gas(100000), as the page makes them", ["What", "ms", "In ticks"], rows);
}

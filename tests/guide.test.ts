// The guide's second half needs an installed package, so it runs in cli/package.test.ts.
import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "vitest";
import { ball, codeBlocks, expectBalls, scratchFolder, text } from "./helpers.ts";

test("the guide's wind, as one file and one line in the schedule, compiles and blows", () => {
  const [system, importLine, scheduleLine] = codeBlocks("docs/guide.md", "ts");
  const cwd = scratchFolder();
  for (const path of ["src", "package.json", "tsconfig.json", "tsconfig.lib.json"]) {
    cpSync(path, join(cwd, path), { recursive: true });
  }
  symlinkSync(resolve("node_modules"), join(cwd, "node_modules"), "junction");
  writeFileSync(join(cwd, "src/sim/systems/blowWind.ts"), system);
  const schedule = text("src/sim/step.ts").replace("  run(applyDrag, world);\n", `$&${scheduleLine}`);
  writeFileSync(join(cwd, "src/sim/step.ts"), importLine + schedule);

  execFileSync("npm", ["run", "build:lib"], { cwd });
  const input = JSON.stringify({ balls: [ball(0, 0, 0, 0, 1), ball(0, 50, 0, 0, 2)] });
  const output = execFileSync("node", ["dist/lib/cli/main.js", "run", "-", "--ticks", "10"], { cwd, input });
  expectBalls(JSON.parse(output), [{ vx: 20 }, { vx: 5 }]);
});

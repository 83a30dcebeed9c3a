import { execSync } from "node:child_process";
import { expect, test } from "vitest";

const countTests = (mode) =>
  JSON.parse(execSync(`npx vitest list tests/sim/overlaps.test.ts --project unit --mode ${mode} --json`)).length;

test("the soak takes more of a sweep's cases than the usual run does", () => {
  expect(countTests("soak")).toBeGreaterThan(countTests("test"));
});

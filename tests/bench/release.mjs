// Version 1.0.0, built from the repository's history, as one more contestant.
import { execSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

const COMMIT = "aa83596";
const folder = fileURLToPath(new URL(`../../node_modules/.cache/carom-${COMMIT}/`, import.meta.url));

if (!existsSync(`${folder}dist/lib/index.js`)) {
  mkdirSync(folder, { recursive: true });
  execSync(`git archive ${COMMIT} | tar -x -C "${folder}" && npx tsc -p "${folder}tsconfig.lib.json"`, {
    stdio: "inherit",
  });
}

export const release = await import(`${folder}dist/lib/index.js`);

// Version 1.0.0, built from the repository's history, as one more contestant.
import { execSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

const COMMIT = "aa83596";
const folder = fileURLToPath(new URL(`../../dist/${COMMIT}/`, import.meta.url));

if (!existsSync(`${folder}dist/lib/index.js`)) {
  mkdirSync(folder, { recursive: true });
  execSync(`git archive ${COMMIT} src package.json tsconfig.json tsconfig.lib.json | tar -x -C "${folder}"`);
  execSync(`npx tsc -p "${folder}tsconfig.lib.json"`, { stdio: "inherit" });
}

export const release = await import(`${folder}dist/lib/index.js`);

// `carom new`: writes a project with a small game. The project gets its own copy of Carom, which is not on npm.
import { execSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { packagePath } from "./paths.ts";

const writeJson = (path: string, data: object): void => writeFileSync(path, `${JSON.stringify(data, null, 2)}\n`);

export function newGame(folder: string): void {
  if (existsSync(folder) && !statSync(folder).isDirectory())
    throw new Error(`${folder} is a file. Name a new or empty folder.`);
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new Error(`${folder} is not empty. Name a new or empty folder.`);
  const {
    scripts: _,
    bin: _bin,
    devDependencies: tools,
    ...carom
  } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  const tarball = `carom-${carom.version}.tgz`;

  // Pack a copy, because `npm pack` in place would run the build. The copy leaves out the site and the `bin` entry.
  const copy = mkdtempSync(join(tmpdir(), "carom-"));
  try {
    for (const path of ["README.md", ...carom.files.filter((each: string) => each !== "dist/site")]) {
      cpSync(packagePath(path), join(copy, path), { recursive: true });
    }
    writeJson(join(copy, "package.json"), carom);
    execSync("npm pack", { cwd: copy, stdio: "pipe" });
    mkdirSync(join(folder, "vendor"), { recursive: true });
    cpSync(join(copy, tarball), join(folder, "vendor", tarball));
  } finally {
    rmSync(copy, { recursive: true });
  }

  cpSync(packagePath("assets/new-game"), folder, { recursive: true });
  writeFileSync(join(folder, ".gitignore"), "node_modules\ndist\n");
  writeJson(join(folder, "package.json"), {
    name:
      basename(resolve(folder))
        .toLowerCase()
        .match(/[a-z\d]+/g)
        ?.join("-") ?? "game",
    private: true,
    type: "module",
    // A strict content security policy would refuse an image that Vite had inlined as a data: address.
    scripts: { start: "vite", test: "tsc && vitest run", build: "vite build --base ./ --assetsInlineLimit 0" },
    dependencies: { bitecs: carom.dependencies.bitecs, carom: `file:vendor/${tarball}` },
    devDependencies: { typescript: tools.typescript, vite: tools.vite, vitest: tools.vitest },
  });
  console.log(`Made a game in ${folder}. In that folder, run:\n\n  npm install\n  npm start`);
}

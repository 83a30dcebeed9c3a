// Runs once before the tests: builds the product, and finds or installs a browser.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

function findBrowser() {
  const { CHROME_PATH, PATH = "", PROGRAMFILES = "" } = process.env;
  if (CHROME_PATH && !existsSync(CHROME_PATH)) throw new Error(`CHROME_PATH names no file: ${CHROME_PATH}`);
  return [
    CHROME_PATH,
    ...NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name))),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    join(PROGRAMFILES, "Google/Chrome/Application/chrome.exe"),
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}

function installBrowser() {
  const withApt = process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release");
  const command = withApt
    ? "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium"
    : "npx playwright-core install chromium";
  console.log(`No Chrome or Chromium was found, and CHROME_PATH is not set. Installing one: ${command}`);
  execSync(command, { stdio: "inherit" });
  return findBrowser();
}

export default function setup() {
  // Vitest sets NODE_ENV to "test", which would give a development build.
  execSync("npm run build", { env: { ...process.env, NODE_ENV: "production" } });
  process.env.CHROME_PATH = findBrowser() ?? installBrowser();
}

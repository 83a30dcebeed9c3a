// Runs once before the tests that need it: builds the product, and finds or installs the browsers.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findBrowser, findFirefox } from "./browser/launch.mjs";

const hasApt = process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release");
const apt = (name) => `apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${name}`;

function install(what, command) {
  console.log(`No ${what} was found. Installing one: ${command}`);
  execSync(command, { stdio: "inherit" });
}

export default function setup() {
  // Vitest sets NODE_ENV to "test", which would give a development build.
  execSync("npm run build", { env: { ...process.env, NODE_ENV: "production" } });
  // The headless shell opens a page in half the time that the whole browser takes.
  const wantsShell = hasApt && !process.env.CHROME_PATH && !findBrowser()?.includes("headless-shell");
  if (wantsShell) install("headless Chromium", `${apt("chromium-headless-shell")} || ${apt("chromium")}`);
  if (!findBrowser()) install("Chrome or Chromium", "npx playwright-core install chromium");
  if (!findFirefox() && hasApt) install("Firefox", apt("firefox-esr"));
}

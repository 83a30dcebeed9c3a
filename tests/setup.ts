// Runs once before the tests: builds the product, and finds or installs a browser.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findBrowser } from "./browser/launch.mjs";

function installBrowser() {
  const withApt = process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release");
  const command = withApt
    ? "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium"
    : "npx playwright-core install chromium";
  console.log(`No Chrome or Chromium was found, and CHROME_PATH is not set. Installing one: ${command}`);
  execSync(command, { stdio: "inherit" });
}

export default function setup() {
  // Vitest sets NODE_ENV to "test", which would give a development build.
  execSync("npm run build", { env: { ...process.env, NODE_ENV: "production" } });
  if (!findBrowser()) installBrowser();
}

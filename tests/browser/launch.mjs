import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import sirv from "sirv";

const FLAGS = [
  "--disable-gpu",
  "--enable-unsafe-swiftshader",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
  "--disable-quic",
];

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

export function findBrowser() {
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

export const launch = (flags = []) => chromium.launch({ executablePath: findBrowser(), args: [...FLAGS, ...flags] });

/** Serves the built site under a sub-path and a strict content security policy, so every test checks both. */
export async function serveSite() {
  const files = sirv("dist/site", { dev: true });
  const server = createServer((request, response) => {
    response.setHeader("Content-Security-Policy", "default-src 'self'; base-uri 'none'; object-src 'none'");
    if (!request.url.startsWith("/some/path/")) return response.writeHead(404).end();
    request.url = request.url.slice("/some/path".length);
    files(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { url: `http://127.0.0.1:${server.address().port}/some/path/`, close: () => server.close() };
}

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

// Without a GPU, painting is much of a test's time. So these screens have few pixels for their size.
export const DESKTOP = { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 0.5 };
export const SHARP = { ...DESKTOP, deviceScaleFactor: 1 };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 1, hasTouch: true, isMobile: true };

const { PATH = "", PROGRAMFILES = "" } = process.env;

/** The program that the environment variable names, or else the first of these that exists. */
function findProgram(variable, names, ...paths) {
  const named = process.env[variable];
  if (named && !existsSync(named)) throw new Error(`${variable} names no file: ${named}`);
  const onPath = names.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return [named, ...onPath, ...paths].find((path) => path && existsSync(path));
}

export const findBrowser = () =>
  findProgram(
    "CHROME_PATH",
    ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"],
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    join(PROGRAMFILES, "Google/Chrome/Application/chrome.exe"),
    chromium.executablePath(),
  );

export const findFirefox = () =>
  findProgram(
    "FIREFOX_PATH",
    ["firefox-esr", "firefox"],
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    join(PROGRAMFILES, "Mozilla Firefox/firefox.exe"),
  );

export const launch = (flags = []) => chromium.launch({ executablePath: findBrowser(), args: [...FLAGS, ...flags] });

/** Serves the built site under a sub-path and a strict content security policy, so every test checks both. */
export async function serveSite(folder = "dist/site") {
  const files = sirv(folder, { maxAge: 3600 });
  const server = createServer((request, response) => {
    response.setHeader("Content-Security-Policy", "default-src 'self'; base-uri 'none'; object-src 'none'");
    if (!request.url.startsWith("/some/path/")) return response.writeHead(404).end();
    request.url = request.url.slice("/some/path".length);
    files(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { url: `http://127.0.0.1:${server.address().port}/some/path/`, close: () => server.close() };
}

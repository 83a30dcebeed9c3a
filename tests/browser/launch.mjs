import { once } from "node:events";
import { createServer } from "node:http";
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

export const launch = (flags = []) =>
  chromium.launch({ executablePath: process.env.CHROME_PATH, args: [...FLAGS, ...flags] });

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

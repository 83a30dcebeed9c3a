import { createRequire } from "node:module";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { text } from "../helpers.ts";
import { DESKTOP, launch, serveSite } from "./launch.mjs";

const AXE = text(createRequire(import.meta.url).resolve("axe-core/axe.min.js"));

/** The canvas renderer keeps only these bits of a colour. */
export const CANVAS_COLORS = 0xf0f0f0;

export const poll = (read) => expect.poll(read, { timeout: 30_000 });

/** These two are for `page.evaluate`. IndexedDB stays full until the page is loaded again. */
export const failWrites = `IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }; 0`;
export const fillStorage = `localStorage.clear(); localStorage.filler = "x".repeat(5 * 2 ** 20 - 50); ${failWrites}`;

/**
 * Gives a test file its browser. Any console error, or request to another origin, fails the test that caused it.
 * WebGL in software is slow, so unless it is asked for, Pixi's canvas renderer draws.
 */
export function useBrowser({ webGl = false } = {}) {
  const flags = webGl ? [] : ["--disable-3d-apis"];
  let browser;
  let site;
  beforeAll(async () => {
    [browser, site] = await Promise.all([launch(flags), serveSite()]);
  });
  afterAll(async () => {
    await browser.close();
    site.close();
  });

  return async function open(address = "", device = DESKTOP, beforeLoad = undefined) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...device });
    const faults = [];
    const origins = [site.url, new URL(address, site.url)].map((url) => new URL(url).origin);
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on(
      "request",
      (request) => origins.some((origin) => request.url().includes(origin)) || faults.push(request.url()),
    );
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    if (beforeLoad) await context.addInitScript(beforeLoad);
    const newTab = async (to) => {
      const player = Object.assign(playerOf(await context.newPage(), site.url, device.hasTouch), { newTab });
      await player.go(to);
      return player;
    };
    return newTab(address);
  };
}

function playerOf(page, base, hasTouch) {
  const frames = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  // Playwright is slow to pass a large object, and quick to pass a string.
  const snapshot = async () => JSON.parse(await page.evaluate(() => JSON.stringify(carom.snapshot())));
  const ready = () =>
    page.waitForFunction(
      () => !!(window.carom ?? (!document.title.includes("Carom") && document.querySelector("canvas"))),
    );

  /** Where a point of a walled table is in the window, at the zoom that fits it. */
  async function onScreen(x, y, pane = 0) {
    await frames();
    const { walls } = await snapshot();
    const frame = await page.locator(".pane").nth(pane).boundingBox();
    const [left, top] = ["left", "top"].map((side) => Math.min(...walls.map((wall) => wall[side])));
    const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...walls.map((wall) => wall[side])));
    const scale = Math.min((frame.width - 24) / (right - left), (frame.height - 24) / (bottom - top));
    return {
      x: frame.x + frame.width / 2 + (x - (left + right) / 2) * scale,
      y: frame.y + frame.height / 2 + (y - (top + bottom) / 2) * scale,
    };
  }

  /** The RGBA bytes of a part of the window, as a screenshot shows it. */
  async function screenBytes(clip) {
    await frames();
    const png = await page.screenshot({ clip, scale: "css" });
    const decode = async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, image.width, image.height).data;
    };
    return page.evaluate(decode, png.toString("base64"));
  }

  async function touch(...steps) {
    const session = await page.context().newCDPSession(page);
    for (const [i, touchPoints] of [...steps, []].entries()) {
      const type = i === 0 ? "touchStart" : i < steps.length ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await frames();
    }
  }

  async function dragOnScreen(from, to) {
    if (hasTouch) return touch([from], [{ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }], [to]);
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 3 });
    await page.mouse.up();
    await frames();
  }

  return {
    page,
    frames,
    snapshot,
    onScreen,
    touch,
    message: () => page.textContent("#message"),
    step: (ticks) => page.evaluate((count) => carom.step(count), ticks),
    load: (table) => page.evaluate((file) => carom.load(file), JSON.stringify(table)),
    async go(address) {
      // An address that differs only in its fragment would not load the page again.
      if (page.url() !== "about:blank") await page.goto("about:blank");
      await page.goto(new URL(address, base).href);
      await ready();
    },
    /** The records of the user's tables, each overwritten with `changes` first if those are given. */
    storedTables: (changes) =>
      page.evaluate(async (fields) => {
        const resultOf = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
        const store = (await resultOf(indexedDB.open("carom-tables")))
          .transaction("tables", "readwrite")
          .objectStore("tables");
        const records = (await resultOf(store.getAll())).map((record) => ({ ...record, ...fields }));
        for (const record of fields ? records : []) await resultOf(store.put(record));
        return JSON.parse(JSON.stringify(records));
      }, changes),
    dropFile: (name, content) =>
      page.evaluate(
        ([fileName, body]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([body], fileName));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        },
        [name, content],
      ),
    async reload() {
      await page.reload();
      await ready();
    },
    /** Such as "ArrowUp*3 Enter". */
    async keys(sequence) {
      for (const [key, times = 1] of sequence.split(" ").map((word) => word.split("*"))) {
        for (let i = 0; i < times; i++) await page.keyboard.press(key);
      }
      await frames();
    },
    /** Taps or clicks the control or section heading with this name. */
    async press(name) {
      const control = page
        .getByRole("button", { name })
        .or(page.locator("summary", { hasText: name }))
        .locator("visible=true");
      const inDialog = page.locator("dialog[open]").locator(control);
      await ((await inDialog.count()) ? inDialog : control).first()[hasTouch ? "tap" : "click"]();
      await frames();
    },
    async type(label, value) {
      const field = page.getByLabel(label, { exact: true }).locator("visible=true");
      await field.fill(String(value));
      await field.blur();
      await frames();
    },
    async tap(x, y, pane) {
      const at = await onScreen(x, y, pane);
      await (hasTouch ? page.touchscreen.tap(at.x, at.y) : page.mouse.click(at.x, at.y));
      await frames();
    },
    async drag(start, end) {
      await dragOnScreen(await onScreen(...start), await onScreen(...end));
    },
    dragOnScreen,
    async colorAt(x, y, pane) {
      const bytes = await screenBytes({ ...(await onScreen(x, y, pane)), width: 1, height: 1 });
      return (bytes[0] << 16) | (bytes[1] << 8) | bytes[2];
    },
    /** How many pixels of the table are close to this colour. */
    async pixelsOf(color) {
      const bytes = await screenBytes(await page.locator(".pane").first().boundingBox());
      const isClose = (at) => [16, 8, 0].every((shift, i) => Math.abs(bytes[at + i] - ((color >> shift) & 255)) < 24);
      let count = 0;
      for (let at = 0; at < bytes.length; at += 4) count += isClose(at);
      return count;
    },
    async download(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), this.press(name)]);
      return text(await download.path());
    },
    async accessibilityFaults() {
      await frames();
      await page.evaluate(AXE);
      const { violations } = await page.evaluate(() => axe.run({ preload: false }));
      return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
    },
  };
}

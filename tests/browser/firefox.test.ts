// A short tour in Firefox. It has no WebGL when headless, so this is also the plain canvas.
import puppeteer from "puppeteer-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { encodeLink } from "../../src/table/link.ts";
import { builtIn, hash, json, run, someOf } from "../helpers.ts";
import { mixedTable } from "../sim/mixedTables.ts";
import { findFirefox, serveSite } from "./launch.mjs";
import { poll } from "./page.ts";

const QUIET = {
  "app.update.enabled": false,
  "toolkit.telemetry.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
};

let browser;
let site;
beforeAll(async () => {
  if (!findFirefox()) throw new Error("These tests need Firefox. Install it, or set FIREFOX_PATH.");
  const options = { browser: "firefox", executablePath: findFirefox(), headless: true, extraPrefsFirefox: QUIET };
  [browser, site] = await Promise.all([puppeteer.launch(options), serveSite()]);
});
afterAll(async () => {
  await browser.close();
  site.close();
});

async function open(address) {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  const snapshot = async () => JSON.parse(await page.evaluate(() => JSON.stringify(window.carom?.snapshot() ?? null)));
  await page.goto(site.url + address);
  await poll(snapshot).not.toBeNull();
  return { page, snapshot };
}

test("the lab's table starts, takes keys, and is kept across a reload", async () => {
  const { page, snapshot } = await open("?table=lab3");
  await poll(async () => (await snapshot()).stats.ticks).toBeGreaterThan(10);
  for (const key of [" ", "ArrowDown", "2", "Enter", "d"]) await page.keyboard.press(key);
  await poll(() => page.evaluate(() => document.getElementById("legend").hidden)).toBe(false);
  const mine = await snapshot();
  expect([mine.walls.length, mine.walls[6].factor]).toEqual([7, 1.5]);
  await page.reload();
  await poll(snapshot).toEqual(mine);
});

test("a link opens, and one is made", async () => {
  const table = run(builtIn("lab3"), 50);
  const { page, snapshot } = await open(`?paused#${await encodeLink(table)}`);
  expect(await snapshot()).toEqual(table);
  await page.evaluate(() => document.querySelector("[data-command=link]").click());
  const link = () => page.evaluate(() => document.getElementById("link").value);
  await poll(link).toContain("#t=");
  expect(await (await open(`?paused${new URL(await link()).hash}`)).snapshot()).toEqual(table);
});

test("under either rules, 500 ticks give the same bytes as in Node", async () => {
  const { page, snapshot } = await open("?paused");
  for (const rules of ["lab", "exact"]) {
    await page.evaluate((text) => carom.load(text), JSON.stringify({ ...json("tests/fixtures/mixed.json"), rules }));
    await page.evaluate(() => carom.step(500));
    expect(hash((await snapshot()).balls)).toBe(hash(run({ ...json("tests/fixtures/mixed.json"), rules }, 500).balls));
  }
});

test("so do tables with friction, spin and turning rails", async () => {
  const { page, snapshot } = await open("?paused");
  for (const table of someOf([1, 2, 3, 4, 5, 6], 3).map((seed) => mixedTable(seed, true))) {
    await page.evaluate((text) => carom.load(text), JSON.stringify(table));
    await page.evaluate(() => carom.step(200));
    expect(hash(await snapshot())).toBe(hash(run(table, 200)));
  }
});

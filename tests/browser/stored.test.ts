// Never change the files in tests/fixtures/v2: they stand for what users have saved.
import { expect, test } from "vitest";
import { json, text } from "../helpers.ts";
import { poll, useBrowser } from "./page.ts";

const open = useBrowser();
const sample = (name) => text(`tests/fixtures/v2/${name}`).trim();
const expected = json("tests/fixtures/v2/expected.json");

test("version 2's file and links open whole, and its pinball replay reaches its score", async () => {
  const table = JSON.parse(sample("table.json"));
  const player = await open(`?paused${sample("link.txt")}`);
  expect(await player.snapshot()).toMatchObject(table);
  await player.go(`?paused${sample("pinball-link.txt")}`);
  await player.step(expected.pinball.ticks);
  expect((await player.snapshot()).components.Pinball.score).toBe(expected.pinball.score);
  await player.load(table);
  expect(await player.snapshot()).toMatchObject(table);
});

/** It runs in the page. In the sample, each Float64Array is written as a list of strings, because JSON has no NaN. */
function fillStorage([storage, database]) {
  Object.assign(localStorage, JSON.parse(storage));
  const records = JSON.parse(database, (_, value) =>
    value?.Float64Array ? Float64Array.from(value.Float64Array, Number) : value,
  );
  const request = indexedDB.open("carom-tables", 1);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("tables", { keyPath: "id" });
    for (const record of records) store.put(record);
  };
  return new Promise((done) => (request.onsuccess = () => done(request.result.close())));
}

test("version 2's browser storage opens whole: an own table with its journal, games, a best score and a draft", async () => {
  const player = await open("?paused&embed");
  await player.page.evaluate(fillStorage, [sample("storage.json"), sample("database.json")]);
  await player.go("");
  expect(await player.snapshot()).toMatchObject(expected.ownTable);
  await player.keys("n");
  expect(await player.snapshot()).toMatchObject(expected.restarted);

  await player.go("?table=eight-ball");
  expect(await player.snapshot()).toMatchObject(expected.eightBall);
  await player.go("?table=pinball&paused");
  await poll(() => player.page.textContent(".carom-score")).toContain(expected.pinball.score.toLocaleString("en"));
  await player.go("?table=lab3&paused&rule");
  await poll(() => player.page.textContent(".cm-content")).toContain("// My draft");
  await player.go("docs/examples/merge/");
  await poll(() => player.page.textContent(".carom-screen")).toContain("Paused");
});

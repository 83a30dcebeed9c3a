// What Carom 1.0 and 1.1 stored moves into the database whole.
import { openDB } from "idb";
import { expect, test } from "vitest";
import { timelineOf } from "../../src/app/document.ts";
import { listOwnTables } from "../../src/app/storage/listing.ts";
import { loadOwnTable } from "../../src/app/storage/ownTables.ts";
import { ballsOf } from "../../src/sim/queries.ts";
import { areaOf } from "../../src/table/area.ts";
import { restart } from "../../src/timeline/restart.ts";
import { scatterAnew } from "../../src/tools/editor/random.ts";
import { changeThing, handleOf } from "../../src/tools/editor/things.ts";
import { ball, box, json, run } from "../helpers.ts";
import { present } from "./driver.ts";
import { useStorage, whileWritesFail } from "./storage.ts";

useStorage();

const opened = async (id) => timelineOf((await loadOwnTable(id)).document);
const storeOld = (id, record) =>
  localStorage.setItem(
    `carom:table:${id}`,
    JSON.stringify({ version: 1, revision: "r", savedAt: 1, paused: true, ...record }),
  );

/** The first ball is sunk by tick 10, and all three look alike. */
const TABLE = { walls: box(200), pockets: [{ x: 30, y: 20, r: 4 }], balls: [20, 60, 100].map((y) => ball(20, y, 1)) };
const [table, now] = [0, 10].map((ticks) => ({ ...run(TABLE, ticks), version: 1 }));
const scatter = { count: 1, seed: 1, radius: [5, 5], speed: [1, 1] };

test("the sample from 1.0 goes from its old place only once it has landed, and opens meanwhile", async () => {
  const [key, text] = Object.entries(json("tests/fixtures/v1/storage.json")).find(([name]) => name.includes("table:"));
  const [id, expected] = [key.slice("carom:table:".length), { ...json("tests/fixtures/v1/table.json"), version: 2 }];
  localStorage.setItem(key, text);
  await whileWritesFail(async () => expect(present(await opened(id))).toMatchObject(expected));
  expect(localStorage.getItem(key)).toBe(text);
  expect(await listOwnTables()).toMatchObject([{ id, name: "Lab 3" }]);
  expect(localStorage.getItem(key)).toBeNull();
  expect(present(await opened(id))).toMatchObject(expected);
});

test("a record from 1.1 keeps its moment, which ball is which, and which are random", async () => {
  storeOld("a", { table, now, matches: [1, 2], scatter, scattered: [2] });
  const timeline = await opened("a");
  const { world } = timeline.main;
  expect(present(timeline)).toEqual({ ...now, version: 2 });
  changeThing(timeline, handleOf(world, "ball", ballsOf(world)[0]), { color: "#123456" });
  restart(timeline);
  expect(present(timeline).balls).toEqual(table.balls.with(1, { ...table.balls[1], color: "#123456" }));
  scatterAnew(timeline, areaOf(world), { count: 2 });
  expect(present(timeline).balls.map(({ y }) => y)).toEqual([20, 60]);
});

test("a large table from 1.1 is fetched from its own database, and removed from there", async () => {
  const pack = ({ balls, ...layout }) => ({
    layout: { ...layout, balls: [] },
    balls: Float64Array.from(balls.flatMap(({ x, y, vx, vy, r, mass }) => [x, y, vx, vy, r, mass, -1])),
  });
  const old = await openDB("carom", 1, { upgrade: (database) => database.createObjectStore("tables") });
  await old.put("tables", { table: pack(table), now: pack(now), matches: [1, 2], scattered: [] }, "b");
  storeOld("b", { table: { name: "Big", walls: 4 }, large: 3 });
  const timeline = await opened("b");
  expect([present(timeline), await old.count("tables")]).toEqual([{ ...now, version: 2 }, 0]);
  restart(timeline);
  expect(present(timeline)).toEqual({ ...table, version: 2 });
  old.close();
});

test("what an older Carom in another tab stores afterwards becomes a copy", async () => {
  storeOld("c", { table });
  await listOwnTables();
  storeOld("c", { table: { ...table, name: "Later" }, revision: "s", savedAt: 2 });
  expect((await listOwnTables()).map(({ name }) => name)).toEqual(["Later", "Untitled"]);
});

test.each([
  ["damaged", "{"],
  ["newer Carom", '{"version":2}'],
  ["must be a number", JSON.stringify({ version: 1, revision: "r", savedAt: 1, paused: true, table: { drag: "x" } })],
])("a record that cannot be read is listed, says why (%s), and is left as it is", async (message, text) => {
  localStorage.setItem("carom:table:d", text);
  expect(await listOwnTables()).toMatchObject([{ name: "Unreadable table" }]);
  await expect(loadOwnTable("d")).rejects.toThrow(message);
  expect(localStorage.getItem("carom:table:d")).toBe(text);
});

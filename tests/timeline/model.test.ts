// Random work on a table, checked against a plain list of what was typed and the rules under "Time" in docs/playing.md.
import fc from "fast-check";
import { expect, test } from "vitest";
import { contentsOf, timelineOf } from "../../src/app/document.ts";
import { loadOwnTable, newPlace, saveOwnTable } from "../../src/app/storage/ownTables.ts";
import { FIELDS, KIND_NAMES, KINDS } from "../../src/sim/kinds.ts";
import { undoOrRedo } from "../../src/timeline/edit.ts";
import { restart } from "../../src/timeline/restart.ts";
import { changeSettings } from "../../src/tools/editor/settings.ts";
import { addThing, changeThing, readThing, removeThing } from "../../src/tools/editor/things.ts";
import { runsOf } from "../helpers.ts";
import { goTo, open, playTicks, present } from "./driver.ts";
import { clearStorage, useStorage, whileWritesFail } from "./storage.ts";

useStorage();

/** Each thing has a lane of its own, so nothing ever meets, and no value changes but by typing or by flight. */
const laneOf = (id) => 100_000 * id;
const NEW = {
  wall: (x) => ({ left: x, top: 0, right: x + 500, bottom: 500, factor: 1 }),
  rail: (x) => ({ x, y: 0, x2: x + 500, y2: 500, r: 2, factor: 1 }),
  pocket: (x) => ({ x, y: 0, r: 9 }),
  zone: (x) => ({ x, y: 0, r: 9 }),
  ball: (x) => ({ x, y: 0, vx: 1, vy: 0, r: 5, mass: 1 }),
};
const FIRST = [["wall"], ["wall", { vx: 1 }], ["rail"], ["pocket"], ["zone"], ["ball"], ["ball"]].map(
  ([kind, more], i) => ({
    kind,
    id: i + 1,
    thing: { ...NEW[kind](laneOf(i + 1)), ...more },
  }),
);
const START = Object.fromEntries(
  KIND_NAMES.map((kind) => [KINDS[kind].list, FIRST.flatMap((each) => (each.kind === kind ? each.thing : []))]),
);

/** Something to type into a field, from a number up to 99. */
function valueFor({ key, part, isColor, isWhole, range: [min, max] }, n, thing) {
  if (isColor) return n % 3 ? `#0000${n + 10}`.slice(0, 7) : undefined;
  if (part === 0) return n % 3 ? [n, n + 1] : undefined;
  if (isWhole) return n + 2;
  if (key === "spin" || key === "angle") return (n + 1) / 1000;
  if (key === "friction") return n + 0.5;
  if (max === 1) return n / 100;
  if (min > 0) return n + 0.5;
  return key.startsWith("v") ? (n % 3) - 1 : thing[key] + (n % 9) - 4.5;
}

const SETTINGS = [
  (n) => ["name", `Name ${n}`],
  (n) => ["hint", n % 2 ? `Hint ${n}` : undefined],
  (n) => ["rules", n % 2 ? "lab" : "exact"],
  (n) => ["maxSpeed", n + 1],
  (n) => ["tickMs", n + 1],
  (n) => ["pauseOnTunnel", n % 2 ? true : undefined],
  ...FIELDS.table.map(({ key, part, isWhole }) => (n) => [
    part ? `${key}.${part}` : key,
    isWhole ? n + 2 : (n + 1) / 1000,
  ]),
];

/** A wall's shape is a place and a size. */
function inUsersTerms(thing) {
  if (!("left" in thing)) return thing;
  const { right, bottom, vx = 0, vy = 0, ...rest } = thing;
  return { ...rest, vx, vy, width: right - thing.left, height: bottom - thing.top };
}

const MOTION = { ball: ["x", "y", "vx", "vy", "spin", "angle"], wall: ["left", "top"] };

/** `typed` is in the order of typing. Each item is some values of one thing, or null for its removal. */
const freshModel = () => ({
  typed: FIRST.map(({ kind, id, thing }) => ({ tick: 0, kind, id, values: inUsersTerms(thing), forThisRun: [] })),
  tick: 0,
  firstTick: 0,
  end: 0,
});

/** By id, the values that these items add up to. */
function sumOf(typed) {
  const things = new Map();
  for (const { id, kind, values } of typed) {
    if (values) things.set(id, { ...things.get(id), ...values, kind });
    else things.delete(id);
  }
  return things;
}

const atPresent = ({ typed, tick }) => sumOf(typed.filter((item) => item.tick <= tick).sort((a, b) => a.tick - b.tick));

function afterRestart({ typed }) {
  const kept = ({ values, forThisRun }) =>
    values && Object.fromEntries(Object.entries(values).filter(([key]) => !forThisRun.includes(key)));
  return { ...freshModel(), typed: typed.map((item) => ({ ...item, tick: 0, values: kept(item), forThisRun: [] })) };
}

const afterReload = (model) =>
  model.typed.some(({ tick }) => tick > model.tick)
    ? afterRestart(model)
    : { ...model, firstTick: model.tick, end: model.tick };

function expectToShow(timeline, model) {
  const table = present(timeline);
  const things = atPresent(model);
  const { kind: _, ...settings } = things.get(0) ?? {};
  things.delete(0);
  const shown = { ...table, "gravity.x": table.gravity?.x, "gravity.y": table.gravity?.y };
  for (const [key, value] of Object.entries(settings)) expect(shown[key], key).toBe(value);
  expect([table.stats.ticks, KIND_NAMES.flatMap((kind) => table[KINDS[kind].list] ?? []).length]).toEqual([
    model.tick,
    things.size,
  ]);
  for (const [serial, { kind, ...values }] of things) {
    const actual = inUsersTerms(readThing(timeline.main.world, { kind, serial }));
    for (const [key, value] of Object.entries(values)) {
      if (model.tick > 0 && MOTION[kind]?.includes(key)) continue;
      expect(actual[key], `${key} of ${kind} ${serial}`).toEqual(value);
    }
  }
}

async function work(actions) {
  await clearStorage();
  let [timeline, place, model] = [open(START), newPlace(), freshModel()];
  let [undo, redo, landed] = [[], [], undefined];
  const otherTabs = [];
  const become = (next) => {
    [undo, redo, model] = [[...undo, model], [], next];
  };
  const type = (item) => {
    const [typed, end] =
      item.id === 0 ? [model.typed, model.end] : [model.typed.filter(({ tick }) => tick <= model.tick), model.tick];
    become({ ...model, end, typed: [...typed, { tick: model.tick, forThisRun: [], ...item }] });
  };
  const pick = (n) => {
    const things = [...atPresent(model)].filter(([id]) => id > 0);
    const [serial, { kind } = {}] = things[n % things.length] ?? [];
    return serial && { kind, serial };
  };
  const save = (options) => saveOwnTable(place, contentsOf(timeline, true), options).landed;
  const reopen = async () => {
    const stored = await loadOwnTable(place.id);
    [timeline, place, model, undo, redo] = [timelineOf(stored.document), stored.place, afterReload(model), [], []];
  };
  const expectFailure = (options) => whileWritesFail(() => expect(save(options)).rejects.toThrow("storage is full"));

  const ACTIONS = {
    play(n) {
      playTicks(timeline, n % 20);
      model = { ...model, tick: model.tick + (n % 20), end: Math.max(model.end, model.tick + (n % 20)) };
    },
    rewind(n) {
      model = { ...model, tick: model.firstTick + (n % 3 ? n % (model.end - model.firstTick + 1) : 0) };
      goTo(timeline, model.tick);
    },
    add(n) {
      const [kind, id] = [KIND_NAMES[n % KIND_NAMES.length], timeline.main.world.nextSerial];
      addThing(timeline, kind, NEW[kind](laneOf(id)));
      type({ kind, id, values: inUsersTerms(NEW[kind](laneOf(id))) });
    },
    remove(n) {
      if (pick(n) && removeThing(timeline, pick(n))) type({ id: pick(n).serial, values: null });
    },
    change(n, m, k) {
      const handle = pick(n);
      if (!handle) return;
      const { kind, serial: id } = handle;
      // A rail that moves is tried in tests/browser/work.test.ts.
      const fields = FIELDS[kind].filter(
        ({ part, key, component }) =>
          !part && component !== "ZoneRect" && !(kind === "rail" && /^(v.|spin)$/.test(key)),
      );
      const [field, before] = [fields[m % fields.length], readThing(timeline.main.world, handle)];
      const changes = { [field.key]: valueFor(field, k, before) };
      changeThing(timeline, handle, changes, true);
      const onScreen = inUsersTerms({ ...before, ...changes });
      expect(inUsersTerms(readThing(timeline.main.world, handle))).toEqual(onScreen);

      const keys = field.component === "WallRect" ? ["left", "top", "width", "height"] : [field.key];
      const hasFlown =
        (before.vx || before.vy || kind === "ball") && model.tick > model.typed.find((item) => item.id === id).tick;
      type({
        kind,
        id,
        values: Object.fromEntries(keys.map((key) => [key, onScreen[key]])),
        forThisRun: hasFlown ? MOTION[kind] : [],
      });
    },
    set(n, m) {
      const [name, value] = SETTINGS[n % SETTINGS.length](m);
      const [key, part] = name.split(".");
      changeSettings(timeline, { [key]: part ? { [part]: value } : value });
      type({ id: 0, values: { [name]: value } });
    },
    undo() {
      if (undo.length === 0) return;
      undoOrRedo(timeline, "undo");
      [redo, model] = [[...redo, model], undo.pop()];
    },
    redo() {
      if (redo.length === 0) return;
      undoOrRedo(timeline, "redo");
      [undo, model] = [[...undo, model], redo.pop()];
    },
    restart() {
      restart(timeline);
      if (model.end > 0) [undo, model] = [[...undo, model], afterRestart(model)];
    },
    async save() {
      await save();
      landed = model;
    },
    async reload() {
      await save({ isLeaving: true });
      await reopen();
      landed = model;
    },
    /** The page closes before the write lands. */
    async reloadAtOnce() {
      await ACTIONS.save();
      ACTIONS.set(0, 7);
      await expectFailure({ isLeaving: true });
      await reopen();
      landed = model;
    },
    /** The write fails, and the browser is killed. */
    async crash() {
      await expectFailure();
      if (!landed) return;
      model = landed;
      await reopen();
    },
    async secondTab(n) {
      await ACTIONS.save();
      const stored = await loadOwnTable(place.id);
      const theirs = timelineOf(stored.document);
      changeSettings(theirs, { name: `Theirs ${n}` });
      await saveOwnTable(stored.place, contentsOf(theirs, true)).landed;
      await ACTIONS.save();
      otherTabs.push([stored.place.id, present(theirs)]);
    },
  };
  for (const [name, ...numbers] of [...actions, ["reload"], ["restart"]]) {
    await ACTIONS[name](...numbers);
    expectToShow(timeline, model);
  }
  for (const [id, table] of otherTabs) expect(present(timelineOf((await loadOwnTable(id)).document))).toEqual(table);
}

const WEIGHTS = { change: 12, play: 6, set: 4, rewind: 4, add: 2, remove: 1, undo: 3, redo: 2, restart: 2 };
const NAMES = [
  ...Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name)),
  ...["save", "reload", "reloadAtOnce", "crash", "secondTab"],
];

test("every value is where the docs say, whatever is done between typing it and looking", async () => {
  const action = fc.tuple(fc.constantFrom(...NAMES), fc.nat(99), fc.nat(99), fc.nat(89));
  await fc.assert(fc.asyncProperty(fc.array(action, { maxLength: 50, size: "max" }), work), {
    seed: 1,
    numRuns: runsOf(40, 400),
  });
});

// The model of docs/playing.md, on plain tables and with no keyframes, against the real thing.
import { expect, test } from "vitest";
import { snapshot } from "../../src/index.ts";
import { seededRandom } from "../../src/math/random.ts";
import { switchRules } from "../../src/modes/actions.ts";
import { toggleComparison } from "../../src/modes/compare/sides.ts";
import { changeCaption } from "../../src/modes/editor/settings.ts";
import { addThing, changeThing, handleOf, removeThing } from "../../src/modes/editor/things.ts";
import { ballsOf, wallsOf } from "../../src/sim/queries.ts";
import { edit, restart, undoOrRedo } from "../../src/timeline/edit.ts";
import { ball, box, run, wall } from "../helpers.ts";
import { goTo, open, playTicks, present, reloaded, workspace } from "./driver.ts";

/** The balls fly, and sink, left of a partition. New things go right of it, so none has to make room for another. */
const TABLE = {
  walls: [...box(1000, 100), wall(100, 0, 110, 100)],
  pockets: [{ x: 50, y: 50, r: 6 }],
  scatter: { count: 0 },
  balls: Array.from({ length: 6 }, (_, i) => ball(10 + 15 * i, 10 + 7 * i, 3 - i, 1 + i / 2, 3 + i / 10)),
};

const flip = (table) => ({ ...table, rules: table.rules === "lab" ? "exact" : "lab" });
const applying = (table, entries) => entries.reduce((each, { change }) => change(each), table);

function replay(table, entries, tick) {
  for (const { tick: at, change } of entries) table = change(run(table, at - table.stats.ticks));
  return run(table, tick - table.stats.ticks);
}

function createReference(origin, start = origin) {
  const undo = [];
  let redo = [];
  let state = { origin, start, log: [], applied: 0, tick: start.stats.ticks, end: start.stats.ticks };
  const become = (next) => {
    undo.push(state);
    state = { ...state, ...next };
  };
  const self = {
    state: () => state,
    present: () => replay(state.start, state.log.slice(0, state.applied), state.tick),
    restarted: () =>
      applying(
        state.origin,
        state.log.filter(({ isLasting }) => isLasting),
      ),
    goTo(tick) {
      state = {
        ...state,
        tick,
        end: Math.max(state.end, tick),
        applied: state.log.filter((each) => each.tick <= tick).length,
      };
    },
    edit(change, { isLasting = true, keepsLater = false } = {}) {
      const { log, applied, tick, end } = state;
      const later = keepsLater ? log.slice(applied) : [];
      become({
        log: [...log.slice(0, applied), { tick, change, isLasting }, ...later],
        applied: applied + 1,
        end: keepsLater ? end : tick,
      });
      redo = [];
      return log.length - applied - later.length;
    },
    restart() {
      const table = self.restarted();
      if (state.log.length > 0 || state.tick > 0)
        become({ origin: table, start: table, log: [], applied: 0, tick: 0, end: 0 });
    },
    travel(way) {
      const [from, to] = way === "undo" ? [undo, redo] : [redo, undo];
      if (from.length === 0) return false;
      to.push(state);
      state = from.pop();
      return true;
    },
  };
  return self;
}

test.each(Array.from({ length: Number(process.env.PROPERTY_RUNS ?? 40) }, (_, seed) => seed))(
  "random actions, seed %d",
  (seed) => {
    const random = seededRandom(seed);
    const upTo = (count) => Math.floor(random() * count);
    let timeline = open(TABLE);
    let reference = createReference(run(TABLE, 0));
    let [name, made] = [undefined, 0];
    /** While a comparison has been neither rewound nor undone: its start, and the entries that it had then. */
    let parting;

    const editing = (act, change, options) => {
      const message = act(workspace(timeline), timeline.main.world);
      expect(message.includes("dropped")).toBe(reference.edit(change, options) > 0);
    };
    const changeBall = (changes, isLasting) => {
      const { balls } = reference.present();
      const index = upTo(balls.filter(({ r }) => r > 2).length);
      if (!(balls[index]?.r > 2)) return;
      const change = (table) => ({
        ...table,
        balls: table.balls.map((each) => (each.r === balls[index].r ? { ...each, ...changes } : each)),
      });
      editing((at, world) => changeThing(at, handleOf(world, "ball", ballsOf(world)[index]), changes), change, {
        isLasting,
      });
    };
    const actions = {
      run() {
        const ticks = upTo(30);
        playTicks(timeline, ticks);
        if (ticks > 0) reference.goTo(reference.state().tick + ticks);
      },
      rewind() {
        const { start, end } = reference.state();
        const tick = start.stats.ticks + upTo(end - start.stats.ticks + 1);
        goTo(timeline, tick);
        reference.goTo(tick);
      },
      addWall() {
        const added = wall(120 + 10 * made, 10, 125 + 10 * made++, 20);
        editing(
          (at) => addThing(at, "wall", added),
          (table) => ({ ...table, walls: [...table.walls, added] }),
        );
      },
      removeWall() {
        const last = reference.present().walls.at(-1);
        const change = (table) => ({ ...table, walls: table.walls.filter(({ left }) => left !== last.left) });
        if (last.left >= 120)
          editing((at, world) => removeThing(at, handleOf(world, "wall", wallsOf(world).at(-1))), change);
      },
      addBall() {
        const added = ball(120 + 10 * made++, 70, 0, 0, 2, { mass: 4 });
        editing(
          (at) => addThing(at, "ball", added),
          (table) => ({ ...table, balls: [...table.balls, added] }),
        );
      },
      colourBall: () => changeBall({ color: `#${100_000 + upTo(900_000)}` }, true),
      throwBall: () => changeBall({ vx: upTo(5) }, reference.state().tick === 0),
      switchRules: () =>
        editing(() => edit(timeline, "", switchRules, { keepsLater: true }), flip, { keepsLater: true }),
      restart() {
        restart(timeline, "");
        reference.restart();
      },
      undo: () => reference.travel("undo") && undoOrRedo(timeline, "undo"),
      redo: () => reference.travel("redo") && undoOrRedo(timeline, "redo"),
      compare() {
        toggleComparison(timeline);
        parting = timeline.followers[0] && { table: flip(reference.present()), applied: reference.state().applied };
      },
      rename() {
        name = `Table ${upTo(100)}`;
        changeCaption(timeline, "name", name);
      },
      reload() {
        const { applied, log, tick } = reference.state();
        timeline = reloaded(timeline);
        reference = createReference(
          reference.restarted(),
          applied < log.length || tick === 0 ? undefined : reference.present(),
        );
      },
    };

    const names = [...Object.keys(actions), "run", "run", "run", "rewind", "undo"];
    const done = [];
    for (let i = 0; i < 60; i++) {
      const action = names[upTo(names.length)];
      done.push(action);
      actions[action]();
      if (["rewind", "undo", "redo", "restart", "reload"].includes(action)) parting = undefined;
      const expected = { ...reference.present(), name };
      expect(present(timeline), done.join(" ")).toEqual(expected);
      for (const { world } of timeline.followers) {
        const { log, applied, tick } = reference.state();
        const other = parting ? replay(parting.table, log.slice(parting.applied, applied), tick) : {};
        expect(snapshot(world), done.join(" ")).toMatchObject({
          walls: expected.walls,
          rules: flip(expected).rules,
          stats: { ticks: tick },
          ...other,
        });
      }
    }
  },
);

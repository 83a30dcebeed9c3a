import { entitiesWith } from "../../kit/game.ts";
import { byKind, GHOST_COMMANDS } from "../../kit/ghost.ts";
import { type Host, type Mode, PASS, type Page } from "../../kit/mode.ts";
import { centre, length, type Point } from "../../math/rect.ts";
import { drawGrid } from "../../render/walls.ts";
import { checkTable } from "../../table/check.ts";
import { formatCount } from "../../table/error.ts";
import type { Table } from "../../table/schema.ts";
import { snapshot } from "../../table/snapshot.ts";
import { editsAhead } from "../../timeline/edit.ts";
import { firstTick } from "../../timeline/moment.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { restart, restartWith, startTable } from "../../timeline/restart.ts";
import { inputsOf, isEdit, runFrom } from "../../timeline/run.ts";
import type { Timeline } from "../../timeline/timeline.ts";
import { plural } from "../../view/dom.ts";
import { celebrate, wantsCalm } from "../../view/flashes.ts";
import type { Gesture } from "../../view/layer.ts";
import { rewindTo } from "../../view/loop.ts";
import { isBusy, worldIn } from "../../view/view.ts";
import { drawCursor, drawFences, drawProgress, FLOOR } from "./draw.ts";
import { CELL, cellAt, FIELD, rectOf } from "./field.ts";
import { type Controls, INTERVAL_TICKS } from "./rules.ts";
import { fenceSection } from "./section.ts";
import { FENCE_KINDS, type Fenced, fenceOf, isFence } from "./state.ts";

/** Enter also builds, so one that comes this soon after the end was not meant for the card. */
const CARD_GUARD_MS = 800;

function isPractice({ run, now, main }: Timeline): boolean {
  if (now.tick < run.end && !run.isOver) run.wasRewound = true;
  return run.wasRewound || run.log.some(isEdit) || fenceOf(main.world as Fenced).practice > 0;
}

const marked = (table: Table, timeline: Timeline): Table => ({
  ...table,
  fence: { ...table.fence, practice: +isPractice(timeline) },
});

/** The run as a table: its start, and all its input. */
function replayOf(timeline: Timeline): Table {
  const { run } = timeline;
  const start = startTable(timeline);
  // A run that was opened half way has no earlier input to give.
  if (firstTick(run) > 0) return snapshot(timeline.main.world);
  return { ...marked(start, timeline), replay: { ticks: run.end, inputs: inputsOf(run) } };
}

export const mode: Mode = {
  isOn: (world) => entitiesWith(world, "Fence").length > 0 && isFence(world as Fenced),
  isExclusive: true,
  progress: {
    save(timeline) {
      const { world } = timeline.main;
      if (editsAhead(timeline) > 0) return undefined;
      const { log, isOver } = timeline.run;
      if (world.stats.outcome === "lost" || isOver || log.length === 0) return { run: undefined, now: undefined };
      return { run: replayOf(timeline), now: marked(snapshot(world), timeline) };
    },
    resume(table, { run, now }, isSeeded) {
      const saved = run
        ? { run: runFrom(checkTable(run, [fenceSection])), now: checkTable(now, [fenceSection]) }
        : undefined;
      return isSeeded && saved?.run.start.fence?.seed !== table.fence?.seed ? undefined : saved;
    },
  },
  commands: {
    ...GHOST_COMMANDS,
    again: { label: "New game" },
    watch: { label: "Watch it" },
    fence: { label: "Fence" },
  },
  entrances: (host) => ({ fence: () => host.open("fence") }),
  open,
};

function open(host: Host): Page<Fenced> {
  const { view } = host;
  const { timeline } = view;
  const world = worldIn(view) as Fenced;
  const game = fenceOf(world);
  const isLost = (): boolean => world.stats.outcome === "lost";
  const isWatching = (): boolean => timeline.now.tick < timeline.run.end;
  const send = (controls: Controls): void => {
    if (isWatching()) throw new Refusal("This is a replay. It can only be watched.");
    if (isBusy(view)) return void view.pressed.push({ ...controls });
    // During a pause the keys make up one input, and the cursor shows it at once.
    const { turn, ...rest } = controls;
    view.pressed = [{ ...waiting(), ...rest, ...(turn && { upright: !isUpright() }) }];
    if (controls.start) host.announce("The game is paused. Space goes on.");
  };
  const waiting = (): Controls => (view.pressed[0] as Controls) ?? {};
  const isUpright = (): boolean => waiting().upright ?? !!game.upright;
  const kindNow = (): number => waiting().kind ?? game.kind;
  const start = (): unknown => {
    view.pressed = view.pressed.map(({ start: _, at: _at, ...rest }) => rest);
    return host.run("start");
  };
  const watch = (): unknown => {
    rewindTo(view, 0);
    return start();
  };
  const refuse = (): never => {
    throw new Refusal("Fence is played under exact rules only.");
  };
  /** The pointer moves the cursor on show only. The log stays short, and a fence takes its place along. */
  let hovered: Point | undefined;
  let [lives, score, wasLost] = [game.lives, game.score, isLost()];
  let lostAt = -Infinity;

  /** A tap builds in the cursor's direction, and a swipe in its own. */
  function gesture(at: Point): Gesture {
    let isSent = false;
    const build = (upright?: boolean): unknown => {
      if (isSent || isLost()) return undefined;
      isSent = true;
      return isBusy(view) ? send({ at: cellAt(at), upright, start: true }) : start();
    };
    hovered = at;
    return {
      drag: ({ x, y }) => length(x - at.x, y - at.y) > 1.5 * CELL && build(Math.abs(y - at.y) > Math.abs(x - at.x)),
      drop: () => build(),
      tap: () => build(),
    };
  }

  return {
    actions: {
      place: () => send({ start: true, at: hovered && cellAt(hovered) }),
      turn: () => send({ turn: true }),
      ...byKind((name) => () => {
        if (name === "blue" && game.blues <= 0) throw new Refusal("No blue fence is left in this level.");
        return send({ kind: FENCE_KINDS.findIndex((kind) => kind.name === name) });
      }),
      again(key) {
        if (key && performance.now() - lostAt < CARD_GUARD_MS) return undefined;
        // Otherwise this very game would be resumed.
        if (host.builtIn) restart(timeline);
        return host.open("fence");
      },
      restart() {
        if (!host.builtIn && timeline.run.end <= (timeline.run.start.replay?.ticks ?? -1)) return watch();
        view.pressed = [];
        if (!game.practice) restart(timeline);
        else
          restartWith(timeline, "Restart", (table) => ({ ...table, fence: { ...table.fence, practice: 0 } }), {
            isMove: true,
          });
        return host.run("start");
      },
      watch,
      run: () => (isBusy(view) ? PASS : isLost() && !isWatching() ? watch() : start()),
      link: () => host.share(replayOf(timeline)),
      rules: refuse,
      compare: refuse,
    },
    pressed: byKind((name) => () => FENCE_KINDS[kindNow()]?.name === name),
    get keys() {
      return isWatching()
        ? undefined
        : { left: ["ArrowLeft"], right: ["ArrowRight"], up: ["ArrowUp"], down: ["ArrowDown"] };
    },
    gesture,
    hover(at) {
      hovered = at;
    },
    secondaryTap: () => send({ turn: true }),
    isLive: true,
    colors: { floor: FLOOR },
    hints: () =>
      isWatching()
        ? [["run"], ["again", host.builtIn ? undefined : "Play a game of your own"]]
        : [
            { touch: "Swipe the way that the fence is to grow" },
            { key: "←↑↓→", label: "Move" },
            ["turn"],
            ["place", "Build"],
            ["plain"],
            ["red", "Red: double points"],
            ["blue", `Blue: calms, ${game.blues} left`],
            ["run"],
          ],
    status() {
      const isUncounted = isPractice(timeline);
      const { level, claimed, time, score } = game;
      const clock = `${Math.floor(time / 3600)}:${String(Math.floor(time / 60) % 60).padStart(2, "0")}`;
      const rows = [
        `Level ${level}`,
        `${Math.floor(100 * claimed)}%`,
        "♥".repeat(Math.min(Math.max(game.lives, 0), 9)) || "♡",
        clock,
        plural(score, "point"),
      ];
      return [...rows, ...(isWatching() ? ["replay"] : isUncounted ? ["no best"] : [])].join(" · ");
    },

    afterTick() {
      const isSlowed = view.hurry || (view.running && view.clock.speed < 1);
      if (isSlowed && !timeline.run.isOver) timeline.run.wasRewound = true;
      // A score counts as it is made, however the game ends.
      if ((game.score > score || isLost()) && !isPractice(timeline)) host.record(game.score, Math.max);
      if (game.moving > 0) hovered = undefined;
      if (game.interval === INTERVAL_TICKS) {
        celebrate(view, [centre(FIELD)]);
        host.cheer(`Level ${game.level} cleared.`, "won");
      }
      if (game.lives < lives && game.sinceLoss <= 1 && !isLost())
        host.cheer(`A life is lost. ${game.lives} left.`, "lost");
      if (isLost() && !wasLost) {
        timeline.run.isOver = true;
        lostAt = performance.now();
        host.finish("Game over.", "lost");
      }
      [lives, score, wasLost] = [game.lives, game.score, isLost()];
    },

    result() {
      if (!isLost()) return undefined;
      const best = host.builtIn?.best();
      const note = isPractice(timeline) && host.builtIn ? " A run that is rewound or slowed earns no best." : "";
      return {
        title: plural(game.score, "point"),
        text: `Out${game.time > 0 ? "" : " of time"} on level ${game.level}.${best === undefined ? "" : ` Your best: ${formatCount(best)}.`}${note}`,
        won: best === game.score && best > 0,
        beside: true,
        actions: [["again"], ["watch"], ["link", "Share the replay"]],
      };
    },

    drawUnder: (paint) => drawGrid(paint, FIELD, 2 * CELL),
    draw(paint) {
      drawFences(paint, world, wantsCalm());
      const at = hovered && !isWatching() ? centre(rectOf(cellAt(hovered))) : { x: game.x, y: game.y };
      if (!isLost() && game.interval === 0) drawCursor(paint, world, at, isUpright(), kindNow());
      drawProgress(paint, world);
      if (!isBusy(view) && !isLost() && !isWatching()) paint.label({ x: centre(FIELD).x, y: 60 }, "Paused", "banner");
    },
  };
}

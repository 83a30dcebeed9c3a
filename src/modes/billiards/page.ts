// Billiards: clear the table in as few shots as you can.
import { clamp, length, longSide, type Point } from "../../math/rect.ts";
import type { Painter } from "../../render/painter.ts";
import { COLORS } from "../../render/palette.ts";
import { type Ball, KINDS } from "../../sim/bodies.ts";
import type { World } from "../../sim/world.ts";
import { restart } from "../../timeline/edit.ts";
import { worldsOf } from "../../timeline/timeline.ts";
import { plural } from "../../view/dom.ts";
import { areaIn, isBusy, pause, worldIn } from "../../view/view.ts";
import { ARROWS } from "../actions.ts";
import { momentAsProgress, OPENS_IN_EDITOR } from "../game.ts";
import { type Host, type Mode, PASS, type Page } from "../mode.ts";
import { drawPath } from "../paths.ts";
import { type Aim, billiardsPlugin, cueBallsOf, isAtRest, isBilliards, objectBalls } from "./cue.ts";
import { guideLine, hasShot, shoot } from "./shot.ts";

export const billiards: Mode = {
  plugins: [billiardsPlugin],
  isOn: isBilliards,
  isExclusive: true,
  progress: momentAsProgress((world) => objectBalls(world) > 0),
  ...OPENS_IN_EDITOR,
  open,
};

const isReady = (world: World): boolean => isAtRest(world) && !hasShot(world);
const shotsOf = (world: World): number => world.settings.cue?.shots ?? 0;
const cueBallOf = (world: World): Ball | undefined => cueBallsOf(world).map((ball) => KINDS.ball.read(world, ball))[0];

function open(host: Host): Page {
  const { view } = host;
  const { timeline } = view;
  const world = worldIn(view);
  const aim: Aim = { angle: 0, power: 0.8 };
  const guides = new WeakMap<World, { key: string; paths: ReturnType<typeof guideLine> }>();
  let { sunk } = world.stats;

  const strike = (): string => {
    const message = shoot(timeline, aim);
    host.run("start");
    return message;
  };
  /** The further the pointer is from the cue ball, the harder the shot. */
  const aimAt = (at?: Point): void => {
    const ball = cueBallOf(world);
    if (!at || !ball || !isReady(world)) return;
    aim.power = clamp((2.2 * length(at.x - ball.x, at.y - ball.y)) / longSide(areaIn(view).inside), 0.05, 1);
    aim.angle = Math.atan2(at.y - ball.y, at.x - ball.x);
  };

  return {
    actions: {
      move(key, withShift) {
        aim.angle += (ARROWS[key].x * (withShift ? 0.25 : 3) * Math.PI) / 180;
        aim.power = clamp(aim.power - ARROWS[key].y * (withShift ? 0.01 : 0.05), 0.05, 1);
      },
      place: () => (objectBalls(world) === 0 ? host.run("restart") : strike()),
      run: () => (isReady(world) && !isBusy(view) ? strike() : PASS),
      edit: () =>
        restart(timeline, "Opened in the editor.", ({ settings }) => Object.assign(settings, { cue: undefined })),
    },
    gesture(at) {
      aimAt(at);
      return { drag: aimAt, drop: strike, tap: strike };
    },
    hover: aimAt,
    waits: () => isReady(world),
    runLabel: () => (isReady(world) ? "Shoot" : undefined),
    colors: { floor: 0x10382e, pocket: COLORS.hole },
    status: (shown) =>
      `${plural(shotsOf(shown), "shot")} · ${objectBalls(shown)} to sink · power ${Math.round(aim.power * 100)}%`,
    hints: () => [
      { key: "← →", label: "Aim" },
      { key: "↑ ↓", label: "Power" },
      { key: "Shift", label: "Finely" },
      ["place", "Shoot"],
      ["restart", "New rack"],
    ],

    result() {
      if (objectBalls(world) > 0 || !isAtRest(world)) return undefined;
      const best = host.builtIn?.best();
      const text = `In ${plural(shotsOf(world), "shot")}.${best === undefined ? "" : ` Your best: ${best}.`}`;
      return { title: "Table cleared!", text, won: true, actions: [["restart", "New rack"]] };
    },

    afterTick() {
      if (world.stats.sunk > sunk && cueBallsOf(world).length === 0) {
        host.announce("The cue ball is sunk. It comes back on its spot.");
      }
      ({ sunk } = world.stats);
      if (!isBusy(view) || !worldsOf(timeline).every(isReady)) return;
      if (objectBalls(world) === 0) host.finish(`Cleared in ${plural(shotsOf(world), "shot")}.`, shotsOf(world));
      else pause(view);
    },

    draw(paint, shown) {
      const ball = cueBallOf(shown);
      if (!ball || isBusy(view) || !isReady(shown) || objectBalls(shown) === 0) return;
      // The guide line runs the simulation, so it is kept until something that it depends on changes.
      const key = JSON.stringify([timeline.revision, timeline.now.tick, aim]);
      if (guides.get(shown)?.key !== key) guides.set(shown, { key, paths: guideLine(shown, aim) });
      for (const [each, points] of guides.get(shown)?.paths ?? []) drawPath(paint, shown, each, points, true);
      drawCue(paint, ball, aim);
    },
  };
}

function drawCue(paint: Painter, { x, y, r }: Ball, { angle, power }: Aim): void {
  const behind = (radii: number): Point => ({ x: x - radii * r * Math.cos(angle), y: y - radii * r * Math.sin(angle) });
  const tip = 1.4 + 4 * power;
  paint.line(behind(tip), behind(tip + 18), 0xd9b382, 0.45 * r * paint.viewport.scale);
  paint.line(behind(tip), behind(tip + 0.7), COLORS.white, 0.45 * r * paint.viewport.scale);
}

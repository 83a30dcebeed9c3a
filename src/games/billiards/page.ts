// Billiards: clear the table in as few shots as you can.

import { ARROWS } from "../../kit/actions.ts";
import { momentAsProgress, OPENS_IN_EDITOR, uncounted } from "../../kit/game.ts";
import { type Host, type Mode, PASS, type Page } from "../../kit/mode.ts";
import { drawPath } from "../../kit/paths.ts";
import { clamp, length, longSide, type Point } from "../../math/rect.ts";
import type { Painter } from "../../render/painter.ts";
import { COLORS } from "../../render/palette.ts";
import { type Ball, readBody } from "../../sim/bodies.ts";
import type { World } from "../../sim/world.ts";
import { restartWith } from "../../timeline/restart.ts";
import { worldsOf } from "../../timeline/timeline.ts";
import { plural } from "../../view/dom.ts";
import { areaIn, isBusy, pause, worldIn } from "../../view/view.ts";
import { numberOf } from "./numbers.ts";
import { cueBallsOf, isAtRest, isBilliards, objectBalls, shotsOf } from "./rules.ts";
import { cueOf, cueSection } from "./section.ts";
import { type Aim, guideLine, isReady, shoot } from "./shot.ts";

export const mode: Mode = {
  isOn: isBilliards,
  isExclusive: true,
  progress: momentAsProgress((world) => objectBalls(world) > 0, [cueSection]),
  ...OPENS_IN_EDITOR,
  open,
};

const BREAK: Aim = { angle: 0, power: 1 };

const parText = (world: World): string => (cueOf(world)?.par ? `, par ${cueOf(world)?.par}` : "");
const cueBallOf = (world: World): Ball | undefined => cueBallsOf(world).map((ball) => readBody(world, "ball", ball))[0];

function open(host: Host): Page {
  const { view } = host;
  const { timeline } = view;
  const world = worldIn(view);
  const aim = { ...BREAK };
  const guides = new WeakMap<World, { key: string; paths: ReturnType<typeof guideLine> }>();
  let { sunk } = world.stats;
  /** A tap only aims; a second one there shoots. A drag shoots as it ends, unless that is on the cue ball. */
  let tapped: Point | undefined;
  let isCancelling = false;

  const strike = (): void => {
    tapped = undefined;
    host.announce(shoot(timeline, aim), "unseen");
    host.run("start");
  };
  /** The further the pointer is from the cue ball, the harder the shot. */
  const aimAt = (at?: Point): void => {
    const ball = cueBallOf(world);
    if (!at || !ball || !isReady(world)) return;
    aim.power = clamp(((2.2 * length(at.x - ball.x, at.y - ball.y)) / longSide(areaIn(view).inside)) ** 1.5, 0.03, 1);
    aim.angle = Math.atan2(at.y - ball.y, at.x - ball.x);
  };

  return {
    actions: {
      move(key, withShift) {
        tapped = undefined;
        aim.angle += (ARROWS[key].x * (withShift ? 0.25 : 3) * Math.PI) / 180;
        aim.power = clamp(aim.power - ARROWS[key].y * (withShift ? 0.01 : 0.05), 0.03, 1);
      },
      place: strike,
      restart() {
        Object.assign(aim, BREAK);
        return PASS;
      },
      run: () => (isReady(world) && !isBusy(view) ? strike() : PASS),
      edit: () => restartWith(timeline, "Opened in the editor.", (table) => ({ ...table, cue: undefined })),
    },
    gesture(at, reach) {
      const before = { ...aim };
      const cancel = (): string => {
        [isCancelling, tapped] = [false, undefined];
        Object.assign(aim, before);
        return "No shot.";
      };
      const isOnBall = (to: Point, { x, y, r } = cueBallOf(world) ?? { x: Infinity, y: 0, r: 0 }): boolean =>
        length(to.x - x, to.y - y) < 2 * r + reach;
      const isAgain = tapped && length(at.x - tapped.x, at.y - tapped.y) < 2 * reach;
      if (!isAgain && !isOnBall(at)) aimAt(at);
      return {
        drag(to) {
          isCancelling = isOnBall(to);
          if (!isCancelling) aimAt(to);
        },
        drop: () => (isCancelling ? cancel() : strike()),
        tap() {
          if (isAgain) return strike();
          tapped = at;
          return undefined;
        },
        cancel,
      };
    },
    turnsUpright: true,
    labelOf: numberOf,
    waits: () => isReady(world),
    runLabel: () => (isReady(world) ? "Shoot" : undefined),
    colors: { floor: 0x10382e, pocket: COLORS.hole },
    status: (shown) =>
      `${plural(shotsOf(shown), "shot")}${parText(shown)} · ${objectBalls(shown)} to sink · power ${Math.round(aim.power * 100)}%`,
    hints: () => [
      { touch: "Drag to aim, further for harder. Let go to shoot, or on the white ball to cancel." },
      { key: "← →", label: "Aim" },
      { key: "↑ ↓", label: "Power" },
      { key: "Shift", label: "Finely" },
      ["place", "Shoot"],
      ["restart", "New rack"],
    ],

    result() {
      if (objectBalls(world) > 0 || !isAtRest(world)) return undefined;
      const best = host.builtIn?.best();
      const text = `In ${plural(shotsOf(world), "shot")}${parText(world)}.${best === undefined ? "" : ` Your best: ${best}.`}${uncounted(host)}`;
      return { title: "Table cleared!", text, won: true, actions: [["restart", "New rack"]] };
    },

    afterTick() {
      if (world.stats.sunk > sunk && cueBallsOf(world).length === 0) {
        host.announce("The cue ball is sunk. It comes back on its spot.");
      }
      ({ sunk } = world.stats);
      if (!isBusy(view) || !worldsOf(timeline).every(isReady)) return;
      if (objectBalls(world) > 0) return void pause(view);
      host.record(shotsOf(world), Math.min);
      host.finish(`Cleared in ${plural(shotsOf(world), "shot")}.`, "won");
    },

    draw(paint, shown) {
      const ball = cueBallOf(shown);
      if (!ball || isBusy(view) || !isReady(shown) || objectBalls(shown) === 0) return;
      if (isCancelling) return void paint.label(ball, "Let go to cancel");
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
  paint.line(behind(tip), behind(tip + 0.7), COLORS.mark, 0.45 * r * paint.viewport.scale);
}

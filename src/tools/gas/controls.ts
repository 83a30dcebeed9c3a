// Heating a gas, and replacing its balls.

import { boundsOf, square } from "../../math/rect.ts";
import { massOf, temperatureOf } from "../../sim/measures.ts";
import { ballsOf } from "../../sim/queries.ts";
import { borderTest } from "../../table/border.ts";
import { checkTable } from "../../table/check.ts";
import { formatCount } from "../../table/error.ts";
import type { Scatter } from "../../table/schema.ts";
import { edit } from "../../timeline/edit.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { restartWith } from "../../timeline/restart.ts";
import { settle, type Timeline } from "../../timeline/timeline.ts";
import { rounded } from "../../view/dom.ts";
import { type View, worldIn } from "../../view/view.ts";
import { type Field, numberField } from "../common/fields.ts";
import { LEAST_GAS } from "../common/gas.ts";

/** A hotter gas would make every tick take very long. */
const MAX_RADII_A_TICK = 100;

/** Like any change of velocity, this survives Restart only if it is made at the start. */
export function setTemperature(timeline: Timeline, temperature: number): string {
  settle(timeline);
  const { world } = timeline.main;
  const { Radius } = world.components;
  const present = temperatureOf(world);
  const [ball] = ballsOf(world);
  const most = Math.max(present, (massOf(world, ball) * (MAX_RADII_A_TICK * Radius.value[ball]) ** 2) / 2);
  if (!(temperature > 0 && temperature <= most))
    throw new Refusal(`Temperature must be more than 0, and at most ${rounded(most)}.`);
  if (present === 0) throw new Refusal("Every ball is at rest. Give one a velocity first.");
  const isAtStart = timeline.now.tick === timeline.run.start.stats.ticks;
  const label = `Temperature ${rounded(temperature)}${isAtStart ? "" : ", for this run"}.`;
  return edit(
    timeline,
    label,
    { kind: "table", entity: 0, fields: { temperature } },
    { atStart: isAtStart ? undefined : {} },
  );
}

interface Filling {
  count: number;
  radius: number;
  mass: number;
}

/** Only a gas of equal balls has one radius and one mass to change. */
export function gasFields(view: View): Field[] {
  const { timeline } = view;
  const world = worldIn(view);
  const balls = ballsOf(world);
  const radii = world.components.Radius.value;
  const present: Filling = { count: balls.length, radius: radii[balls[0]], mass: massOf(world, balls[0]) };
  const heat = numberField("Temperature", Number(rounded(temperatureOf(world))), (value) =>
    setTemperature(timeline, value),
  );
  if (!balls.every((ball) => radii[ball] === present.radius && massOf(world, ball) === present.mass)) return [heat];
  const field = (label: string, key: keyof Filling): Field =>
    numberField(label, present[key], (value) => refill(timeline, { ...present, [key]: value }));
  return [heat, field("Number of balls", "count"), field("Radius of each", "radius"), field("Mass of each", "mass")];
}

/** Restarts with new balls in the same box, at the present temperature. */
function refill(timeline: Timeline, { count, radius, mass }: Filling): string {
  checkTable({ scatter: { count, radius: [radius, radius], mass } });
  if (count < LEAST_GAS) throw new Refusal(`A gas needs at least ${LEAST_GAS} balls.`);
  const speed = Math.sqrt((2 * temperatureOf(timeline.main.world)) / mass);
  const label = `Restarted with ${formatCount(count)} balls of radius ${radius} and mass ${mass}, at the same temperature.`;
  return restartWith(timeline, label, (table) => {
    // Where a wall divides the box, the new balls stay where the old ones were.
    const isBare = table.walls.length > 0 && table.walls.every(borderTest(table.walls));
    const area =
      table.scatter?.area ?? (isBare ? undefined : boundsOf(table.balls.map(({ x, y, r }) => square(x, y, r))));
    const scatter: Scatter = {
      count,
      seed: table.scatter?.seed ?? 1,
      radius: [radius, radius],
      speed: [speed, speed],
      mass,
      area,
    };
    checkTable({ scatter });
    return { ...table, balls: [], scatter, loads: undefined };
  });
}

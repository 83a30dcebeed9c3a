// The rules of billiards: the cue ball is struck whenever the table is at rest, and comes back if it is sunk.
import { addComponent } from "bitecs";
import { spawn } from "../../sim/bodies.ts";
import { dragOf, speedOf } from "../../sim/measures.ts";
import { ballsOf, defineQuery } from "../../sim/queries.ts";
import type { Input, Plugin, World } from "../../sim/world.ts";
import { areaOf } from "../../table/area.ts";
import { moveToFreeSpots } from "../../table/freeSpot.ts";
import { CUE_COLOR } from "../../table/roles.ts";

export const billiardsPlugin: Plugin = { name: "billiards", before: [strikeCueBall], after: [endShot] };

/** Its number keeps input that lasts for several ticks from striking twice. */
interface Shot {
  number: number;
  vx: number;
  vy: number;
}

export interface Aim {
  /** Radians, clockwise from the right. */
  angle: number;
  /** From 0 to 1. */
  power: number;
}

/** The hardest shot, in ball radii a tick. */
const TOP_SPEED = 4;

/** A ball has as good as stopped with less than this share of its radius left to roll. */
const CREEP = 0.25;

export const cueBallsOf = defineQuery("Radius", "CueBall");

export const isBilliards = ({ settings }: World): boolean => !!settings.cue && !settings.puzzle;

export const objectBalls = (world: World): number => ballsOf(world).length - cueBallsOf(world).length;

export const isAtRest = (world: World): boolean =>
  ballsOf(world).every((ball) => speedOf(world, ball) <= CREEP * world.components.Radius.value[ball] * dragOf(world));

/** The input for the next shot. The angle is turned into a velocity here, outside the tick. */
export function shotInput({ settings: { cue } }: World, { angle, power }: Aim, radius: number): Input {
  const speed = power * TOP_SPEED * radius;
  const shot: Shot = { number: (cue?.shots ?? 0) + 1, vx: speed * Math.cos(angle), vy: speed * Math.sin(angle) };
  return { shot };
}

function strikeCueBall(world: World): void {
  const { cue } = world.settings;
  const shot = world.input.shot as Shot | undefined;
  if (!cue || shot?.number !== cue.shots + 1 || !isAtRest(world)) return;
  endShot(world);
  const { Velocity } = world.components;
  for (const ball of cueBallsOf(world)) [Velocity.x[ball], Velocity.y[ball]] = [shot.vx, shot.vy];
  cue.shots++;
}

/** Once all is at rest, stops every ball, and brings a sunk cue ball back to its spot. */
function endShot(world: World): void {
  const { cue } = world.settings;
  if (!cue || !isBilliards(world) || !isAtRest(world)) return;
  const { Velocity, CueBall } = world.components;
  for (const ball of ballsOf(world)) Velocity.x[ball] = Velocity.y[ball] = 0;
  if (cueBallsOf(world).length > 0) return;
  const ball = spawn(world, "ball", { x: cue.x, y: cue.y, vx: 0, vy: 0, r: cue.r, color: CUE_COLOR });
  addComponent(world, ball, CueBall);
  moveToFreeSpots(world, [ball], areaOf(world).inside);
}

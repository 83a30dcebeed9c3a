// The rules of billiards: the cue ball is struck whenever the table is at rest, and comes back if it is sunk.
import { addComponent } from "bitecs";
import { spawn } from "../../sim/bodies.ts";
import { dragOf, speedOf } from "../../sim/measures.ts";
import { ballsOf, defineQuery } from "../../sim/queries.ts";
import { limited } from "../../sim/settings.ts";
import { untyped, type World } from "../../sim/world.ts";
import { areaOf } from "../../table/area.ts";
import { moveToFreeSpots } from "../../table/freeSpot.ts";
import { CUE_COLOR, type Cued, components, cueOf } from "./section.ts";

export const billiardsPlugin = untyped({
  name: "billiards",
  components,
  unsaved: Object.keys(components),
  before: [strikeCueBall],
  after: [endShot],
});

/** Its number keeps input that lasts for several ticks from striking twice. */
export interface Shot {
  number: number;
  vx: number;
  vy: number;
}

/** A ball has as good as stopped with less than this share of its radius left to roll. */
const CREEP = 0.25;

export const cueBallsOf = defineQuery("Radius", "CueBall");

/** A table with an outcome has the rules of some other game, which a returning cue ball would spoil. */
export const isBilliards = (world: World): boolean => !!cueOf(world) && !world.stats.outcome;

export const shotsOf = (world: World): number => cueOf(world)?.shots ?? 0;

export const objectBalls = (world: World): number => ballsOf(world).length - cueBallsOf(world).length;

export const isAtRest = (world: World): boolean =>
  ballsOf(world).every((ball) => speedOf(world, ball) <= CREEP * world.components.Radius.value[ball] * dragOf(world));

function strikeCueBall(world: Cued): void {
  const shot = world.input.shot as Shot | undefined;
  if (!isBilliards(world) || shot?.number !== shotsOf(world) + 1 || !isAtRest(world)) return;
  if (!Number.isFinite(shot.vx + shot.vy)) throw new Error("billiards: a shot needs the numbers vx and vy");
  endShot(world);
  const { Velocity, Cue } = world.components;
  for (const ball of cueBallsOf(world)) [Velocity.x[ball], Velocity.y[ball]] = [limited(shot.vx), limited(shot.vy)];
  Cue.shots[world.table]++;
}

/** Once all is at rest, stops every ball, and brings a sunk cue ball back to its spot. */
function endShot(world: Cued): void {
  const cue = cueOf(world);
  if (!cue || !isBilliards(world) || !isAtRest(world)) return;
  const { Velocity, CueBall } = world.components;
  for (const ball of ballsOf(world)) Velocity.x[ball] = Velocity.y[ball] = 0;
  if (cueBallsOf(world).length > 0) return;
  const ball = spawn(world, "ball", { x: cue.x, y: cue.y, vx: 0, vy: 0, r: cue.r, color: CUE_COLOR });
  addComponent(world, ball, CueBall);
  moveToFreeSpots(world, [ball], areaOf(world).inside);
}

import { type Capsule, capsuleBetween, capsuleBox, distanceToCapsule } from "../../math/capsule.ts";
import { intersects, length, longSide, type Point, union } from "../../math/rect.ts";
import { ballBox, placeRail, railCapsule } from "../bodies.ts";
import { shareLayer } from "../mayCollide.ts";
import { ballsOf, railsOf } from "../queries.ts";
import { pushApart } from "../separate.ts";
import { OVERLAPPING } from "../surfaces.ts";
import type { World } from "../world.ts";

/** The rail moves in steps of this fraction of the smallest ball's radius, so that it never skips over a centre. */
const STEP = 0.4;
const MOST_STEPS = 1000;

/** Balls that are not clear after this many pushes are jammed. */
const PUSHES = 8;

/** When a plugin or any other code has written to a rail's ends, the rail pushes the balls in its way ahead. */
export function shoveByRails(world: World): void {
  const { Position, Rail, PlacedRail } = world.components;
  const { x, y } = Position;
  const { x2, y2 } = Rail;
  const { x: wasX, y: wasY, x2: wasX2, y2: wasY2 } = PlacedRail;
  const rails = railsOf(world);
  for (let i = 0; i < rails.length; i++) {
    const rail = rails[i];
    if (x[rail] === wasX[rail] && y[rail] === wasY[rail] && x2[rail] === wasX2[rail] && y2[rail] === wasY2[rail])
      continue;
    shove(world, rail, { x: wasX[rail], y: wasY[rail], x2: wasX2[rail], y2: wasY2[rail], r: Rail.radius[rail] });
  }
}

function shove(world: World, rail: number, from: Capsule): void {
  const to = railCapsule(world, rail);
  const ways = [length(to.x - from.x, to.y - from.y), length(to.x2 - from.x2, to.y2 - from.y2)];
  // A move longer than the rail itself is a jump, over the balls between.
  const isJump = Math.min(...ways) > longSide(capsuleBox(to)) || from.x === Infinity;
  placeRail(world, rail, isJump ? to : slide(world, rail, from, to, Math.max(...ways)));
  if (!isJump && !world.tick.movedFrom.has(rail)) world.tick.movedFrom.set(rail, from);
}

/** Moves the rail in steps, pushing balls aside. Returns where it ends up, which is short of `to` if balls jam. */
function slide(world: World, rail: number, from: Capsule, to: Capsule, way: number): Capsule {
  const { Position, Radius } = world.components;
  const area = union(capsuleBox(from), capsuleBox(to));
  const depthIn = (capsule: Capsule, ball: number): number =>
    1 - distanceToCapsule(capsule, Position.x[ball], Position.y[ball]) / Radius.value[ball];
  // Skip a ball whose centre began on the rail's surface or inside it, since it belongs on neither side.
  const near = ballsOf(world).filter(
    (ball) => shareLayer(world, ball, rail) && intersects(area, ballBox(world, ball)) && depthIn(from, ball) < 1,
  );
  const least = near.reduce((smallest, ball) => Math.min(smallest, Radius.value[ball]), Infinity);
  const steps = Math.min(Math.ceil(way / (STEP * least)), MOST_STEPS);
  for (let step = 1; step <= steps; step++) {
    const here = capsuleBetween(from, to, step / steps);
    const reached = near.filter((ball) => depthIn(here, ball) > OVERLAPPING);
    if (reached.length === 0) continue;
    placeRail(world, rail, here);
    const moved = new Map<number, Point>();
    let isClear = false;
    for (let push = 0; push < PUSHES && !isClear; push++)
      isClear = pushApart(world, reached, (depth) => depth, moved).isClear;
    for (const [ball, place] of moved) {
      if (!isClear) [Position.x[ball], Position.y[ball]] = [place.x, place.y];
      else if (!world.tick.shovedFrom.has(ball)) world.tick.shovedFrom.set(ball, place);
    }
    if (!isClear) return capsuleBetween(from, to, (step - 1) / steps);
  }
  return to;
}

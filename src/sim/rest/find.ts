// Which contacts rest: those that are near, inelastic and slow. An elastic one rests only if it touches and is still.
import { length, square } from "../../math/rect.ts";
import { isSoft, RESTING_TICKS } from "../gravity.ts";
import { ballPairs, ballsNearWalls, indexCircles, indexWalls, wallsNear } from "../grid/broadPhase.ts";
import type { Pairs } from "../grid/results.ts";
import { mayCollide } from "../mayCollide.ts";
import { obstaclesOf, obstacleVelocity, rankOf, wayOut } from "../obstacles.ts";
import { ballsOf } from "../queries.ts";
import type { World } from "../world.ts";

/** Resting bodies stay up to this share of a radius apart, so that the solver's errors stay within the gap. */
const SKIN = 0.02;

/** The errors are larger inside a pile: around a ball that has this many loaded contacts with others. */
const PILE_SKIN = 0.06;
const INSIDE_PILE = 3;

/** A ball with this many is held fast, and takes a blow without a bounce. */
const HELD_FAST = 2;

/** A contact is near if this many ticks of gravity could close it. */
const NEAR_TICKS = 3;

/** Less than this share of a radius is touching, and less than this share of gravity is still. */
const NOTHING = 1e-9;

export interface Support {
  ball: number;
  other: number;
  isBall: boolean;
  /** A unit vector, toward the ball. */
  nx: number;
  ny: number;
  gap: number;
  /** The gap at which it is held. 0 if it is elastic. */
  skin: number;
  /** How fast a wall's surface comes on. */
  wallSpeed: number;
  /** Its impulse in half a tick. */
  load: number;
  /** Its ball's next one. */
  next: Support | undefined;
}

const marginOf = (world: World, r: number): number => SKIN * r + Math.min(NEAR_TICKS * world.tick.gravity, r);

/** It yields between slices of the work. The contacts come in no order, and one may come twice. */
export function* findSupports(world: World): Generator<void, Support[]> {
  indexCircles(world, 1 + SKIN, NEAR_TICKS * world.tick.gravity);
  indexWalls(world);
  const found = ballsNearWalls(world, ballsOf(world)).flatMap((ball) => obstacleSupports(world, ball));
  // Elastic balls that nothing holds up all fall alike.
  if (found.length === 0 && !isSoft(world)) return found;

  // Elastic balls on a soft floor lose their energy through it, so what lies there is soft too.
  const spreads = obstaclesOf(world).some((obstacle) => isSoft(world, obstacle));
  const isSoftBall = new Uint8Array(world.registry.capacity).fill(+isSoft(world));
  const leaning = new Uint8Array(world.registry.capacity);
  // A load may name something that has gone since.
  const [isBall, isObstacle] = [ballsOf(world), obstaclesOf(world)].map((entities) => {
    const marks = new Uint8Array(world.registry.capacity);
    for (const entity of entities) marks[entity] = 1;
    return marks;
  });
  for (let i = 0; i < world.loads.length; i += 3) {
    const [ball, other] = [world.loads[i], world.loads[i + 1]];
    if (!isBall[ball] || !(isBall[other] || isObstacle[other])) continue;
    if (spreads) isSoftBall[ball] = isSoftBall[other] = 1;
    leaning[ball] += isBall[other];
    leaning[other] += isBall[other];
  }
  for (const pairs of ballPairs(world)) {
    addBallSupports(world, pairs, isSoftBall, leaning, found);
    yield;
  }
  return found;
}

function addBallSupports(
  world: World,
  { firsts, ids, count }: Pairs,
  isSoftBall: Uint8Array,
  leaning: Uint8Array,
  found: Support[],
): void {
  const { Position, Velocity, Radius } = world.components;
  const { gravity } = world.tick;
  for (let i = 0; i < count; i++) {
    const isFirstEarlier = world.serial.value[firsts[i]] < world.serial.value[ids[i]];
    const ball = isFirstEarlier ? firsts[i] : ids[i];
    const other = isFirstEarlier ? ids[i] : firsts[i];
    if (!mayCollide(world, ball, other)) continue;
    const dx = Position.x[ball] - Position.x[other];
    const dy = Position.y[ball] - Position.y[other];
    const distance = length(dx, dy);
    const gap = distance - Radius.value[ball] - Radius.value[other];
    const r = Math.min(Radius.value[ball], Radius.value[other]);
    // Balls that were put deep into each other are left to bounce apart.
    if (gap > marginOf(world, r) || gap < -r / 2) continue;
    const nx = dx / distance;
    const ny = dy / distance;
    const approach = nx * (Velocity.x[other] - Velocity.x[ball]) + ny * (Velocity.y[other] - Velocity.y[ball]);
    const neighbours = Math.max(leaning[ball], leaning[other]);
    const skin = isSoftBall[ball] | isSoftBall[other] ? r * (neighbours >= INSIDE_PILE ? PILE_SKIN : SKIN) : 0;
    if (rests(gap / r, approach / gravity, skin) || (skin > 0 && neighbours >= HELD_FAST)) {
      found.push({ ball, other, isBall: true, nx, ny, gap, skin, wallSpeed: 0, load: 0, next: undefined });
    }
  }
}

/** The gap is in radii, and the approach in ticks of gravity. */
const rests = (gap: number, approach: number, skin: number): boolean =>
  skin > 0 ? approach < RESTING_TICKS : gap < NOTHING && Math.abs(approach) < NOTHING;

/** Nearest first. One whose surface lies behind that of a nearer one, as at a joint, would only be a false bump. */
function obstacleSupports(world: World, ball: number): Support[] {
  const { Position, Velocity, Radius } = world.components;
  const { gravity, movesUntil } = world.tick;
  const [x, y, r] = [Position.x[ball], Position.y[ball], Radius.value[ball]];
  const margin = marginOf(world, r);
  const pull = world.tick.pull;
  const { ids, count } = wallsNear(world, square(x, y, r + margin));
  const near = Array.from(ids.subarray(0, count), (other): Support => {
    const { x: nx, y: ny, distance } = wayOut(world, other, x, y);
    const its = obstacleVelocity(world, other);
    const wallSpeed = (nx * its.x + ny * its.y) * Math.min(movesUntil.get(other) ?? 0, 1);
    return {
      ball,
      other,
      isBall: false,
      nx,
      ny,
      gap: distance - r,
      skin: isSoft(world, other) ? SKIN * r : 0,
      wallSpeed,
      load: 0,
      next: undefined,
    };
  })
    .filter(({ other, gap }) => gap <= margin && gap > -r / 2 && mayCollide(world, ball, other))
    .sort((a, b) => a.gap - b.gap || rankOf(world, a.other) - rankOf(world, b.other));

  const isBehind = (far: Support, { nx, ny, gap, wallSpeed }: Support): boolean =>
    far.wallSpeed <= wallSpeed && (far.gap + r) * (far.nx * nx + far.ny * ny) >= gap + r - NOTHING * r;
  return near.filter((support, i) => {
    const { nx, ny, gap, skin, wallSpeed } = support;
    // The velocity has half of gravity in it already.
    const approach = wallSpeed - nx * (Velocity.x[ball] - pull.x / 2) - ny * (Velocity.y[ball] - pull.y / 2);
    return rests(gap / r, approach / gravity, skin) && !near.slice(0, i).some((nearer) => isBehind(support, nearer));
  });
}

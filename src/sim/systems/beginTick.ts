import { length } from "../../math/rect.ts";
import { INHERITED } from "../components.ts";
import { clearEvents } from "../eventBuffer.ts";
import { dragOf, frictionOf, gravityOf } from "../measures.ts";
import { obstaclesOf } from "../obstacles.ts";
import { ballsOf } from "../queries.ts";
import { freeRemovedIds } from "../recycling.ts";
import { NO_LOADS } from "../rest/loads.ts";
import { CHECKS_PER_SLICE, createTick } from "../tick.ts";
import type { World } from "../world.ts";

/** Runs before any system, so that none can read the last tick's events: a freshly loaded world would lack them. */
export function clearLastTick(world: World): void {
  clearEvents(world.events);
  freeRemovedIds(world);
  world.grids.results.checks = 0;
  if (world.tick.movedFrom.size > 0) world.tick.movedFrom.clear();
  if (world.tick.shovedFrom.size > 0) world.tick.shovedFrom.clear();
}

/** Sets `world.tick` up afresh. It changes no component. */
export function beginTick(world: World): void {
  const { capacity } = world.registry;
  const { grids } = world;
  if (world.tick.clock.length < capacity) {
    world.tick = { ...createTick(capacity), movedFrom: world.tick.movedFrom, shovedFrom: world.tick.shovedFrom };
    grids.marks = new Int32Array(capacity);
    grids.nearTo = new Uint8Array(capacity);
  }
  const { tick } = world;
  const { Position } = world.components;
  if (tick.gravity > 0) {
    tick.pileSize.fill(0);
    [tick.debts, tick.collapsed] = [[], []];
  }
  // Even an empty Map or Set allocates when it is cleared.
  if (tick.lying.size > 0) tick.lying.clear();
  if (tick.overlapping.size > 0) tick.overlapping.clear();
  if (tick.motions.size > 0) tick.motions.clear();
  if (tick.sunk.size > 0) tick.sunk.clear();
  if (tick.hasFriction) tick.turned.fill(0);
  tick.clock.fill(0);
  tick.startX.set(Position.x);
  tick.startY.set(Position.y);
  tick.pull = gravityOf(world);
  tick.gravity = length(tick.pull.x, tick.pull.y);
  tick.drag = dragOf(world);
  noteFeatures(world);
  tick.hasSleepers = tick.hasIndexedWalls = false;
  tick.nextPause = CHECKS_PER_SLICE;
  if (world.settings.rules === "exact") return;
  grids.nearTo.fill(0);
  grids.marks.fill(0);
  // The lab's rules have no solver for resting contacts, so there are no impulses to carry over.
  world.loads = NO_LOADS;
}

function noteFeatures(world: World): void {
  const { Friction, Restitution, RollingResistance, Spin } = world.components;
  const [balls, friction, restitution, spin] = [ballsOf(world), Friction.value, Restitution.value, Spin.value];
  let hasFriction = +(frictionOf(world) > 0 || RollingResistance.value[world.table] > 0);
  let hasSpin = 0;
  let hasOwnRestitution = 0;
  for (const obstacle of obstaclesOf(world)) hasFriction |= +(friction[obstacle] > 0);
  for (let i = 0; i < balls.length; i++) {
    const ball = balls[i];
    hasFriction |= +(friction[ball] > 0);
    hasSpin |= +(spin[ball] !== 0);
    hasOwnRestitution |= +(restitution[ball] !== INHERITED);
  }
  world.tick.hasFriction = hasFriction > 0 && world.settings.rules === "exact";
  world.tick.hasSpin = hasSpin > 0 || world.tick.hasFriction;
  world.tick.hasOwnRestitution = hasOwnRestitution > 0;
}

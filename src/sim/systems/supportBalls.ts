// Bounce by bounce, a pile would never finish its tick. So under gravity the slow contacts are solved together, before
// and after the flight. The exact rules still catch whatever that leaves, so nothing overlaps.
import { arrange, type Pile } from "../rest/arrange.ts";
import { findSupports } from "../rest/find.ts";
import { holdApart, holdStill } from "../rest/hold.ts";
import { IMPULSE } from "../rest/solver.ts";
import type { World } from "../world.ts";

/** Each world's, from one of these two systems to the other, and then only to save allocating. */
const piles = new WeakMap<World, Pile>();

const NO_LOADS = new Float64Array(0);

/** Under lab rules a box simply stops on what is under it. */
const hasPiles = ({ tick, settings }: World): boolean => tick.gravity > 0 && settings.rules === "exact";

export function supportBalls(world: World): Generator<void, void> | undefined {
  if (hasPiles(world)) return support(world);
  world.loads = NO_LOADS;
  return undefined;
}

function* support(world: World): Generator<void, void> {
  const pile = arrange(world, yield* findSupports(world), piles.get(world));
  piles.set(world, pile);
  yield* holdApart(world, pile);
}

export const settleBalls = (world: World): Generator<void, void> | undefined =>
  hasPiles(world) ? settle(world, piles.get(world) as Pile) : undefined;

function* settle(world: World, pile: Pile): Generator<void, void> {
  yield* holdStill(world, pile);
  const loads = new Float64Array(3 * pile.supports.length);
  let end = 0;
  for (let i = 0; i < pile.supports.length; i++) {
    if (!(pile.contacts[8 * i + IMPULSE] > 0)) continue;
    loads[end++] = pile.supports[i].ball;
    loads[end++] = pile.supports[i].other;
    loads[end++] = pile.contacts[8 * i + IMPULSE];
  }
  world.loads = loads.slice(0, end);
}

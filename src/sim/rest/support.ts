// Simulated bounce by bounce, a pile would never finish its tick. So under gravity, slow contacts are solved together,
// before and after the flight: the part of the tick in which balls move. Any motion that the solver leaves is handled
// by ordinary bounces, so nothing overlaps.
import type { World } from "../world.ts";
import { arrange, createPile } from "./arrange.ts";
import { findSupports } from "./find.ts";
import { holdApart, holdStill } from "./hold.ts";
import { IMPULSE, type Pile } from "./layout.ts";
import { LOAD_SIZE, NO_LOADS } from "./loads.ts";
import { GRIP, TORQUE } from "./rough.ts";
import { cleanScratch } from "./scratch.ts";
import { LOAD, otherOf } from "./supports.ts";

const piles = new WeakMap<World, Pile>();

/** Finds and solves the resting contacts before the flight. Yields between slices of the work. */
export function* supportBalls(world: World): Generator<void, Pile> {
  if (!piles.has(world)) piles.set(world, createPile(cleanScratch(world)));
  const pile = piles.get(world) as Pile;
  pile.scratch = cleanScratch(world);
  yield* findSupports(world, pile);
  arrange(world, pile);
  if (pile.count > 0) yield* holdApart(world, pile);
  return pile;
}

/** Solves the contacts again after the flight, and keeps their impulses as the next tick's warm start. */
export function* settleBalls(world: World, pile: Pile): Generator<void, void> {
  if (pile.count > 0) yield* holdStill(world, pile);
  if (pile.count > 0 || world.tick.collapsed.length > 0) keepLoads(world, pile);
  else world.loads = NO_LOADS;
}

function keepLoads(world: World, pile: Pile): void {
  const pressed = world.tick.collapsed.length > 0 ? tokenLoads(world) : NO_LOADS;
  let end = pressed.length;
  let loaded = 0;
  for (let i = 0; i < pile.count; i++) loaded += +(pile.contacts[8 * i + IMPULSE] > 0);
  const loads = new Float64Array(end + LOAD_SIZE * loaded);
  loads.set(pressed);
  for (let i = 0; i < pile.count; i++) {
    const ball = pile.pairs[2 * i];
    const other = otherOf(pile.supports, i);
    if (!(pile.contacts[8 * i + IMPULSE] > 0)) {
      if (pile.supports[8 * i + LOAD] > 0) world.events.pressed.push(ball, other);
      continue;
    }
    loads[end++] = ball;
    loads[end++] = other;
    loads[end++] = pile.contacts[8 * i + IMPULSE];
    loads[end++] = pile.rough ? pile.rough.rows[16 * i + GRIP] : 0;
    loads[end++] = pile.rough ? pile.rough.rows[16 * i + TORQUE] : 0;
  }
  world.loads = loads;
}

/** A collapse shows that something presses a contact together. A tiny load lets it rest from the next tick on. */
function tokenLoads({ tick: { collapsed } }: World): Float64Array {
  const byPair = new Map(
    collapsed.map(([ball, other, impulse]) => [`${ball} ${other}`, [ball, other, 1e-9 * impulse, 0, 0]]),
  );
  return Float64Array.from([...byPair.values()].flat());
}

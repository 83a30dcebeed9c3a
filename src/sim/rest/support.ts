// Bounce by bounce, a pile would never finish its tick. So under gravity the slow contacts are solved together, before
// and after the flight. The exact rules still catch whatever that leaves, so nothing overlaps.
import type { World } from "../world.ts";
import { arrange, type Pile } from "./arrange.ts";
import { findSupports } from "./find.ts";
import { holdApart, holdStill } from "./hold.ts";
import { IMPULSE } from "./solver.ts";

/** Each world's last one, kept only to save allocating. */
const piles = new WeakMap<World, Pile>();

/** Before the flight. Like the next one, it yields between slices of the work. */
export function* supportBalls(world: World): Generator<void, Pile> {
  const pile = arrange(world, yield* findSupports(world), piles.get(world));
  piles.set(world, pile);
  yield* holdApart(world, pile);
  return pile;
}

/** After the flight. What each contact has borne is kept, as the next tick's first guess. */
export function* settleBalls(world: World, pile: Pile): Generator<void, void> {
  yield* holdStill(world, pile);
  // A collapse shows that something presses a contact together. A token load lets it rest from the next tick on.
  const pressed = new Map(
    world.tick.collapsed.map(([ball, other, impulse]) => [`${ball} ${other}`, [ball, other, 1e-9 * impulse]]),
  );
  const loads = new Float64Array(3 * (pile.supports.length + pressed.size));
  loads.set([...pressed.values()].flat());
  let end = 3 * pressed.size;
  for (let i = 0; i < pile.supports.length; i++) {
    if (!(pile.contacts[8 * i + IMPULSE] > 0)) continue;
    loads[end++] = pile.supports[i].ball;
    loads[end++] = pile.supports[i].other;
    loads[end++] = pile.contacts[8 * i + IMPULSE];
  }
  world.loads = loads.slice(0, end);
}

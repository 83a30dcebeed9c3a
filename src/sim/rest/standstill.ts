// A tick is a pure function. So if one has changed nothing, and nothing has been changed since, the next will change
// nothing either, and need not be run. That makes a table whose piles have all settled cost next to nothing.
import { isSame } from "../../math/arrays.ts";
import { COMPONENTS } from "../components.ts";
import { ballsOf, loweredWallsOf, moversOf, movingWallsOf, pocketsOf, railsOf, wallsOf } from "../queries.ts";
import type { World } from "../world.ts";

interface Standstill {
  numbers: Float64Array[];
  /** A query gives the very same list for as long as its entities stay the same. */
  others: unknown[];
  /** Whether a tick has been run from this state, and has left it as it was. */
  isProven: boolean;
}

const standstills = new WeakMap<World, Standstill>();

const numbersOf = ({ registry, loads }: World): Float64Array[] => [
  ...registry.columns.filter(({ component }) => component in COMPONENTS).map(({ values }) => values),
  loads,
];
const othersOf = (world: World): unknown[] => [
  world.settings.rules,
  ...[ballsOf, moversOf, loweredWallsOf, wallsOf, movingWallsOf, railsOf, pocketsOf].map((entitiesOf) =>
    entitiesOf(world),
  ),
];

const isAsNoted = (world: World, { numbers, others }: Standstill): boolean =>
  othersOf(world).every((each, i) => each === others[i]) &&
  numbersOf(world).every((each, i) => isSame(each, numbers[i]));

/** Call it before a tick's physics. */
export function standsStill(world: World): boolean {
  const noted = standstills.get(world);
  if (noted && !isAsNoted(world, noted)) standstills.delete(world);
  else if (noted?.isProven) return true;
  return false;
}

/** Call it after them. */
export function noteStandstill(world: World): void {
  const { x: vx, y: vy } = world.components.Velocity;
  const isQuiet =
    world.loads.length > 0 && world.events.count === 0 && ballsOf(world).every((ball) => !vx[ball] && !vy[ball]);
  if (!isQuiet) return;
  const noted = standstills.get(world);
  if (noted && isAsNoted(world, noted)) noted.isProven = true;
  else
    standstills.set(world, {
      numbers: numbersOf(world).map((each) => each.slice()),
      others: othersOf(world),
      isProven: false,
    });
}

// A tick is a pure function. So if one tick leaves a sleeping pile unchanged, the next will too, unless something edits
// the pile or another ball can reach it. The tick can then skip the pile, which saves time and changes no result.
import { isSame } from "../../math/arrays.ts";
import { length, square } from "../../math/rect.ts";
import { COMPONENTS } from "../components.ts";
import { addBox, type BoxGrid, clearBoxGrid, createBoxGrid, findBoxes } from "../grid/boxGrid.ts";
import { listOf } from "../grid/results.ts";
import { massOf, speedOf, spinEnergyOf } from "../measures.ts";
import { obstaclesOf } from "../obstacles.ts";
import { ballsOf, moversOf, pocketsOf } from "../queries.ts";
import { OVERLAPPING } from "../surfaces.ts";
import type { World } from "../world.ts";
import { marginOf } from "./find.ts";
import type { Pile } from "./layout.ts";
import { LOAD_SIZE } from "./loads.ts";

interface Sleepers {
  /** By entity id: 1 for a sleeping ball. */
  isAsleep: Uint8Array;
  awake: number[];
  awakeMovers: number[];
  /** Copies for detecting change: the sleepers' loads, the balls' components, and the table, obstacles and pockets. */
  loads: Float64Array;
  columns: Float64Array[];
  surroundings: Float64Array;
  /** Query results. A query returns the same array until its entities change, so comparing identity is enough. */
  lists: unknown[];
  /** The sleepers' boxes. Set only once a whole tick has been seen to leave the sleepers unchanged. */
  grid?: BoxGrid;
  /** What the last tick left in `world.loads`, and the part of it that belongs to the balls that are awake. */
  lastLoads?: { all: Float64Array; awake: Float64Array };
}

const BALL_COMPONENTS = ["Position", "Velocity", "Radius", "Spin", "Mass", "Restitution", "Friction", "Layers"];

const noted = new WeakMap<World, Sleepers>();

const columnsOf = ({ registry }: World): Float64Array[] =>
  registry.columns.filter(({ component }) => BALL_COMPONENTS.includes(component)).map(({ values }) => values);

const listsOf = (world: World): unknown[] => [ballsOf(world), moversOf(world), obstaclesOf(world), pocketsOf(world)];

function surroundingsOf(world: World): Float64Array {
  const [entities, numbers] = [[world.table, ...obstaclesOf(world), ...pocketsOf(world)], [] as number[]];
  for (const { component, values } of world.registry.columns) {
    if (component in COMPONENTS && component !== "Random") for (const entity of entities) numbers.push(values[entity]);
  }
  return Float64Array.from(numbers);
}

/** Splits the loads into those that involve a sleeping ball, and the rest. */
function splitLoads(loads: Float64Array, isAsleep: Uint8Array): [Float64Array, Float64Array] {
  const parts = [new Float64Array(loads.length), new Float64Array(loads.length)];
  const ends = [0, 0];
  for (let i = 0; i < loads.length; i += LOAD_SIZE) {
    const part = 1 - (isAsleep[loads[i]] | isAsleep[loads[i + 1]]);
    for (let at = i; at < i + LOAD_SIZE; at++) parts[part][ends[part]++] = loads[at];
  }
  return [parts[0].subarray(0, ends[0]), parts[1].slice(0, ends[1])];
}

/** The awake balls' loads, or undefined if the sleepers or their surroundings have changed since they were noted. */
function loadsIfUnchanged(world: World, sleepers: Sleepers): Float64Array | undefined {
  const { awakeMovers, columns, lists, surroundings } = sleepers;
  if (listsOf(world).some((list, i) => list !== lists[i]) || !isSame(surroundingsOf(world), surroundings))
    return undefined;
  for (const [i, values] of columnsOf(world).entries()) {
    for (const entity of awakeMovers) columns[i][entity] = values[entity];
    if (!isSame(values, columns[i])) return undefined;
  }
  if (world.loads === sleepers.lastLoads?.all) return sleepers.lastLoads.awake;
  const [theirs, others] = splitLoads(world.loads, sleepers.isAsleep);
  return isSame(theirs, sleepers.loads) ? others : undefined;
}

/**
 * Whether an awake ball could reach a sleeper in this tick. Unless a wall speeds it up, no ball can get faster than the
 * lightest would be with all the energy.
 */
function mayBeReached(world: World, { awake, grid }: Sleepers, loads: Float64Array): boolean {
  const { Position, Radius, SpeedFactor } = world.components;
  const { gravity } = world.tick;
  let [energy, lightest, borne] = [0, Infinity, 0];
  for (const ball of awake) {
    const speed = speedOf(world, ball) + gravity;
    energy += (massOf(world, ball) * speed * speed) / 2 + spinEnergyOf(world, ball);
    lightest = Math.min(lightest, massOf(world, ball));
  }
  for (let i = 0; i < loads.length; i += LOAD_SIZE) borne += length(loads[i + 2], loads[i + 3]);
  const isSpedUp = obstaclesOf(world).some((each) => SpeedFactor.value[each] > 1);
  const fastest = Math.max(
    Math.sqrt((2 * energy) / lightest) + borne / lightest,
    isSpedUp ? world.settings.maxSpeed : 0,
  );
  const { results } = world.grids;
  return awake.some((ball) => {
    const [x, y, r] = [Position.x[ball], Position.y[ball], Radius.value[ball]];
    // The ball may fly into a sleeper, or come near enough for the two to count as a resting contact.
    const reach = (1 + OVERLAPPING) * (r + Math.max(fastest, marginOf(world, r) + speedOf(world, ball)));
    findBoxes(grid as BoxGrid, square(x, y, reach), results);
    return listOf(results).some(
      (other) => length(x - Position.x[other], y - Position.y[other]) < reach + Radius.value[other],
    );
  });
}

/** Hides the sleeping balls and their loads from the tick's systems, if it is safe. */
export function leaveOutSleepers(world: World): void {
  const sleepers = world.tick.gravity > 0 ? noted.get(world) : undefined;
  if (!sleepers) return;
  const loads = world.tick.motions.size === 0 && loadsIfUnchanged(world, sleepers);
  if (!loads) noted.delete(world);
  if (!loads || !sleepers.grid || mayBeReached(world, sleepers, loads)) return;
  world.loads = loads;
  world.tick.hasSleepers = true;
  hideSleepers(world);
}

export function hideSleepers(world: World): void {
  const sleepers = world.tick.hasSleepers && noted.get(world);
  if (!sleepers) return;
  ballsOf.narrow(world, sleepers.awake);
  moversOf.narrow(world, sleepers.awakeMovers);
}

export function showSleepers(world: World): void {
  if (!world.tick.hasSleepers) return;
  ballsOf.narrow(world, undefined);
  moversOf.narrow(world, undefined);
}

export function bringBackSleepers(world: World): void {
  const sleepers = world.tick.hasSleepers && noted.get(world);
  if (!sleepers) return;
  showSleepers(world);
  const awake = world.loads;
  const size = sleepers.loads.length + awake.length;
  // The last tick's array already begins with the sleepers' loads, which may be thousands.
  if (sleepers.lastLoads?.all.length === size) world.loads = sleepers.lastLoads.all;
  else {
    world.loads = new Float64Array(size);
    world.loads.set(sleepers.loads);
  }
  world.loads.set(awake, sleepers.loads.length);
  sleepers.lastLoads = { all: world.loads, awake };
}

/** Below this ratio of sleeping to awake balls, skipping the sleepers saves less than the checks cost. */
const WORTHWHILE = 0.5;

/** Records the sleeping balls at the end of a tick, so that later ticks can skip them. */
export function noteSleepers(world: World, { islands }: Pile): void {
  const { hasSleepers, motions, overlapping } = world.tick;
  const count = islands.reduce((sum, { isAsleep, balls }) => sum + (isAsleep ? balls.length : 0), 0);
  const old = noted.get(world);
  const others = (hasSleepers && old ? old.awake.length : ballsOf.count(world)) - count;
  const isWorthwhile = count > 0 && count >= WORTHWHILE * others && ballsOf.count(world) >= LEAST_BALLS;
  // More balls have fallen asleep. Dropping the record makes the next ticks run in full, and note them all.
  if (hasSleepers && isWorthwhile) noted.delete(world);
  if (hasSleepers || !isWorthwhile || motions.size > 0 || overlapping.size > 0) return;

  const isAsleep = new Uint8Array(world.registry.capacity);
  for (const island of islands) if (island.isAsleep) for (const ball of island.balls) isAsleep[ball] = 1;
  const awake = ballsOf(world).filter((ball) => !isAsleep[ball]);
  if (old && isSame(Int32Array.from(awake), Int32Array.from(old.awake)) && loadsIfUnchanged(world, old)) {
    old.grid ??= gridOf(
      world,
      ballsOf(world).filter((ball) => isAsleep[ball]),
    );
    return;
  }
  noted.set(world, {
    isAsleep,
    awake,
    awakeMovers: moversOf(world).filter((entity) => !isAsleep[entity]),
    loads: splitLoads(world.loads, isAsleep)[0],
    columns: columnsOf(world).map((values) => values.slice()),
    surroundings: surroundingsOf(world),
    lists: listsOf(world),
  });
}

/** A table with fewer balls is quicker to simulate than to check. */
const LEAST_BALLS = 8;

function gridOf({ components: { Position, Radius } }: World, balls: number[]): BoxGrid {
  const grid = clearBoxGrid(createBoxGrid(), 8 * Radius.value[balls[0]], balls.length);
  for (const ball of balls) addBox(grid, ball, square(Position.x[ball], Position.y[ball], Radius.value[ball]));
  return grid;
}

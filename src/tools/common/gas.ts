// The balls as a gas in two dimensions. Boltzmann's constant is 1, so temperature is the mean kinetic energy of a ball.
import { hasGravity, temperatureOf, totalKineticEnergy } from "../../sim/measures.ts";
import { ballsOf, wallsOf } from "../../sim/queries.ts";
import { untyped, type World } from "../../sim/world.ts";
import { impulseOnWalls, spaceOfBalls } from "./pressure.ts";

export interface Gas {
  /** The area that the balls can reach. On an open table it is Infinity, and `ideal` and `discs` are NaN. */
  area: number;
  temperature: number;
  pressure: number;
  /** The pressure that an ideal gas would have, and that hard discs would. */
  ideal: number;
  discs: number;
}

/** Fewer balls than this are shown one by one, not as a gas. */
export const LEAST_GAS = 13;

/** Under gravity the pressure differs from place to place, so such a table does not count as a gas. */
export const isGas = (world: World): boolean => ballsOf.count(world) >= LEAST_GAS && !hasGravity(world);

/** `force` is the total on all walls. By default it is read from the gauge, which needs `gaugePlugin`. */
export function gasOf(world: World, force = (world as Gauged).components.Gauge.force[world.table]): Gas {
  const { Radius } = world.components;
  const { lengths, area } = spaceOfBalls(world);
  const length = lengths.reduce((sum, each) => sum + each, 0);
  const temperature = temperatureOf(world);
  const ideal = area === Infinity ? Number.NaN : (ballsOf.count(world) * temperature) / area || 0;
  const covered =
    ballsOf(world).reduce((sum, ball) => sum + Math.PI * Radius.value[ball] * Radius.value[ball], 0) / area || 0;
  // Henderson's equation of state.
  const discs = (ideal * (1 + (covered * covered) / 8)) / ((1 - covered) * (1 - covered));
  return { area, temperature, pressure: length > 0 ? force / length : 0, ideal, discs };
}

/**
 * On the table's entity: the force on the walls, averaged over the last `ticks`, and what the gas was like a tick ago.
 * The average grows longer for as long as nothing changes, so the reading settles.
 */
const components = { Gauge: { force: 0, ticks: 0, energy: 0, balls: 0, walls: 0 } };
type Gauged = World<typeof components>;

const MOST_TICKS = 3000;

/** The average covers this many ticks while a wall moves or the energy drifts. A change above JUMP restarts it. */
const TICKS_WHILE_CHANGING = 60;
const JUMP = 0.05;

/** The energy of a larger gas is added up only every few ticks, since that would slow it down. */
const BALLS_A_TICK = 20_000;

export const gaugePlugin = untyped({ name: "gauge", components, unsaved: ["Gauge"], after: [readGauge] });

function readGauge(world: Gauged): void {
  if (!isGas(world)) return;
  const { Gauge, WallRect } = world.components;
  const { table } = world;
  const balls = ballsOf.count(world);
  const isDue = world.stats.ticks % Math.ceil(balls / BALLS_A_TICK) === 0;
  const energy = isDue ? totalKineticEnergy(world) : Gauge.energy[table];
  const { left, top, right, bottom } = WallRect;
  // A checksum, to notice that a wall has moved.
  const walls = wallsOf(world).reduce(
    (sum, wall) => sum + left[wall] + 2 * top[wall] + 3 * right[wall] + 5 * bottom[wall],
    0,
  );
  const change = Math.max(Math.abs(energy / Gauge.energy[table] - 1) || 0, Math.abs(balls / Gauge.balls[table] - 1));
  const most = change > JUMP ? 1 : change > 1e-9 || walls !== Gauge.walls[table] ? TICKS_WHILE_CHANGING : MOST_TICKS;
  Gauge.ticks[table] = Math.min(Gauge.ticks[table] + 1, most);
  Gauge.force[table] += (impulseOnWalls(world) - Gauge.force[table]) / Gauge.ticks[table];
  [Gauge.energy[table], Gauge.balls[table], Gauge.walls[table]] = [energy, balls, walls];
}

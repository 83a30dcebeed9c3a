// A run as CSV, for the command and the page. Each chosen tick gets a row for each ball, or one row of totals.
import { kineticEnergy, massOf, momentumOf, spinEnergyOf, totalKineticEnergy } from "../../sim/measures.ts";
import { ballsOf } from "../../sim/queries.ts";
import type { World } from "../../sim/world.ts";
import { gasOf } from "./gas.ts";
import { impulseOnWalls } from "./pressure.ts";

const OF_BALL = {
  x: ({ components }: World, ball: number) => components.Position.x[ball],
  y: ({ components }: World, ball: number) => components.Position.y[ball],
  vx: ({ components }: World, ball: number) => components.Velocity.x[ball],
  vy: ({ components }: World, ball: number) => components.Velocity.y[ball],
  mass: massOf,
  px: (world: World, ball: number) => massOf(world, ball) * world.components.Velocity.x[ball],
  py: (world: World, ball: number) => massOf(world, ball) * world.components.Velocity.y[ball],
  energy: (world: World, ball: number) =>
    kineticEnergy(massOf(world, ball), world.components.Velocity.x[ball], world.components.Velocity.y[ball]) +
    spinEnergyOf(world, ball),
};

const TOTALS = ["tick", "balls", "px", "py", "energy", "temperature", "pressure"];

export const COLUMNS = {
  balls: ["tick", "ball", ...Object.keys(OF_BALL)],
  totals: [...TOTALS, "area", "ideal", "discs"],
};
export const DEFAULT_COLUMNS = { balls: ["tick", "ball", "x", "y", "vx", "vy"], totals: TOTALS };

export type Rows = keyof typeof COLUMNS;

export interface Trace {
  head: string;
  /** Call it after every tick, also after those that get no row. */
  afterTick?(): void;
  /** The rows for the world's present tick. */
  rows(): string;
}

export const createTrace = (world: World, rows: Rows, columns: string[] = DEFAULT_COLUMNS[rows]): Trace => ({
  head: `${columns.join()}\n`,
  ...(rows === "balls" ? ballRows(world, columns) : totalRows(world, columns)),
});

/** A ball keeps its number when others are removed. */
function ballRows(world: World, columns: string[]): Omit<Trace, "head"> {
  const numbers = new Map<number, number>();
  const numberOf = (_: World, ball: number): number => {
    const serial = world.serial.value[ball];
    if (!numbers.has(serial)) numbers.set(serial, numbers.size);
    return numbers.get(serial) as number;
  };
  const all: Record<string, typeof numberOf> = { ...OF_BALL, ball: numberOf, tick: () => world.stats.ticks };
  const readers = columns.map((column) => all[column]);
  const row = (ball: number): string => `${readers.map((read) => read(world, ball)).join()}\n`;
  return { rows: () => ballsOf(world).map(row).join("") };
}

function totalRows(world: World, columns: string[]): Omit<Trace, "head"> {
  let [impulse, ticks] = [0, 0];
  return {
    afterTick() {
      impulse += impulseOnWalls(world);
      ticks++;
    },
    rows() {
      const { x: px, y: py } = momentumOf(world);
      const gas = gasOf(world, impulse / ticks || 0);
      const [tick, balls] = [world.stats.ticks, ballsOf.count(world)];
      const values: Record<string, number> = { tick, balls, px, py, energy: totalKineticEnergy(world), ...gas };
      [impulse, ticks] = [0, 0];
      // An open table has no area, and so nothing to predict.
      return `${columns.map((column) => (Number.isFinite(values[column]) ? values[column] : "")).join()}\n`;
    },
  };
}

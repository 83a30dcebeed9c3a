// An exact tick does most of its work on five arrays: two each of Position and Velocity, and `tick.clock`. Those in
// `paths` are faster to read (see arena.ts), so the world lends its data to them: the data is copied there, and the
// components are pointed at the copies until the tick ends. Meanwhile both names reach the same numbers.
import { ballsOf } from "../queries.ts";
import type { World } from "../world.ts";
import { claimArena } from "./arena.ts";
import { paths } from "./paths.ts";

/** Fills `paths` with the table as it stands. */
export function copyPaths(world: World): void {
  const {
    components: { Position, Velocity },
    tick,
    grids,
    registry,
  } = world;
  grids.balls.parked = undefined;
  claimArena(grids.balls, registry.capacity, ballsOf.count(world));
  paths.x.set(Position.x);
  paths.y.set(Position.y);
  paths.vx.set(Velocity.x);
  paths.vy.set(Velocity.y);
  paths.clock.set(tick.clock);
}

export function beginLoan(world: World): void {
  const { Position, Velocity } = world.components;
  copyPaths(world);
  world.grids.loan.own = [Position.x, Position.y, Velocity.x, Velocity.y, world.tick.clock];
  pointAtPaths(world);
}

function pointAtPaths(world: World): void {
  const { loan } = world.grids;
  const { capacity } = world.registry;
  // A very large world replaces the arena's arrays, and may do so while this world's tick is paused.
  if (loan.standIns[0]?.length !== capacity || loan.source !== paths.x) {
    loan.source = paths.x;
    loan.standIns = [paths.x, paths.y, paths.vx, paths.vy, paths.clock].map((all) => all.subarray(0, capacity));
  }
  pointAt(world, loan.standIns);
}

/** Until `resumeLoan`, Position and Velocity are as they were before the loan, and other worlds may use the arena. */
export const pauseLoan = (world: World): void => pointAt(world, world.grids.loan.own);

export function resumeLoan(world: World): void {
  claimArena(world.grids.balls);
  pointAtPaths(world);
}

/** Copies what the tick has worked out into the world's own arrays. */
export function endLoan(world: World): void {
  const { own, standIns } = world.grids.loan;
  pointAt(world, own);
  for (let i = 0; i < own.length; i++) own[i].set(standIns[i]);
}

export const isOnLoan = ({ grids, tick }: World): boolean => tick.clock === grids.loan.standIns[4];

function pointAt({ components: { Position, Velocity }, tick }: World, arrays: Float64Array[]): void {
  Position.x = arrays[0];
  Position.y = arrays[1];
  Velocity.x = arrays[2];
  Velocity.y = arrays[3];
  tick.clock = arrays[4];
}

// Works out from the last tick's loads which balls lie in a pile, and how their contacts accelerate them.
import { length } from "../../math/rect.ts";
import { join, rootOf } from "../../math/sets.ts";
import { isSoft } from "../gravity.ts";
import { massOf } from "../measures.ts";
import { isObstacle, wayOut } from "../obstacles.ts";
import { ballsOf } from "../queries.ts";
import type { World } from "../world.ts";
import { LOAD_SIZE } from "./loads.ts";
import type { Scratch } from "./scratch.ts";

/** A pile of this many balls absorbs an impact without bouncing, because simulating each bounce would be too slow. */
export const LARGE_PILE = 16;

/** The arrays and the map are indexed by ball id. */
export interface Piles {
  /** The number of balls in the largest pile. */
  largest: number;
  /** How many other balls the ball is pressed against. */
  leaning: Int32Array;
  /** Whether the table, or anything that the ball's pile lies on, is inelastic. Even elastic balls then lose energy. */
  isSoft: Int32Array;
  /** Outside large piles: the bodies that press on the ball, and the acceleration that they add to gravity's. */
  held: Map<number, { by: number[]; x: number; y: number }>;
}

/** Also fills in `tick.pileSize`. */
export function readPiles(world: World, scratch: Scratch): Piles {
  const { loads, tick } = world;
  const { isBall, sizes, roots, pileSets: sets } = scratch;
  const balls = ballsOf(world);
  const piles: Piles = { largest: 1, leaning: scratch.leaning, isSoft: scratch.isSoft, held: new Map() };
  if (loads.length === 0) {
    if (isSoft(world)) piles.isSoft.fill(1);
    return piles;
  }
  for (const ball of balls) isBall[ball] = 1;
  for (let i = 0; i < loads.length; i += LOAD_SIZE) {
    const ball = loads[i] | 0;
    const other = loads[i + 1] | 0;
    if (!isBall[ball] || !isBall[other]) continue;
    piles.leaning[ball]++;
    piles.leaning[other]++;
    join(sets, ball, other);
  }
  for (const ball of balls) {
    roots[ball] = rootOf(sets, ball);
    sizes[roots[ball]]++;
  }
  for (let i = 0; i < loads.length; i += LOAD_SIZE) {
    const ball = loads[i] | 0;
    const other = loads[i + 1] | 0;
    // A load may name an entity that has since been removed.
    if (!isBall[ball] || !(isBall[other] || isObstacle(world, other))) continue;
    if (!isBall[other] && isSoft(world, ball, other)) piles.isSoft[roots[ball]] = 1;
    if (sizes[roots[ball]] < LARGE_PILE) addLoad(world, piles, ball, other, loads[i + 2], !!isBall[other]);
  }
  const isAllSoft = +isSoft(world);
  for (const ball of balls) {
    const root = roots[ball];
    piles.largest = Math.max(piles.largest, sizes[root]);
    piles.isSoft[ball] = isAllSoft | piles.isSoft[root];
    if (piles.leaning[ball] > 0 || (piles.held.get(ball)?.by.length ?? 0) > 1) tick.pileSize[ball] = sizes[root];
  }
  return piles;
}

function addLoad(world: World, { held }: Piles, ball: number, other: number, load: number, isBall: boolean): void {
  const { x, y } = world.components.Position;
  const way = isBall ? { x: x[ball] - x[other], y: y[ball] - y[other] } : wayOut(world, other, x[ball], y[ball]);
  // A load is the impulse of half a tick.
  const force = (2 * load) / length(way.x, way.y);
  const add = (to: number, by: number, along: number): void => {
    const sum = held.get(to) ?? { by: [], x: 0, y: 0 };
    sum.by.push(by);
    sum.x += (along * way.x) / massOf(world, to) || 0;
    sum.y += (along * way.y) / massOf(world, to) || 0;
    held.set(to, sum);
  };
  add(ball, other, force);
  if (isBall) add(other, ball, -force);
}

// Lays the resting contacts out for the solver, in an order that depends only on the table. Each contact gets its load
// from the last tick, as a warm start.
import { join, rootOf } from "../../math/sets.ts";
import { massOf } from "../measures.ts";
import { rankOf } from "../obstacles.ts";
import { ballsOf } from "../queries.ts";
import type { World } from "../world.ts";
import { addFriction } from "./friction.ts";
import { INVERSE_MASS, MASS, NX, NY, type Pile } from "./layout.ts";
import { LOAD_SIZE } from "./loads.ts";
import type { Scratch } from "./scratch.ts";
import { BALL, createSupports, LOAD, NORMAL_X, NORMAL_Y, OTHER, otherOf } from "./supports.ts";

export const createPile = (scratch: Scratch): Pile => ({
  scratch,
  found: createSupports(),
  count: 0,
  islands: [],
  supports: new Float64Array(0),
  order: new Int32Array(0),
  next: new Int32Array(0),
  loadAt: new Int32Array(0),
  pairs: new Int32Array(0),
  contacts: new Float64Array(0),
  bodies: new Float64Array(0),
  rough: undefined,
});

/** Builds the islands and the solver's arrays from the contacts in `pile.found`. */
export function arrange(world: World, pile: Pile): void {
  makeRoom(pile, world.registry.capacity);
  pile.count = 0;
  pile.islands = [];
  if (pile.found.count === 0) return;
  const firsts = chainByBall(world, pile);
  takeLoads(world, pile, firsts);
  pile.islands = groupBalls(world, pile).map((balls) => {
    const from = pile.count;
    for (const ball of balls) pile.bodies[8 * ball + INVERSE_MASS] = 1 / massOf(world, ball);
    putInOrder(pile, balls, firsts);
    return { from, to: pile.count, balls, isAsleep: false, lent: undefined };
  });
  copyRows(pile);
  if (world.tick.hasFriction) addFriction(world, pile);
  else pile.rough = undefined;
}

function makeRoom(pile: Pile, capacity: number): void {
  if (pile.bodies.length < 8 * capacity) pile.bodies = new Float64Array(8 * capacity);
  if (pile.order.length >= pile.found.count) return;
  const most = 2 * pile.found.count;
  [pile.order, pile.next, pile.loadAt, pile.pairs] = [most, most, most, 2 * most].map((size) => new Int32Array(size));
  [pile.supports, pile.contacts] = [new Float64Array(8 * most), new Float64Array(8 * most)];
}

/**
 * Links each ball's contacts into a list through `next`, and returns the heads by ball, with -1 for none. A list has
 * obstacles before balls, each in table order, and no duplicates.
 */
function chainByBall(world: World, { found: { rows, count }, next, scratch }: Pile): Int32Array {
  const firsts = scratch.firsts.fill(-1);
  const serials = world.serial.value;
  const rank = (other: number): number => (other > 0 ? serials[other] : rankOf(world, -other) - 0x4000_0000);
  for (let i = 0; i < count; i++) {
    const ball = rows[8 * i + BALL] | 0;
    const own = rank(rows[8 * i + OTHER] | 0);
    let before = -1;
    let after = firsts[ball];
    for (; after >= 0 && rank(rows[8 * after + OTHER] | 0) < own; after = next[after]) before = after;
    if (after >= 0 && rows[8 * after + OTHER] === rows[8 * i + OTHER]) continue;
    next[i] = after;
    if (before >= 0) next[before] = i;
    else firsts[ball] = i;
  }
  return firsts;
}

function takeLoads({ loads }: World, { found: { rows, count }, next, loadAt }: Pile, firsts: Int32Array): void {
  loadAt.fill(-1, 0, count);
  for (let at = 0; at < loads.length; at += LOAD_SIZE) {
    let i = firsts[loads[at] | 0];
    while (i >= 0 && otherOf(rows, i) !== loads[at + 1]) i = next[i];
    if (i < 0) continue;
    rows[8 * i + LOAD] = loads[at + 2];
    loadAt[i] = at;
  }
}

/** The balls of each island, in table order. */
function groupBalls(world: World, { found: { rows, count }, scratch }: Pile): number[][] {
  const { islandSets: sets, isResting, places: placeOfRoot } = scratch;
  for (let i = 0; i < count; i++) {
    const ball = rows[8 * i + BALL] | 0;
    const other = rows[8 * i + OTHER] | 0;
    isResting[ball] = 1;
    if (other < 0) continue;
    isResting[other] = 1;
    join(sets, other, ball);
  }
  const groups: number[][] = [];
  for (const ball of ballsOf(world)) {
    if (!isResting[ball]) continue;
    const root = rootOf(sets, ball);
    placeOfRoot[root] ||= groups.push([]);
    groups[placeOfRoot[root] - 1].push(ball);
  }
  return groups;
}

/** Interleaves the contacts so that consecutive ones rarely share a ball, and the processor can overlap their work. */
function putInOrder(pile: Pile, balls: number[], firsts: Int32Array): void {
  const { order, next } = pile;
  let { count } = pile;
  for (let before = -1; before < count; ) {
    before = count;
    for (let start = 0; start < 2; start++) {
      for (let at = start; at < balls.length; at += 2) {
        const i = firsts[balls[at]];
        if (i < 0) continue;
        order[count++] = i;
        firsts[balls[at]] = next[i];
      }
    }
  }
  pile.count = count;
}

function copyRows({ found: { rows }, count, order, supports, pairs, contacts, bodies }: Pile): void {
  for (let i = 0; i < count; i++) {
    const from = 8 * order[i];
    for (let at = 0; at < 8; at++) supports[8 * i + at] = rows[from + at];
    const ball = rows[from + BALL] | 0;
    const other = Math.max(rows[from + OTHER] | 0, 0);
    pairs[2 * i] = ball;
    pairs[2 * i + 1] = other;
    contacts[8 * i + NX] = rows[from + NORMAL_X];
    contacts[8 * i + NY] = rows[from + NORMAL_Y];
    contacts[8 * i + MASS] = 1 / (bodies[8 * ball + INVERSE_MASS] + bodies[8 * other + INVERSE_MASS]);
  }
}

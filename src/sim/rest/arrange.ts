// Lays the resting contacts out for the solver: in an order that depends on the table alone, and with last tick's loads.

import { createSets } from "../../math/sets.ts";
import { massOf } from "../measures.ts";
import { rankOf } from "../obstacles.ts";
import { ballsOf } from "../queries.ts";
import type { World } from "../world.ts";
import type { Support } from "./find.ts";
import { withFriction } from "./friction.ts";
import { INVERSE_MASS, type Island, MASS, NX, NY, type Solver } from "./layout.ts";
import { LOAD_SIZE } from "./loads.ts";

export interface Pile extends Solver {
  /** In the order of the solver's contacts. */
  supports: Support[];
  islands: Island[];
}

/** `spare` is an earlier one, whose arrays may be used again. */
export function arrange(world: World, found: Support[], spare?: Pile): Pile {
  const { capacity } = world.registry;
  const firsts = chainByBall(world, found);
  for (let i = 0; i < world.loads.length; i += LOAD_SIZE) {
    let support = firsts[world.loads[i]];
    while (support && support.other !== world.loads[i + 1]) support = support.next;
    if (!support) continue;
    support.load = world.loads[i + 2];
    support.loadAt = i;
  }

  const { pairs, contacts, bodies } =
    spare && spare.pairs.length >= 2 * found.length && spare.bodies.length >= 8 * capacity
      ? spare
      : {
          pairs: new Int32Array(3 * found.length),
          contacts: new Float64Array(12 * found.length + 8),
          bodies: new Float64Array(8 * capacity),
        };
  const supports: Support[] = [];
  const islands = groupBalls(world, found).map((balls): Island => {
    const from = supports.length;
    for (const ball of balls) bodies[8 * ball + INVERSE_MASS] = 1 / massOf(world, ball);
    // One contact of every other ball at a time: the processor can then work on several at once.
    for (let before = -1; before < supports.length; ) {
      before = supports.length;
      for (let start = 0; start < 2; start++) {
        for (let i = start; i < balls.length; i += 2) {
          const support = firsts[balls[i]];
          if (support) supports.push(support);
          firsts[balls[i]] = support?.next;
        }
      }
    }
    return { from, to: supports.length, balls, isAsleep: false };
  });
  for (let i = 0; i < supports.length; i++) {
    const { ball, other, isBall, nx, ny } = supports[i];
    pairs[2 * i] = ball;
    pairs[2 * i + 1] = isBall ? other : 0;
    contacts[8 * i + NX] = nx;
    contacts[8 * i + NY] = ny;
    contacts[8 * i + MASS] = 1 / (bodies[8 * ball + INVERSE_MASS] + bodies[8 * pairs[2 * i + 1] + INVERSE_MASS]);
  }
  const pile = { pairs, contacts, bodies, supports, islands, rough: undefined };
  return world.tick.hasFriction ? withFriction(world, pile, spare) : pile;
}

/** By ball, the first of its contacts: with obstacles and then with balls, each in table order, and each once. */
function chainByBall(world: World, found: Support[]): (Support | undefined)[] {
  const firsts = new Array<Support | undefined>(world.registry.capacity).fill(undefined);
  const rank = ({ other, isBall }: Support): number =>
    isBall ? world.serial.value[other] : rankOf(world, other) - 0x4000_0000;
  for (const support of found) {
    let before: Support | undefined;
    let after = firsts[support.ball];
    for (; after && rank(after) < rank(support); after = after.next) before = after;
    if (after?.other === support.other) continue;
    support.next = after;
    if (before) before.next = support;
    else firsts[support.ball] = support;
  }
  return firsts;
}

/** The balls of each island, in table order. */
function groupBalls(world: World, found: Support[]): number[][] {
  const { rootOf, join } = createSets(world.registry.capacity);
  const isResting = new Uint8Array(world.registry.capacity);
  for (const { ball, other, isBall } of found) {
    isResting[ball] = isResting[isBall ? other : ball] = 1;
    if (isBall) join(other, ball);
  }
  const groups = new Map<number, number[]>();
  for (const ball of ballsOf(world)) {
    if (isResting[ball] && !groups.get(rootOf(ball))?.push(ball)) groups.set(rootOf(ball), [ball]);
  }
  return [...groups.values()];
}

// Every ball's velocity just before and just after the last hit between balls. It is a component so that it rewinds.

import { type BallEvent, eventsOf } from "../../sim/events.ts";
import { massOf } from "../../sim/measures.ts";
import { ballsOf } from "../../sim/queries.ts";
import { untyped, type World } from "../../sim/world.ts";
import { LEAST_GAS } from "../common/gas.ts";

/** `tick` is 0 for a ball that did not exist then. On the table's entity, it is the tick of the last hit. */
const components = { LastHit: { tick: 0, mass: 0, vxBefore: 0, vyBefore: 0, vx: 0, vy: 0 } };
export type WithLastHit = World<typeof components>;

export const lastHitPlugin = untyped({ name: "momentum", components, unsaved: ["LastHit"], after: [noteLastHit] });

export const isSmall = (world: World): boolean => ballsOf.count(world) < LEAST_GAS;

const isHit = ({ kind }: BallEvent): boolean => kind === "ball" || kind === "recoil";

/** Hits that follow each other within a tick count as one, unless a wall comes between. */
function noteLastHit(world: WithLastHit): void {
  const events = isSmall(world) ? eventsOf(world) : [];
  const end = events.findLastIndex(isHit) + 1;
  if (end === 0) return;
  const start = events.slice(0, end).findLastIndex((event) => !isHit(event)) + 1;
  const { LastHit, Velocity } = world.components;
  const { pull } = world.tick;
  const { time } = events[end - 1];
  LastHit.tick[world.table] = world.stats.ticks;
  for (const ball of ballsOf(world)) {
    /** The ball's velocity just before the event of this index, with gravity's effect wound to the time of the hit. */
    const velocityAt = (index: number): [number, number] => {
      const isIts = (event: BallEvent): boolean => event.ball === ball;
      const next = events.slice(index).find(isIts);
      const known = next
        ? { vx: next.vxBefore, vy: next.vyBefore, time: next.time }
        : (events.findLast(isIts) ?? { vx: Velocity.x[ball], vy: Velocity.y[ball], time: 1 });
      return [known.vx - pull.x * (known.time - time), known.vy - pull.y * (known.time - time)];
    };
    [LastHit.tick[ball], LastHit.mass[ball]] = [world.stats.ticks, massOf(world, ball)];
    [LastHit.vxBefore[ball], LastHit.vyBefore[ball]] = velocityAt(start);
    [LastHit.vx[ball], LastHit.vy[ball]] = velocityAt(end);
  }
}

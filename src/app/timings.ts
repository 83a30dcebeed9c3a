import { beginTick } from "../sim/beginTick.ts";
import { runFrame } from "../sim/step.ts";
import type { System, World } from "../sim/world.ts";

/** Running averages in milliseconds: a tick for each system, a frame for rendering. */
export type Timings = Map<System | "render", number>;

/** The share of an average that the newest frame makes up. */
const WEIGHT = 0.1;

export function runTimedFrame(timings: Timings, dueWorlds: Iterable<World>, render: () => void): void {
  const spent: Timings = new Map();
  let ticks = 0;
  const time = (name: System | "render", work: () => void): void => {
    const start = performance.now();
    work();
    spent.set(name, (spent.get(name) ?? 0) + performance.now() - start);
    if (name === beginTick) ticks++;
  };
  runFrame(
    dueWorlds,
    () => time("render", render),
    (system, world) => time(system, () => system(world)),
  );
  for (const [name, ms] of spent) {
    const each = name === "render" ? ms : ms / ticks;
    timings.set(name, (timings.get(name) ?? each) * (1 - WEIGHT) + each * WEIGHT);
  }
}

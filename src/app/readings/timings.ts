import { applyDrag } from "../../sim/systems/applyDrag.ts";

/** In milliseconds: a tick's worth for each system, a frame's for rendering. `calls` and `spent` are not yet averaged in. */
export type Timings = Map<object | "render", { average?: number; spent: number; calls: number }>;

/** The share of an average that the newest frame makes up. */
const WEIGHT = 0.1;

export const timerFor =
  (timings: Timings) =>
  <T>(name: object | "render", work: () => T): T => {
    const start = performance.now();
    const result = work();
    const timing = timings.get(name) ?? { spent: 0, calls: 0 };
    timing.spent += performance.now() - start;
    timing.calls++;
    timings.set(name, timing);
    return result;
  };

export function endFrame(timings: Timings): void {
  // Under either set of rules it runs once a tick.
  const ticks = timings.get(applyDrag)?.calls ?? 0;
  for (const [name, timing] of timings) {
    const count = name === "render" ? timing.calls : ticks;
    if (count === 0) continue;
    const each = timing.spent / count;
    timings.set(name, { average: (timing.average ?? each) * (1 - WEIGHT) + each * WEIGHT, spent: 0, calls: 0 });
  }
}

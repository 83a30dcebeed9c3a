import { applyDrag } from "../../sim/systems/applyDrag.ts";

/** `average` is in ms per tick for a system, or per frame for rendering. `spent` and `calls` add up until endFrame. */
export type Timings = Map<object | "render", { average?: number; spent: number; calls: number }>;

/** The weight of the newest frame in the moving average. */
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
  // applyDrag runs exactly once per tick under both sets of rules, so its calls count the ticks.
  const ticks = timings.get(applyDrag)?.calls ?? 0;
  for (const [name, timing] of timings) {
    const count = name === "render" ? timing.calls : ticks;
    if (count === 0) continue;
    const each = timing.spent / count;
    timings.set(name, { average: (timing.average ?? each) * (1 - WEIGHT) + each * WEIGHT, spent: 0, calls: 0 });
  }
}

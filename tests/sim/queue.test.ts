import fc from "fast-check";
import { expect, test } from "vitest";
import { createQueue, pop, push } from "../../src/sim/exact/queue.ts";

test("the queue always gives the earliest, and settles a tie by its rule", () => {
  const moves = fc.array(fc.option(fc.nat(20), { freq: 3 }), { maxLength: 120, size: "max" });
  const property = fc.property(moves, fc.nat(8), (times, slices) => {
    const queue = createQueue(slices, (a, b) => a.index > b.index);
    const waiting = [];
    for (const [index, time] of [...times, ...times.map(() => null)].entries()) {
      waiting.sort((a, b) => a.time - b.time || b.index - a.index);
      if (time === null) expect(pop(queue)?.index).toBe(waiting.shift()?.index);
      else push(queue, waiting[waiting.push({ time: time / 20, index }) - 1]);
    }
  });
  fc.assert(property, { seed: 1 });
});

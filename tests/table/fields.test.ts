import { toJsonSchema } from "@valibot/to-json-schema";
import { afterAll, expect, test, vi } from "vitest";

afterAll(() => vi.resetModules());

test("a made-up field needs only its declaration", async () => {
  vi.resetModules();
  const { COMPONENTS } = await import("../../src/sim/components.ts");
  Object.assign(COMPONENTS.Mass, {
    charge: { key: "charge", label: "Charge", default: 0, range: [-5, 5] },
    wobble: { key: "wobble", label: "Wobble", default: 1, range: [0, 9], isMotion: true },
  });
  const { parseTable } = await import("../../src/index.ts");
  const { tableSchema } = await import("../../src/table/schema.ts");
  const { fieldsOf } = await import("../../src/tools/editor/inspector.ts");
  const { restart } = await import("../../src/timeline/restart.ts");
  const { goTo, open, playTicks, present, reloaded } = await import("../timeline/driver.ts");

  expect(() => parseTable('{ "balls": [{ "x": 0, "y": 0, "r": 1, "charge": 6 }] }')).toThrow(
    "balls[0].charge (6) must be from -5 to 5",
  );
  const schema = toJsonSchema(tableSchema([]), { errorMode: "ignore" });
  expect(schema.properties.balls.items.properties.charge).toEqual({ type: "number", minimum: -5, maximum: 5 });

  const others = Array.from({ length: 3000 }, (_, i) => ({ x: 3 * i, y: 9, r: 1 }));
  const timeline = playTicks(open({ balls: [{ x: 0, y: 0, r: 1, charge: 2 }, ...others] }), 5);
  const first = (shown) => present(shown).balls[0];
  const inspect = () =>
    fieldsOf({ host: { view: { timeline, side: 0 } } }, { kind: "ball", serial: 1 }, first(timeline));
  const field = (name) => inspect().find(({ label }) => label === name);
  expect([field("Charge").value, field("Wobble").value]).toEqual(["2", "1"]);
  expect(field("Charge").commit("-3")).toBe("Changed a ball.");
  expect(field("Wobble").commit("4")).toBe("Changed a ball, for this run.");

  expect(first(reloaded(timeline))).toMatchObject({ charge: -3, wobble: 4 });
  expect(first(goTo(timeline, 4))).toMatchObject({ charge: 2 });
  restart(timeline);
  expect(first(timeline)).toEqual({ x: 0, y: 0, vx: 0, vy: 0, r: 1, mass: 1, charge: -3 });
});

import { describe, expect, test } from "vitest";
import { createSimulation } from "../../src/index.ts";
import { explainTunnel, findTunnel } from "../../src/tools/tunnelling/find.ts";
import { advance, ball, builtIn, run, wall } from "../helpers.ts";

describe("tunnelling", () => {
  const thin = [wall(100, 0, 110, 200)];
  const tunnelIn = (table) => findTunnel(advance(createSimulation({ rules: "lab", ...table }), 1));

  test.each([
    [{ walls: thin, balls: [ball(93, 100, 24)] }, "a step of 24 is more than wall 10 + ball 10"],
    [{ walls: [wall(0, 0, 200, 2)], balls: [ball(50, 8, 3, -15)] }, "a step of 15 is more than wall 2 + ball 10"],
    [{ balls: [ball(0, 0, 30), ball(12, 0)] }, "a step of 30 is more than ball 10 + ball 10"],
  ])("is explained with its numbers (%#)", (table, text) => {
    expect(explainTunnel(tunnelIn(table))).toBe(text);
  });

  test.each([
    ["a bounce", { walls: thin, balls: [ball(93, 100, 20)] }],
    ["passing the end of a wall", { walls: thin, balls: [ball(93, 206, 24)] }],
    ["two fast balls in convoy", { balls: [ball(0, 0, 30), ball(12, 0, 30)] }],
    ["the exact rules", { rules: "exact", walls: thin, balls: [ball(93, 100, 24)] }],
  ])("is not seen in %s", (_, table) => {
    expect(tunnelIn(table)).toBeUndefined();
  });

  test("shows within five seconds on its own table, which pauses there", () => {
    const table = builtIn("tunnelling");
    const world = createSimulation(table);
    while (!findTunnel(advance(world, 1)) && world.stats.ticks < 1000);
    expect(world.stats.ticks * table.tickMs).toBeLessThan(5000);
    expect(table.pauseOnTunnel).toBe(true);
  });
});

test("on near-miss the boxes collide and the circles do not", () => {
  const hits = (rules) => run({ ...builtIn("near-miss"), rules }, 100).stats.ballBounces;
  expect([hits("lab"), hits("exact")]).toEqual([2, 0]);
});

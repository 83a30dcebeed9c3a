// Runs the solver on a few contacts outside the tick's resting contacts, such as a cluster that bounces together.
import type { Point } from "../../math/rect.ts";
import type { Touch } from "../surfaces.ts";
import { IMPULSE, INVERSE_MASS, MASS, NX, NY, TARGET } from "./layout.ts";
import { applyGuess, solve } from "./solver.ts";

/** The least impulses that add `changes[i]` or more to each separating speed, and each ball's velocity change. */
export function solveTouches(
  balls: number[],
  touches: Touch[],
  changes: number[],
  massOf: (ball: number) => number,
  passes: number,
): { impulses: number[]; kicks: Point[] } {
  // The solver's body 0 never moves.
  const places = new Map(balls.map((ball, i) => [ball, i + 1]));
  const bodies = new Float64Array(8 * (balls.length + 1));
  const [pairs, contacts] = [new Int32Array(2 * touches.length), new Float64Array(8 * touches.length)];
  for (const [ball, place] of places) bodies[8 * place + INVERSE_MASS] = 1 / massOf(ball);
  for (const [i, { ball, other, nx, ny }] of touches.entries()) {
    const [a, b] = [places.get(ball) ?? 0, places.get(other) ?? 0];
    pairs[2 * i] = a;
    pairs[2 * i + 1] = b;
    contacts[8 * i + NX] = nx;
    contacts[8 * i + NY] = ny;
    contacts[8 * i + TARGET] = changes[i];
    contacts[8 * i + MASS] = 1 / (bodies[8 * a + INVERSE_MASS] + bodies[8 * b + INVERSE_MASS]);
  }
  const solver = { bodies, pairs, contacts, rough: undefined };
  const island = { from: 0, to: touches.length, balls: [...places.values()], isAsleep: false };
  applyGuess(solver, island);
  const work = solve(solver, island, 1e-16 * changes.reduce((most, each) => Math.max(most, each), -Infinity), passes);
  while (!work.next().done);
  return {
    impulses: touches.map((_, i) => contacts[8 * i + IMPULSE]),
    kicks: island.balls.map((place) => ({ x: bodies[8 * place], y: bodies[8 * place + 1] })),
  };
}

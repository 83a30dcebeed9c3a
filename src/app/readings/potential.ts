import { boundsOf } from "../../math/rect.ts";
import { gravityOf, hasGravity, massOf, totalKineticEnergy } from "../../sim/measures.ts";
import { canMove, obstacleBox, obstaclesOf } from "../../sim/obstacles.ts";
import { ballsOf } from "../../sim/queries.ts";
import type { World } from "../../sim/world.ts";

/** Returns a function for the potential energy per unit mass: 0 at the lowest corner of the fixed obstacles' bounds. */
export function potentialIn(world: World): (x: number, y: number) => number {
  if (!hasGravity(world)) return () => 0;
  const pull = gravityOf(world);
  const { left, top, right, bottom } = boundsOf(
    obstaclesOf(world).flatMap((each) => (canMove(world, each) ? [] : obstacleBox(world, each))),
  );
  const lowest =
    left === Infinity ? 0 : Math.max(pull.x * left, pull.x * right) + Math.max(pull.y * top, pull.y * bottom);
  return (x, y) => lowest - pull.x * x - pull.y * y;
}

export function potentialEnergy(world: World): number {
  if (!hasGravity(world)) return 0;
  const [{ Position }, potential] = [world.components, potentialIn(world)];
  return ballsOf(world).reduce(
    (sum, ball) => sum + massOf(world, ball) * potential(Position.x[ball], Position.y[ball]),
    0,
  );
}

export const totalEnergy = (world: World): number => totalKineticEnergy(world) + potentialEnergy(world);

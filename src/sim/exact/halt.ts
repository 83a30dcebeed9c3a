// A moving wall that stops in mid-tick: because brakeWalls has seen a squeeze coming, or because it meets a ball that is
// caught in a way that brakeWalls cannot see, such as a wedge.
import { ballsNear } from "../grid/broadPhase.ts";
import { listOf } from "../grid/results.ts";
import { sweptWall } from "../grid/walls.ts";
import { isSwinging, obstacleVelocity } from "../obstacles.ts";
import type { Motion } from "../tick.ts";
import { hasSpent } from "./budget.ts";
import { isWaiting } from "./jams.ts";
import { predictWalls } from "./predict.ts";
import { earlier, enqueue, HALT, type Prediction, type Sweep, WALL } from "./sweep.ts";

/** Half a ball's budget, so that the wall stops before the ball has to. */
const CAUGHT = 5000;

export function predictHalts(sweep: Sweep): void {
  const { motions, clock } = sweep.world.tick;
  for (const [wall, { until }] of motions)
    if (until > clock[wall]) enqueue(sweep, earlier(sweep, undefined, until, HALT, wall, wall));
}

export function mustHalt(sweep: Sweep, { kind, ball, other, time }: Prediction): boolean {
  if (kind !== WALL) return kind === HALT;
  const motion = obstacleVelocity(sweep.world, other, time);
  return (
    (motion.x !== 0 || motion.y !== 0 || isSwinging(motion)) &&
    (isWaiting(sweep, ball) || hasSpent(sweep, ball, CAUGHT))
  );
}

export function halt(sweep: Sweep, { other: wall, time }: Prediction): void {
  const { world } = sweep;
  const near = new Set(listOf(ballsNear(world, sweptWall(world, wall))));
  (world.tick.motions.get(wall) as Motion).until = time;
  world.tick.clock[wall] = time;
  sweep.spent[wall]++;
  for (const ball of near) predictWalls(sweep, ball);
}

// Stops a moving wall in mid-tick. Either brakeWalls has foreseen that it would squeeze a ball, or it meets a ball that
// is trapped in a way that brakeWalls cannot see, such as in a wedge.
import { ballsNear } from "../grid/broadPhase.ts";
import { listOf } from "../grid/results.ts";
import { sweptWall } from "../grid/walls.ts";
import { isSwinging, obstacleVelocity } from "../obstacles.ts";
import type { Motion } from "../tick.ts";
import { hasSpent } from "./budget.ts";
import { isWaiting } from "./jams.ts";
import { predictWalls } from "./predict.ts";
import { earlier, enqueue, HALT, type Prediction, type Sweep, WALL } from "./sweep.ts";

/** A ball that has spent this much counts as trapped. It is half the budget, so the wall stops before the ball jams. */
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

// Finds the collisions that the lab rules missed: a box that was on one side of something, and is now on the other.
import { timeToEnter, timeToLeave } from "../math/impact.ts";
import { height, type Rect, square, union, width } from "../math/rect.ts";
import { ballsNear, wallsNear } from "../sim/broadPhase.ts";
import { ballBox, wallRect } from "../sim/entities.ts";
import { ballsOf, type World } from "../sim/world.ts";

export interface Tunnel {
  through: "wall" | "ball";
  before: Rect;
  after: Rect;
  skipped: Rect;
  /** Along the axis on which it passed. Against a ball, the step is that of both together. */
  step: number;
  thickness: number;
  size: number;
}

const short = (value: number): number => Number(value.toPrecision(3));

export const explainTunnel = ({ step, through, thickness, size }: Tunnel): string =>
  `a step of ${short(step)} is more than ${through} ${short(thickness)} + ball ${short(size)}`;

/** The first tunnelling of the tick that has just run. */
export function findTunnel(world: World): Tunnel | undefined {
  if (world.settings.rules !== "lab") return undefined;
  const { Position, Radius } = world.components;
  const { motionX, motionY, sunk } = world.tick;
  const boxBefore = (ball: number): Rect =>
    square(Position.x[ball] - motionX[ball], Position.y[ball] - motionY[ball], Radius.value[ball]);

  for (const ball of ballsOf(world)) {
    // To pass through anything, one of the two must step further than its own size.
    if (Math.max(Math.abs(motionX[ball]), Math.abs(motionY[ball])) <= 2 * Radius.value[ball]) continue;
    const before = boxBefore(ball);
    const after = ballBox(world, ball);
    for (const through of ["wall", "ball"] as const) {
      const { ids, count } = (through === "wall" ? wallsNear : ballsNear)(world, union(before, after));
      for (const other of ids.subarray(0, count)) {
        if (other === ball || sunk.has(other)) continue;
        const skipped = through === "wall" ? wallRect(world, other) : boxBefore(other);
        const moves = through === "ball" ? 1 : 0;
        const passage = passes(
          before,
          motionX[ball] - moves * motionX[other],
          motionY[ball] - moves * motionY[other],
          skipped,
        );
        if (passage) return { through, before, after, skipped, ...passage };
      }
    }
  }
  return undefined;
}

/** Whether a box that steps by (dx, dy) goes through an obstacle and clean out of the far side. */
function passes(
  box: Rect,
  dx: number,
  dy: number,
  obstacle: Rect,
): Pick<Tunnel, "step" | "thickness" | "size"> | undefined {
  const size = width(box);
  const [minX, maxX, minY, maxY] = [obstacle.left - size, obstacle.right, obstacle.top - size, obstacle.bottom];
  const [enterX, leaveX] = [timeToEnter(box.left, dx, minX, maxX), timeToLeave(box.left, dx, minX, maxX)];
  const [enterY, leaveY] = [timeToEnter(box.top, dy, minY, maxY), timeToLeave(box.top, dy, minY, maxY)];
  if (Math.max(enterX, enterY) > Math.min(leaveX, leaveY)) return undefined;
  if (enterX >= 0 && leaveX < 1) return { step: Math.abs(dx), thickness: width(obstacle), size };
  if (enterY >= 0 && leaveY < 1) return { step: Math.abs(dy), thickness: height(obstacle), size };
  return undefined;
}

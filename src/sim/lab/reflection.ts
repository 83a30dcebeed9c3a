import { type Point, setPoint } from "../../math/rect.ts";
import { allowedFactor, speedChange } from "../bounce.ts";
import { leaveWith, trueVelocity } from "../gravity.ts";
import { obstacleVelocity, STILL } from "../obstacles.ts";
import type { Contact } from "../tick.ts";
import type { World } from "../world.ts";
import { faceReached, reflect } from "./rule.ts";
import { body, obstacle, readScene } from "./scene.ts";

/** Asks the lab's rule, or a student's. */
export function labReflection(world: World, contact: Contact): Point {
  const wall = obstacleVelocity(world, contact.other);
  const isPlain = wall === STILL && world.tick.gravity === 0 && contact.restitution === 1;
  const answer = ask(world, contact, world.ownRule?.reflect ?? reflect);
  if (isPlain) return answer;
  const asked = { ...answer };
  // A student's rule knows nothing of all that, and adds only what it gets wrong.
  const [general, right] = [reflectInGeneral(world, contact, wall), ask(world, contact, reflect)];
  return { x: general.x + (asked.x - right.x), y: general.y + (asked.y - right.y) };
}

/** Flush walls are passed as one. */
function ask(world: World, { kind, ball, other, nx, ny, leaving }: Contact, rule: typeof reflect): Point {
  readScene(world, kind, ball, other);
  if (kind === "wall") {
    obstacle.factor = allowedFactor(world, other, body.vx, body.vy);
    // A face that the contact leaves out lies in a seam, so the wall carries on there.
    const { sideX, sideY } = faceReached(body, obstacle);
    const beyond = 4 * body.r + Math.abs(body.x) + Math.abs(body.y) + Math.abs(body.vx) + Math.abs(body.vy);
    if (sideX && !nx && ny) Object.assign(obstacle, { left: obstacle.left - beyond, right: obstacle.right + beyond });
    if (sideY && !ny && nx) Object.assign(obstacle, { top: obstacle.top - beyond, bottom: obstacle.bottom + beyond });
  }
  const { vx, vy } = rule(body, obstacle);
  return setPoint(leaving, vx, vy);
}

/** The same faces turn the ball, but with what the lab does not have: restitution, gravity, a wall that moves. */
function reflectInGeneral(world: World, contact: Contact, wall: Point): Point {
  const { ball, nx, ny, restitution } = contact;
  const before = trueVelocity(world, ball);
  const turned = (v: number, wallV: number, side: number): number =>
    v + side * (1 + restitution) * Math.max(side * (wallV - v), 0);
  const after = { x: turned(before.x, wall.x, nx), y: turned(before.y, wall.y, ny) };
  const factor = speedChange(world, contact, before, after);
  const velocity = { x: after.x * factor, y: after.y * factor };
  const leaving = (x: number, y: number): Point => leaveWith(world, ball, velocity, { x, y }, x * wall.x + y * wall.y);
  return nx && ny ? { x: leaving(nx, 0).x, y: leaving(0, ny).y } : leaving(nx, ny);
}

// A ball and an obstacle as the lab's rule sees them: a box that moves, and one that stands still.
import { type Body, createBody } from "../../math/impact.ts";
import { ballBox } from "../bodies.ts";
import { obstacleBox, obstacleVelocity } from "../obstacles.ts";
import type { Contact } from "../tick.ts";
import type { World } from "../world.ts";

/** A class, for the same reason as the one behind `emptyRect`. */
class Obstacle {
  left = 0.5;
  top = 0.5;
  right = 0.5;
  bottom = 0.5;
  factor = 0.5;
}

// Reused, so that the inner loops allocate nothing.
export const body = createBody();
export const obstacle = new Obstacle();

export function readBody({ components: { Position, Velocity, Radius } }: World, ball: number): Body {
  body.x = Position.x[ball];
  body.y = Position.y[ball];
  body.vx = Velocity.x[ball];
  body.vy = Velocity.y[ball];
  body.r = Radius.value[ball];
  return body;
}

/** Another ball is passed as a wall, and a rail as its bounding box. A moving wall lends the ball its frame. */
export function readScene(world: World, kind: Contact["kind"], ball: number, other: number): void {
  readBody(world, ball);
  obstacle.factor = kind === "ball" ? 1 : world.components.SpeedFactor.value[other];
  if (kind === "ball") return void ballBox(world, other, obstacle);
  obstacleBox(world, other, 0, obstacle);
  const { x, y } = obstacleVelocity(world, other);
  body.vx -= x;
  body.vy -= y;
}

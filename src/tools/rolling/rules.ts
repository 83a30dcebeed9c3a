// Times the balls that race down the table's first rail.
import { length, type Point } from "../../math/rect.ts";
import { railCapsule } from "../../sim/bodies.ts";
import { frictionOf, gravityOf, INERTIA } from "../../sim/measures.ts";
import { queryInOrder, railsOf } from "../../sim/queries.ts";
import { crossingsOf } from "../../sim/sensors.ts";
import { untyped, type World } from "../../sim/world.ts";

/** A racer's speed down the slope, its gain in speed over the last tick, and when it entered a zone (0 until then). */
const components = { Racer: { speed: 0, acceleration: 0, finishedAt: 0 } };
export type Race = World<typeof components>;

export const racePlugin = untyped({ name: "rolling", components, before: [noteSpeeds], after: [timeRacers] });

export const racersOf = (world: Race): number[] =>
  railsOf.count(world) > 0 ? queryInOrder(world, [world.components.Racer, world.components.Radius]) : [];

/** The unit vector down the slope. */
function downhill(world: World): Point {
  const [{ x, y, x2, y2 }, pull] = [railCapsule(world, railsOf(world)[0]), gravityOf(world)];
  const size = length(x2 - x, y2 - y) * ((x2 - x) * pull.x + (y2 - y) * pull.y < 0 ? -1 : 1);
  return { x: (x2 - x) / size || 0, y: (y2 - y) / size || 0 };
}

function speedDownhill(world: World, ball: number): number {
  const [{ Velocity }, way] = [world.components, downhill(world)];
  return Velocity.x[ball] * way.x + Velocity.y[ball] * way.y;
}

function noteSpeeds(world: Race): void {
  for (const ball of racersOf(world)) world.components.Racer.speed[ball] = speedDownhill(world, ball);
}

function timeRacers(world: Race): void {
  const { Racer } = world.components;
  for (const ball of racersOf(world).filter((each) => Racer.finishedAt[each] === 0)) {
    Racer.acceleration[ball] = speedDownhill(world, ball) - Racer.speed[ball];
    const finish = crossingsOf(world).find((crossing) => crossing.ball === ball);
    if (finish) Racer.finishedAt[ball] = world.stats.ticks - 1 + finish.time;
  }
}

/** The motion that theory predicts for a solid sphere that starts from rest. */
export function textbook(world: World, ball: number): { motion: string; formula: string; acceleration: number } {
  const [way, pull, friction] = [downhill(world), gravityOf(world), frictionOf(world, ball, railsOf(world)[0])];
  const [along, across] = [pull.x * way.x + pull.y * way.y, Math.abs(pull.x * way.y - pull.y * way.x)];
  const [sliding, rolling] = [along - friction * across, along / (1 + INERTIA)];
  if (friction === 0) return { motion: "Slides", formula: "g sin θ", acceleration: along };
  if (sliding > rolling) return { motion: "Slips", formula: "g (sin θ − μ cos θ)", acceleration: sliding };
  return { motion: "Rolls", formula: "5/7 g sin θ", acceleration: rolling };
}

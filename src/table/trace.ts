import { step } from "../sim/step.ts";
import { ballsOf, type World } from "../sim/world.ts";

/** Runs the world and yields its CSV trace, a piece for each tick. A ball keeps its number when others are sunk. */
export function* traceCsv(world: World, ticks: number, every: number): Generator<string> {
  const { Position, Velocity } = world.components;
  const numbers = new Map(ballsOf(world).map((ball, index) => [ball, index]));
  const row = (ball: number): string =>
    `${world.stats.ticks},${numbers.get(ball)},${Position.x[ball]},${Position.y[ball]},${Velocity.x[ball]},${Velocity.y[ball]}\n`;
  const rows = (): string => ballsOf(world).map(row).join("");

  yield `tick,ball,x,y,vx,vy\n${rows()}`;
  for (let tick = 1; tick <= ticks; tick++) {
    step(world);
    yield tick % every === 0 ? rows() : "";
  }
}

import { ballsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";

export const CSV_HEAD = "tick,ball,x,y,vx,vy\n";

/** Returns a function that gives the rows of the world's present tick. A ball keeps its number when others go. */
export function csvRows(world: World): () => string {
  const { Position, Velocity } = world.components;
  const numbers = new Map<number, number>();
  const row = (ball: number): string => {
    const serial = world.serial.value[ball];
    if (!numbers.has(serial)) numbers.set(serial, numbers.size);
    return `${world.stats.ticks},${numbers.get(serial)},${Position.x[ball]},${Position.y[ball]},${Velocity.x[ball]},${Velocity.y[ball]}\n`;
  };
  return () => ballsOf(world).map(row).join("");
}

// The impulses of resting contacts, in a table file. They are only the solver's first guess, so one that names
// something which has since been taken out of the file does no harm.
import { obstaclesOf } from "../sim/obstacles.ts";
import { ballsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";
import type { Table } from "./schema.ts";

export function readLoads(world: World): Table["loads"] {
  if (world.loads.length === 0) return undefined;
  const obstacles = obstaclesOf(world);
  const places = new Map([...obstacles, ...ballsOf(world)].map((entity, place) => [entity, place]));
  const loads: Table["loads"] = [];
  for (let i = 0; i < world.loads.length; i += 3) {
    const [ball, other] = [places.get(world.loads[i]) ?? -1, places.get(world.loads[i + 1])];
    if (ball >= obstacles.length && other !== undefined)
      loads.push([ball - obstacles.length, other, world.loads[i + 2]]);
  }
  return loads.length > 0 ? loads : undefined;
}

export function writeLoads(world: World, loads: Table["loads"]): void {
  if (!loads) return;
  const [balls, all] = [ballsOf(world), [...obstaclesOf(world), ...ballsOf(world)]];
  world.loads = new Float64Array(
    loads.flatMap(([ball, other, impulse]) => (balls[ball] && all[other] ? [balls[ball], all[other], impulse] : [])),
  );
}

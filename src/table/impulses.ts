// Saves and loads the impulses of resting contacts. They are only the solver's first guess, so no harm is done if an
// impulse names a body that has since been deleted from the file.
import { createSets, join, rootOf } from "../math/sets.ts";
import { obstaclesOf } from "../sim/obstacles.ts";
import { ballsOf } from "../sim/queries.ts";
import { LOAD_SIZE } from "../sim/rest/loads.ts";
import type { World } from "../sim/world.ts";
import type { Table } from "./schema.ts";

export function readLoads(world: World): Table["loads"] {
  if (world.loads.length === 0) return undefined;
  const obstacles = obstaclesOf(world);
  const places = new Map([...obstacles, ...ballsOf(world)].map((entity, place) => [entity, place]));
  const loads: Table["loads"] = [];
  for (let i = 0; i < world.loads.length; i += LOAD_SIZE) {
    const [ball, other] = [places.get(world.loads[i]) ?? -1, places.get(world.loads[i + 1])];
    if (ball < obstacles.length || other === undefined) continue;
    const [impulse, grip, torque] = world.loads.subarray(i + 2, i + LOAD_SIZE);
    loads.push([ball - obstacles.length, other, impulse, ...(grip || torque ? ([grip + 0, torque + 0] as const) : [])]);
  }
  // The order of contacts within a pile affects the result, so it is kept. The order of the piles depends on which were
  // asleep, which must not show in the file, so the piles are sorted.
  const sets = createSets(places.size + 1);
  for (const [ball, other] of loads) if (other >= obstacles.length) join(sets, other + 1, ball + obstacles.length + 1);
  const pileOf = ([ball]: number[]): number => rootOf(sets, ball + obstacles.length + 1);
  return loads.length > 0 ? loads.sort((a, b) => pileOf(a as number[]) - pileOf(b as number[])) : undefined;
}

export function writeLoads(world: World, loads: Table["loads"]): void {
  if (!loads) return;
  const [balls, all] = [ballsOf(world), [...obstaclesOf(world), ...ballsOf(world)]];
  world.loads = new Float64Array(
    loads.flatMap(([ball, other, impulse, grip = 0, torque = 0]) =>
      balls[ball] && all[other] ? [balls[ball], all[other], impulse, grip, torque] : [],
    ),
  );
}

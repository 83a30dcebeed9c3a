// Looks for a win with one wall, then with two, and so on.
import { type Random, seededRandom } from "../../math/random.ts";
import type { Rect } from "../../math/rect.ts";
import type { Wall } from "../../sim/bodies.ts";
import { areaOf } from "../../table/area.ts";
import { buildWorld } from "../../table/load.ts";
import type { Table } from "../../table/schema.ts";
import { snapshot } from "../../table/snapshot.ts";
import { type Leg, placementsOn } from "./placements.ts";
import { PUZZLE_PLUGINS } from "./rules.ts";
import type { Puzzle } from "./section.ts";
import { stockLeft, whyMisplaced, withPlayerWalls } from "./stock.ts";
import { createPlayer, hastened, type Player } from "./trial.ts";

/** The search's budget, in balls times ticks. A try costs a little even if it ends at once. */
export const MAX_WORK = 2_000_000;
const WORK_PER_TRY = 10;

export const MAX_WALLS_TRIED = 5;

/** Three walls or more have too many combinations, so each wall but the first and last gets only this many tries. */
const BREADTH = 2;

interface Search {
  table: Table;
  inside: Rect;
  quick: Player;
  truly: Player;
  random: Random;
}

/** The fewest walls found that win, or undefined. It yields often, so that the page stays responsive. */
export function* solve(given: Table, maxWork = MAX_WORK): Generator<void, Wall[] | undefined> {
  const world = buildWorld(withoutComponents(withPlayerWalls(given, [])), PUZZLE_PLUGINS);
  const table = snapshot(world);
  const search = {
    table,
    inside: areaOf(world).inside,
    quick: createPlayer(hastened(table)),
    truly: createPlayer(table),
    random: seededRandom(1),
  };
  const most = Math.min(
    stockLeft(table).reduce((sum, { count }) => sum + count, 0),
    MAX_WALLS_TRIED,
  );
  let left = maxWork;
  for (let count = 0; count <= most; count++) {
    // Each number of walls may use half of the remaining budget, and the last may use all of it.
    const floor = count < most ? left / 2 : 0;
    do {
      const work = extend(search, [], count);
      let next = work.next();
      for (; !next.done && left > floor; next = work.next()) {
        left -= next.value;
        yield;
      }
      if (next.done && next.value) return next.value;
    } while (count > 2 && left > floor);
  }
  return undefined;
}

/** Drops other plugins' components and entities, which the solver's world would not know. */
const withoutComponents = (table: Table): Table =>
  JSON.parse(JSON.stringify(table, (key, value) => (["components", "entities"].includes(key) ? undefined : value)));

function* extend(search: Search, walls: Wall[], more: number): Generator<number, Wall[] | undefined> {
  yield WORK_PER_TRY;
  const { won, legs } = yield* search.quick(walls, more > 0);
  if (more === 0) return (won || walls.length === 0) && (yield* search.truly(walls)).won ? walls : undefined;
  const options = shuffled(nextWalls(search, walls, legs), search.random);
  yield options.length;
  for (const wall of walls.length > 0 && more > 1 ? options.slice(0, BREADTH) : options) {
    const found = yield* extend(search, [...walls, wall], more - 1);
    if (found) return found;
  }
  return undefined;
}

/** The legal walls that would change these paths. */
export function nextWalls({ table, inside }: Pick<Search, "table" | "inside">, walls: Wall[], legs: Leg[]): Wall[] {
  const sofar = withPlayerWalls(table, walls);
  const stock = stockLeft(sofar).filter(({ count }) => count > 0);
  return placementsOn(legs, stock, (table.puzzle as Puzzle).grid).filter((wall) => !whyMisplaced(sofar, wall, inside));
}

const shuffled = <T>(items: T[], random: Random): T[] =>
  items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);

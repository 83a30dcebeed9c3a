import { ALL_GAMES } from "../allGames.ts";
import { builtInPlugins } from "../builtIn.ts";
import { formatCount } from "../table/error.ts";
import { formatTable } from "../table/format.ts";
import { buildWorld } from "../table/load.ts";
import type { Table } from "../table/schema.ts";
import { snapshot } from "../table/snapshot.ts";
import { MAX_WALLS_TRIED, MAX_WORK, solve as search } from "../tools/puzzle/solve.ts";
import { withPlayerWalls } from "../tools/puzzle/stock.ts";
import { loadTable, naming } from "./load.ts";

export const LIMIT = `up to ${MAX_WALLS_TRIED} walls and ${formatCount(MAX_WORK)} ball-ticks`;

export async function solve(source: string): Promise<void> {
  process.stdout.write(formatTable(await loadTable(source).then(solved).catch(naming(source))));
}

function solved(table: Table): Table {
  if (!table.puzzle) throw new Error('it is not a puzzle: it has no "puzzle" field');
  if (table.stats.ticks > 0)
    throw new Error(`it is saved at tick ${formatCount(table.stats.ticks)}; a puzzle is solved from tick 0`);
  const work = search(table);
  let next = work.next();
  while (!next.done) next = work.next();
  if (!next.value) throw new Error(`no solution was found within the limit of ${LIMIT}`);
  console.error(`carom: solved with ${next.value.length} of the stock's walls`);
  // Fix the scattered balls' positions first. Scattered again, they would avoid the new walls and land elsewhere.
  return withPlayerWalls(
    table.scatter ? snapshot(buildWorld(withPlayerWalls(table, []), builtInPlugins(table, ALL_GAMES))) : table,
    next.value,
  );
}

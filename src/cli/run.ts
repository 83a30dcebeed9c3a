import { pipeline } from "node:stream/promises";
import { areaOf } from "../game/area.ts";
import { solutionWarning } from "../game/puzzle.ts";
import type { Rules } from "../sim/settings.ts";
import { step } from "../sim/step.ts";
import type { World } from "../sim/world.ts";
import { formatCount } from "../table/error.ts";
import { formatTable } from "../table/format.ts";
import { overlapWarning } from "../table/overlaps.ts";
import { buildWorld, snapshot } from "../table/simulation.ts";
import { traceCsv } from "../table/trace.ts";
import { loadTable } from "./load.ts";

interface Options {
  ticks: number;
  rules?: Rules;
  csv?: boolean;
  every?: number;
}

export async function run(source: string, { ticks, rules, csv, every }: Options): Promise<void> {
  if (every && !csv) throw new Error("--every goes with --csv");
  const world = await openWorld(source, rules).catch((error: Error) => {
    throw new Error(`${source === "-" ? "standard input" : source}: ${error.message}`);
  });
  const pieces = csv ? traceCsv(world, ticks, every ?? 1) : finalSnapshot(world, ticks);
  // Rows that scroll by on the terminal are progress enough.
  const showProgress = process.stderr.isTTY && !(csv && process.stdout.isTTY);
  await pipeline(batched(pieces, showProgress ? ticks : 0), process.stdout);
}

async function openWorld(source: string, rules?: Rules): Promise<World> {
  const table = await loadTable(source);
  for (const warning of [overlapWarning(table), table.puzzle && solutionWarning(table, areaOf(table))]) {
    if (warning) console.error(`carom: warning: ${warning}`);
  }
  return buildWorld({ ...table, rules: rules ?? table.rules });
}

/** Like the trace, it yields once a tick. */
function* finalSnapshot(world: World, ticks: number): Generator<string> {
  for (let tick = 0; tick < ticks; tick++) {
    step(world);
    yield "";
  }
  yield formatTable(snapshot(world));
}

const BATCH_CHARACTERS = 1 << 16;
const REPORT_MS = 500;

/** Joins the ticks' pieces into larger writes, and reports progress toward `ticks` unless that is 0. */
function* batched(pieces: Iterable<string>, ticks: number): Generator<string> {
  let batch = "";
  let tick = 0;
  let reportedAt = Date.now();
  let shown = false;
  for (const piece of pieces) {
    batch += piece;
    const reportIsDue = Date.now() - reportedAt > REPORT_MS;
    if (reportIsDue) reportedAt = Date.now();
    if (reportIsDue && ticks > 0) {
      process.stderr.write(
        `\rtick ${formatCount(tick)} of ${formatCount(ticks)} (${Math.floor((100 * tick) / ticks)}%)`,
      );
      shown = true;
    }
    if (shown && tick === ticks) process.stderr.write("\r\x1b[K");
    tick++;
    if (batch.length >= BATCH_CHARACTERS || (reportIsDue && batch)) {
      yield batch;
      batch = "";
    }
  }
  yield batch;
}

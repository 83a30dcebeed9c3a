import { Console } from "node:console";
import { pipeline } from "node:stream/promises";
import { builtInPlugins, extensionsOf } from "../builtIn.ts";
import type { Rules } from "../sim/settings.ts";
import { stepInSlices } from "../sim/step.ts";
import type { Input, Plugin, World } from "../sim/world.ts";
import { CSV_HEAD, csvRows } from "../table/csv.ts";
import { formatCount } from "../table/error.ts";
import { formatTable } from "../table/format.ts";
import { buildWorld } from "../table/load.ts";
import type { Table } from "../table/schema.ts";
import { snapshot } from "../table/snapshot.ts";
import { overlapWarning, slowCause, speedWarning } from "../table/warnings.ts";
import { loadTable, naming } from "./load.ts";
import { loadRule, readRuleFile } from "./rule.ts";

interface Options {
  ticks?: number;
  rules?: Rules;
  csv?: boolean;
  every?: number;
  mine?: string;
}

export async function run(source: string, { ticks: asked, rules, csv, every, mine }: Options): Promise<void> {
  if (every && !csv) throw new Error("--every goes with --csv");
  if (mine !== undefined && rules === "exact")
    throw new Error("--mine replaces a part of the lab rules, and does not go with --rules exact");
  const { world, replay } = await openWorld(source, mine === undefined ? rules : "lab").catch(naming(source));
  const ticks = asked ?? (replay ? Math.max(replay.ticks - world.stats.ticks, 0) : 1000);
  if (mine !== undefined) {
    // What the rule prints must not get into the snapshot.
    globalThis.console = new Console(process.stderr);
    world.ownRule = await loadRule(readRuleFile(mine));
  }
  const pieces = csv ? traceCsv(world, ticks, every ?? 1) : finalSnapshot(world, ticks);
  // Rows that scroll by on the terminal are progress enough.
  const showProgress = process.stderr.isTTY && !(csv && process.stdout.isTTY);
  await pipeline(batched(pieces, showProgress ? ticks : 0), process.stdout);
}

async function openWorld(source: string, rules?: Rules): Promise<{ world: World } & Pick<Table, "replay">> {
  const table = await loadTable(source);
  const world = buildWorld({ ...table, rules: rules ?? table.rules }, builtInPlugins(table));
  if (table.replay) world.plugins.unshift(replaying(table.replay.inputs));
  warn(overlapWarning(table));
  for (const extension of extensionsOf(table)) warn(extension.warning?.(table, world));
  warn(speedWarning(world, "maxSpeed"));
  return { world, replay: table.replay };
}

function replaying(inputs: [number, Input][]): Plugin {
  let at = -1;
  const giveInput = (world: World): void => {
    while (inputs[at + 1]?.[0] <= world.stats.ticks) at++;
    world.input = inputs[at]?.[1] ?? {};
  };
  return { name: "replay", before: [giveInput] };
}

function warn(warning: string | undefined): void {
  if (warning) console.error(`carom: warning: ${warning}`);
}

const SLOW_TICK_MS = 100;

/** Yields each tick's number after running it. The first time that one is slow for a known cause, it says so at once. */
function* runTicks(world: World, ticks: number): Generator<number> {
  let cause: string | undefined;
  for (let tick = 1; tick <= ticks; tick++) {
    let patientUntil = cause ? Infinity : Date.now() + SLOW_TICK_MS;
    world.whileSlow = (): void => {
      if (Date.now() < patientUntil) return;
      patientUntil = Infinity;
      cause = slowCause(world, "maxSpeed");
      warn(cause && `tick ${formatCount(world.stats.ticks + 1)} is slow. ${cause}`);
    };
    for (const _ of stepInSlices(world, {})) world.whileSlow();
    yield tick;
  }
}

/** Each of these two yields a piece of text for every tick, and one more. */
function* traceCsv(world: World, ticks: number, every: number): Generator<string> {
  const rows = csvRows(world);
  yield CSV_HEAD + rows();
  for (const tick of runTicks(world, ticks)) yield tick % every === 0 ? rows() : "";
}

function* finalSnapshot(world: World, ticks: number): Generator<string> {
  for (const _ of runTicks(world, ticks)) yield "";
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

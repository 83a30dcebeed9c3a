import { pipeline } from "node:stream/promises";
import { ALL_GAMES } from "../allGames.ts";
import { builtInPlugins, extensionsOf } from "../builtIn.ts";
import { obstaclesOf } from "../sim/obstacles.ts";
import { ballsOf } from "../sim/queries.ts";
import type { Rules } from "../sim/settings.ts";
import { stepInSlices } from "../sim/step.ts";
import type { Input, Plugin, World } from "../sim/world.ts";
import { excerpt, formatCount } from "../table/error.ts";
import { formatTable } from "../table/format.ts";
import { buildWorld } from "../table/load.ts";
import type { Table } from "../table/schema.ts";
import { snapshot } from "../table/snapshot.ts";
import { overlapWarning, slowCause, speedWarning } from "../table/warnings.ts";
import { COLUMNS, createTrace, type Rows, type Trace } from "../tools/common/trace.ts";
import { loadTable, naming } from "./load.ts";
import { createWatchdog, openSandbox, readRuleFile } from "./rule.ts";

interface Options {
  ticks?: number;
  rules?: Rules;
  csv?: boolean;
  totals?: boolean;
  columns?: string;
  every?: number;
  mine?: string;
}

export async function run(source: string, options: Options): Promise<void> {
  const { ticks: asked, rules, csv, totals, every, mine } = options;
  const rows = totals ? "totals" : csv ? "balls" : undefined;
  for (const name of ["every", "columns"] as const) {
    if (options[name] !== undefined && !rows) throw new Error(`--${name} goes with --csv or --totals`);
  }
  const columns = rows && options.columns !== undefined ? columnsNamed(options.columns, rows) : undefined;
  if (mine !== undefined && rules === "exact")
    throw new Error("--mine replaces a part of the lab rules, and does not go with --rules exact");
  const { world, replay } = await openWorld(source, mine === undefined ? rules : "lab").catch(naming(source));
  const count = asked ?? (replay ? Math.max(replay.ticks - world.stats.ticks, 0) : 1000);
  const ticks = runTicks(world, count, mine === undefined ? undefined : await useRule(world, mine));
  const pieces = rows ? traceCsv(createTrace(world, rows, columns), ticks, every ?? 1) : finalSnapshot(world, ticks);
  // No progress line is needed when the CSV rows themselves scroll by in the terminal.
  const showProgress = process.stderr.isTTY && !(rows && process.stdout.isTTY);
  await pipeline(batched(pieces, showProgress ? count : 0), process.stdout);
}

function columnsNamed(list: string, rows: Rows): string[] {
  const names = list.toLowerCase().match(/[^\s,]+/g) ?? [""];
  const unknown = names.find((name) => !COLUMNS[rows].includes(name));
  if (unknown === undefined) return names;
  const option = rows === "totals" ? "--totals" : "--csv";
  throw new Error(`${option} has no column "${excerpt(unknown)}". It has ${COLUMNS[rows].join(", ")}`);
}

/** The time limit for a tick under a student's rule: a base, plus an allowance for each pair that the rule tests. */
const MOST_MS = { tick: 4000, pair: 0.5 };

/** Installs a student's rule in the world. Returns a wrapper that runs one tick under the time limit. */
async function useRule(world: World, path: string): Promise<(tick: () => void) => void> {
  const file = readRuleFile(path);
  const watched = createWatchdog(file);
  world.ownRule = watched(await openSandbox(file), MOST_MS.tick);
  const pairs = (): number => ballsOf.count(world) * (ballsOf.count(world) + obstaclesOf(world).length);
  return (tick) => watched(tick, Math.min(Math.ceil(MOST_MS.tick + MOST_MS.pair * pairs()), 1e9));
}

async function openWorld(source: string, rules?: Rules): Promise<{ world: World } & Pick<Table, "replay">> {
  const table = await loadTable(source);
  const world = buildWorld({ ...table, rules: rules ?? table.rules }, builtInPlugins(table, ALL_GAMES));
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

/** Yields each tick's number after running it. Warns once, during the tick, if a tick is slow for a known cause. */
function* runTicks(world: World, ticks: number, around = (tick: () => void): void => tick()): Generator<number> {
  let cause: string | undefined;
  for (let tick = 1; tick <= ticks; tick++) {
    let patientUntil = cause ? Infinity : Date.now() + SLOW_TICK_MS;
    world.whileSlow = (): void => {
      if (Date.now() < patientUntil) return;
      patientUntil = Infinity;
      cause = slowCause(world, "maxSpeed");
      warn(cause && `tick ${formatCount(world.stats.ticks + 1)} is slow. ${cause}`);
    };
    around(() => {
      for (const _ of stepInSlices(world, {})) world.whileSlow?.();
    });
    yield tick;
  }
}

/** Like finalSnapshot, yields one string per tick, even if empty, and one extra. `batched` counts them for progress. */
function* traceCsv({ head, afterTick, rows }: Trace, ticks: Iterable<number>, every: number): Generator<string> {
  yield head + rows();
  for (const tick of ticks) {
    afterTick?.();
    yield tick % every === 0 ? rows() : "";
  }
}

function* finalSnapshot(world: World, ticks: Iterable<number>): Generator<string> {
  for (const _ of ticks) yield "";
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

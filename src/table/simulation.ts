import { removeEntity } from "bitecs";
import {
  readBall,
  readPocket,
  readWall,
  spawnBall,
  spawnPocket,
  spawnWall,
  writeBall,
  writePocket,
  writeWall,
} from "../sim/entities.ts";
import type { Settings, Stats } from "../sim/settings.ts";
import { ballsOf, createEmptyWorld, dragOf, pocketsOf, type World, wallsOf } from "../sim/world.ts";
import { checkTable } from "./check.ts";
import { scatterBalls } from "./scatter.ts";
import { type Table, type TableInput, VERSION } from "./schema.ts";

/** A bitecs world that holds the table. Throws a TableError if the table is unsound or its scatter does not fit. */
export const createSimulation = (table: TableInput): World => buildWorld(checkTable(table));

export function buildWorld(table: Table): World {
  const scattered = table.scatter ? scatterBalls(table, table.scatter) : [];
  const world = createEmptyWorld(settingsOf(table), statsOf(table));
  overwrite(world, { ...table, balls: table.balls.concat(scattered) });
  return world;
}

/** Makes the world hold the table's listed contents. It reuses entities, because making them is the slow part. */
export function overwrite(world: World, table: Table): void {
  world.settings = settingsOf(table);
  world.stats = statsOf(table);
  world.events.count = 0;
  world.components.Drag.value[world.cloth] = table.drag;
  fill(world, wallsOf(world), table.walls, spawnWall, writeWall);
  fill(world, pocketsOf(world), table.pockets, spawnPocket, writePocket);
  fill(world, ballsOf(world), table.balls, spawnBall, writeBall);
}

function fill<T>(
  world: World,
  entities: readonly number[],
  items: T[],
  spawn: (world: World, item: T) => void,
  write: (world: World, entity: number, item: T) => void,
): void {
  for (const spare of entities.slice(items.length)) removeEntity(world, spare);
  const reused = entities.length;
  for (const [i, item] of items.entries()) i < reused ? write(world, entities[i], item) : spawn(world, item);
}

function settingsOf({ name, hint, rules, tickMs, maxSpeed, pauseOnTunnel, cue, puzzle, walls }: Table): Settings {
  const fixed = puzzle && { ...puzzle, fixedWalls: puzzle.fixedWalls ?? walls.length };
  return structuredClone({ name, hint, rules, tickMs, maxSpeed, pauseOnTunnel, cue, puzzle: fixed });
}

function statsOf({ stats: { outcome = "playing", reason, ...tallies }, puzzle }: Table): Stats {
  return puzzle ? withoutUndefined({ ...tallies, outcome, reason }) : tallies;
}

/** The world as a table file: plain data, ready for JSON.stringify. */
export const snapshot = (world: World): Table => ({
  ...layoutOf(world),
  balls: ballsOf(world).map((ball) => readBall(world, ball)),
});

/** A snapshot without the balls, and so cheap at any size. The fields always come in this order. */
export function layoutOf(world: World): Table {
  const { name, hint, rules, tickMs, maxSpeed, pauseOnTunnel, cue, puzzle } = structuredClone(world.settings);
  return withoutUndefined<Table>({
    version: VERSION,
    name,
    hint,
    rules,
    tickMs,
    maxSpeed,
    drag: dragOf(world),
    pauseOnTunnel,
    cue,
    puzzle,
    stats: { ...world.stats },
    walls: wallsOf(world).map((wall) => readWall(world, wall)),
    pockets: pocketsOf(world).map((pocket) => readPocket(world, pocket)),
    balls: [],
  });
}

const withoutUndefined = <T extends object>(data: T): T =>
  Object.fromEntries(Object.entries(data).filter(([, value]) => value !== undefined)) as T;

// The `puzzle` of a table file, and the components that it becomes.
import { addComponent, addEntity, hasComponent, removeComponent } from "bitecs";
import * as v from "valibot";
import { FIELDS } from "../../sim/kinds.ts";
import { defineQuery, wallsOf } from "../../sim/queries.ts";
import { MAX_WALLS } from "../../sim/settings.ts";
import type { World } from "../../sim/world.ts";
import { checkTable } from "../../table/check.ts";
import { writeComponents } from "../../table/components.ts";
import { TableError } from "../../table/error.ts";
import type { Section } from "../../table/section.ts";
import { list, number, type Optional, oneOf, size, whole } from "../../table/values.ts";

export interface Puzzle {
  stock: StockItem[];
  bounces: number;
  ticks: number;
  grid: number;
  preview: "whole" | "short";
  /** The fewest walls that are known to win it. */
  par?: number;
  /** The first `fixedWalls` walls belong to the puzzle. Any after them are the player's. */
  fixedWalls?: number;
}

export interface StockItem {
  width: number;
  height: number;
  factor: number;
  count: number;
}

/** As a table file may give it. */
export type PuzzleInput = Optional<Omit<Puzzle, "stock">, "ticks" | "grid" | "preview"> & {
  stock: Optional<StockItem, "factor" | "count">[];
};

const NO_PAR = -1;

export const components = {
  /** On the table's own entity. */
  Puzzle: { bounces: 0, ticks: 0, grid: 1, showsWholePath: 0, par: NO_PAR, fixedWalls: 0 },
  /** Each item of the stock is an entity. */
  Stock: { width: 1, height: 1, factor: 1, count: 1 },
  PlayerWall: {},
};
export type Puzzled = World<typeof components>;

export const playerWallsOf = defineQuery("WallRect", "PlayerWall");
const stockOf = defineQuery("Stock");

export const isPuzzle = (world: World): boolean =>
  hasComponent(world, world.table, (world as Puzzled).components.Puzzle);

export function puzzleOf(world: World): Puzzle | undefined {
  if (!isPuzzle(world)) return undefined;
  const {
    table,
    components: { Puzzle, Stock },
  } = world as Puzzled;
  const { width, height, factor, count } = Stock;
  return {
    stock: stockOf(world).map((item) => ({
      width: width[item],
      height: height[item],
      factor: factor[item],
      count: count[item],
    })),
    bounces: Puzzle.bounces[table],
    ticks: Puzzle.ticks[table],
    grid: Puzzle.grid[table],
    preview: Puzzle.showsWholePath[table] ? "whole" : "short",
    ...(Puzzle.par[table] !== NO_PAR && { par: Puzzle.par[table] }),
    fixedWalls: Math.min(Puzzle.fixedWalls[table], wallsOf.count(world) - playerWallsOf.count(world)),
  };
}

const [FACTORS] = FIELDS.wall.flatMap(({ key, range }) => (key === "factor" ? [range] : []));
const stockItem = v.strictObject({
  width: size,
  height: size,
  factor: v.optional(number(...FACTORS), 1),
  count: v.optional(whole(1, 99), 1),
});

export const puzzleSection: Section<Puzzle> = {
  key: "puzzle",
  schema: v.strictObject({
    stock: list(stockItem, 9),
    bounces: whole(0, 1000),
    ticks: v.optional(whole(1, 10_000), 3000),
    grid: v.optional(size, 20),
    preview: v.optional(oneOf(["whole", "short"]), "short"),
    par: v.optional(whole(0, 1000)),
    fixedWalls: v.optional(whole(0, MAX_WALLS)),
  }),
  check({ fixedWalls = 0 }, { walls }) {
    if (fixedWalls > walls.length)
      throw new TableError(`(${fixedWalls}) is more than the ${walls.length} walls`, "puzzle.fixedWalls");
  },
  load(world, { stock, bounces, ticks, grid, preview, par = NO_PAR, fixedWalls }, { walls }) {
    const { PlayerWall, Border } = (world as Puzzled).components;
    const showsWholePath = +(preview === "whole");
    const Puzzle = { bounces, ticks, grid, showsWholePath, par, fixedWalls: fixedWalls ?? walls.length };
    writeComponents(world, world.table, { Puzzle });
    for (const item of stock) writeComponents(world, addEntity(world), { Stock: { ...item } });
    for (const wall of walls.slice(Puzzle.fixedWalls)) {
      addComponent(world, wall, PlayerWall);
      removeComponent(world, wall, Border);
    }
    world.stats.outcome ??= "playing";
  },
  save: puzzleOf,
};

/** Checks a puzzle section by itself, and fills in its defaults. */
export const checkPuzzle = (puzzle: unknown): Puzzle | undefined => checkTable({ puzzle }, [puzzleSection]).puzzle;

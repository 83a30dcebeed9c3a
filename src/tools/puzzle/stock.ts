// The rules for the moves of a puzzle: walls from a stock, on the grid, covering nothing.
import { addComponent } from "bitecs";
import { capsulePieces } from "../../math/capsule.ts";
import { encloses, height, overlap, type Rect, width } from "../../math/rect.ts";
import { snap } from "../../math/round.ts";
import { capsuleOf, spawn, type Wall } from "../../sim/bodies.ts";
import type { World } from "../../sim/world.ts";
import type { Table } from "../../table/schema.ts";
import { overlapsWall } from "../../table/warnings.ts";
import { restartWith, startTable } from "../../timeline/restart.ts";
import type { Timeline } from "../../timeline/timeline.ts";
import type { Puzzled, StockItem } from "./section.ts";

export const playerWalls = ({ walls, puzzle }: Table): Wall[] => walls.slice(puzzle?.fixedWalls ?? walls.length);

/** The puzzle with these walls in place of the player's. */
export function withPlayerWalls(table: Table, walls: Wall[]): Table {
  const fixedWalls = table.puzzle?.fixedWalls ?? table.walls.length;
  return {
    ...table,
    walls: [...table.walls.slice(0, fixedWalls), ...walls],
    puzzle: table.puzzle && { ...table.puzzle, fixedWalls },
  };
}

const same = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9 * b;

export const isOfStock = (wall: Wall, item: StockItem): boolean =>
  same(wall.factor, item.factor) &&
  same(Math.max(width(wall), height(wall)), Math.max(item.width, item.height)) &&
  same(Math.min(width(wall), height(wall)), Math.min(item.width, item.height));

/** The stock, less the walls placed. */
export function stockLeft(table: Table): StockItem[] {
  const stock = table.puzzle?.stock.map((item) => ({ ...item })) ?? [];
  for (const wall of playerWalls(table)) {
    const item = stock.find((each) => each.count > 0 && isOfStock(wall, each));
    if (item) item.count--;
  }
  return stock;
}

/** Why this wall may not be added to the puzzle, if it may not. */
export function whyIllegal(table: Table, wall: Wall, inside: Rect): string | undefined {
  const grid = table.puzzle?.grid ?? 0;
  if (!stockLeft(table).some((item) => item.count > 0 && isOfStock(wall, item))) return "No such wall is left in stock";
  if (snap(wall.left, grid) !== wall.left || snap(wall.top, grid) !== wall.top) return "A wall must sit on the grid";
  return whyMisplaced(table, wall, inside);
}

export function whyMisplaced(table: Table, wall: Wall, inside: Rect): string | undefined {
  if (!encloses(inside, wall)) return "A wall must be on the table";
  if (table.walls.some((other) => overlap(other, wall))) return "A wall cannot cover another";
  if (table.rails?.some((rail) => capsulePieces(capsuleOf(rail)).some((piece) => overlap(piece, wall))))
    return "A wall cannot cover a rail";
  if (table.balls.some((ball) => overlapsWall(ball, wall))) return "A wall cannot cover a ball";
  if (table.pockets.some((pocket) => overlapsWall(pocket, wall))) return "A wall cannot cover a pocket";
  return undefined;
}

/** Checks the player's walls in a file or link, one by one. */
export function solutionWarning(table: Table, inside: Rect): string | undefined {
  if (table.stats.ticks > 0) return undefined;
  for (let index = table.walls.length - playerWalls(table).length; index < table.walls.length; index++) {
    const why = whyIllegal({ ...table, walls: table.walls.slice(0, index) }, table.walls[index], inside);
    if (why) return `walls[${index}] is not a legal move: ${why.toLowerCase()}`;
  }
  return undefined;
}

export function addPlayerWall(world: World, wall: Wall): number {
  const entity = spawn(world, "wall", wall);
  addComponent(world, entity, (world as Puzzled).components.PlayerWall);
  return entity;
}

/** The puzzle's section is kept as the run's draft, in case the user makes the table a puzzle again. */
export function openInEditor(timeline: Timeline): string {
  const { fixedWalls: _, par: _par, ...draft } = startTable(timeline).puzzle ?? {};
  const withoutPuzzle = (table: Table): Table => ({
    ...withPlayerWalls(table, []),
    puzzle: undefined,
    cue: undefined,
    stats: { ...table.stats, outcome: undefined },
  });
  return restartWith(timeline, "Opened in the editor.", withoutPuzzle, { draft });
}

// The moves of a puzzle: walls from a stock, on the grid, covering nothing.
import { encloses, height, type Rect, width } from "../math/rect.ts";
import type { Wall } from "../sim/entities.ts";
import type { StockItem } from "../sim/settings.ts";
import { overlapsWall } from "../table/overlaps.ts";
import type { Table } from "../table/schema.ts";
import { layoutOf } from "../table/simulation.ts";
import { type Area, snap } from "./area.ts";
import { editStart } from "./edit.ts";
import type { Game } from "./game.ts";
import { kindOf, overlap, sized, type WallKind } from "./ghost.ts";
import { Refusal } from "./refusal.ts";

export const playerWalls = ({ walls, puzzle }: Table): Wall[] => walls.slice(puzzle?.fixedWalls ?? walls.length);

const same = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9 * b;

const isOfStock = (wall: Wall, item: StockItem): boolean =>
  same(wall.factor, item.factor) &&
  same(Math.max(width(wall), height(wall)), Math.max(item.width, item.height)) &&
  same(Math.min(width(wall), height(wall)), Math.min(item.width, item.height));

/** The stock, less the walls placed. */
export function stockLeft(table: Table): StockItem[] {
  const stock = structuredClone(table.puzzle?.stock ?? []);
  for (const wall of playerWalls(table)) {
    const item = stock.find((each) => each.count > 0 && isOfStock(wall, each));
    if (item) item.count--;
  }
  return stock;
}

export const hasStock = (game: Game): boolean => stockLeft(layoutOf(game.world)).some((item) => item.count > 0);

/** Why this wall may not be added to the puzzle, if it may not. */
export function whyIllegal(table: Table, wall: Wall, { inside, grid }: Area): string | undefined {
  if (!stockLeft(table).some((item) => item.count > 0 && isOfStock(wall, item))) return "No such wall is left in stock";
  if (snap(wall.left, grid) !== wall.left || snap(wall.top, grid) !== wall.top) return "A wall must sit on the grid";
  if (!encloses(inside, wall)) return "A wall must be on the table";
  if (table.walls.some((other) => overlap(other, wall))) return "A wall cannot cover another";
  if (table.balls.some((ball) => overlapsWall(ball, wall))) return "A wall cannot cover a ball";
  if (table.pockets.some((pocket) => overlapsWall(pocket, wall))) return "A wall cannot cover a pocket";
  return undefined;
}

/** Checks the player's walls in a file or link, one by one. */
export function solutionWarning(table: Table, area: Area): string | undefined {
  if (table.stats.ticks > 0) return undefined;
  for (let index = table.walls.length - playerWalls(table).length; index < table.walls.length; index++) {
    const why = whyIllegal({ ...table, walls: table.walls.slice(0, index) }, table.walls[index], area);
    if (why) return `walls[${index}] is not a legal move: ${why.toLowerCase()}`;
  }
  return undefined;
}

export function placeFromStock(game: Game): string {
  return editStart(game, `Placed a ${kindOf(game.ghost.factor)} wall.`, (table) => {
    const why = whyIllegal(table, game.ghost, game.area);
    if (why) throw new Refusal(`${why}.`);
    table.walls.push(game.ghost);
  });
}

/** Swaps the ghost for another wall of the stock, if none like it is left. */
export function holdWhatIsLeft(game: Game): void {
  const left = stockLeft(layoutOf(game.world)).filter((item) => item.count > 0);
  if (left.length > 0 && !left.some((item) => isOfStock(game.ghost, item))) holdItem(game, left[0]);
}

/** Picks up the player's wall that lies under `spot`, or else the one placed last. It becomes the ghost. */
export function takeBack(game: Game, spot: Rect): string {
  return editStart(game, "Picked the wall up.", (table) => {
    const placed = playerWalls(table);
    const wall = placed.findLast((each) => overlap(each, spot)) ?? placed.at(-1);
    if (!wall) throw new Refusal("You have no wall on the table.");
    table.walls.splice(table.walls.indexOf(wall), 1);
    game.ghost = wall;
  });
}

/** Makes the ghost a wall of this kind. Asked again, it goes on to the next size. */
export function holdKind(game: Game, kind: WallKind): string {
  const items = stockLeft(layoutOf(game.world)).filter((item) => item.count > 0 && kindOf(item.factor) === kind);
  if (items.length === 0) throw new Refusal(`No ${kind} wall in stock.`);
  holdItem(game, items[(items.findIndex((item) => isOfStock(game.ghost, item)) + 1) % items.length]);
  return `Holding a ${kind} wall.`;
}

export function holdItem(game: Game, { width: w, height: h, factor }: StockItem): void {
  const upright = height(game.ghost) > width(game.ghost);
  const [across, down] = upright === h > w ? [w, h] : [h, w];
  game.ghost = sized({ ...game.ghost, factor }, across, down, game.area);
}

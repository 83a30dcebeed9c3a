// Turning a table into a puzzle, and back.
import { height, width } from "../math/rect.ts";
import type { Puzzle } from "../sim/settings.ts";
import { checkTable } from "../table/check.ts";
import { tidy } from "./area.ts";
import { editStart } from "./edit.ts";
import type { Game } from "./game.ts";
import type { WallKind } from "./ghost.ts";
import { holdItem, playerWalls } from "./puzzle.ts";
import { Refusal } from "./refusal.ts";

interface PuzzleRecipe extends Record<WallKind, number> {
  bounces: number;
}

const PUZZLE_FACTORS: Record<WallKind, number> = { plain: 1, red: 1.5, blue: 2 / 3 };
const MAX_PUZZLE_BALLS = 50;

/** Turns the table into a puzzle whose stock has the ghost's size. */
export function makePuzzle(game: Game, recipe: PuzzleRecipe): string {
  const size = { width: tidy(width(game.ghost)), height: tidy(height(game.ghost)) };
  const kinds = (Object.keys(PUZZLE_FACTORS) as WallKind[]).filter((kind) => recipe[kind] !== 0);
  const stock = kinds.map((kind) => ({ ...size, factor: PUZZLE_FACTORS[kind], count: recipe[kind] }));
  const puzzle = checkTable({ puzzle: { stock, bounces: recipe.bounces, grid: game.area.grid } }).puzzle as Puzzle;
  const message = editStart(game, "This table is now a puzzle.", (table) => {
    if (table.pockets.length === 0) throw new Refusal("A puzzle needs a pocket. Add one with P.");
    if (table.balls.length === 0 || table.balls.length > MAX_PUZZLE_BALLS) {
      throw new Refusal(`A puzzle needs from 1 to ${MAX_PUZZLE_BALLS} balls.`);
    }
    if (stock.length === 0) throw new Refusal("A puzzle needs at least one wall in stock.");
    Object.assign(table, { puzzle, cue: undefined });
  });
  game.selection = undefined;
  holdItem(game, puzzle.stock[0]);
  return message;
}

/** Turns a puzzle or a billiard table into a plain one. */
export const openInEditor = (game: Game): string =>
  editStart(game, "Opened in the editor.", (table) => {
    table.walls.length -= playerWalls(table).length;
    Object.assign(table, { puzzle: undefined, cue: undefined });
  });

import { height, type Rect, width } from "../../math/rect.ts";
import { tidy } from "../../math/round.ts";
import type { World } from "../../sim/world.ts";
import { buildWorld } from "../../table/load.ts";
import { tracePaths } from "../../timeline/preview.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { restartWith } from "../../timeline/restart.ts";
import type { Timeline } from "../../timeline/timeline.ts";
import { kindOf, type WallKind } from "../common/ghost.ts";
import { checkPuzzle, type Puzzle, type StockItem } from "../puzzle/section.ts";

/** How many walls of each kind the player gets, and the bounces allowed. */
export type Recipe = Record<WallKind | "bounces", number>;

const FACTORS: Record<WallKind, number> = { plain: 1, red: 1.5, blue: 2 / 3 };
const MAX_PUZZLE_BALLS = 50;

const stockOf = (puzzle: Puzzle | undefined, kind: WallKind): StockItem[] =>
  puzzle?.stock.filter(({ factor }) => kindOf(factor) === kind) ?? [];

export function recipeOf(draft?: Puzzle): Recipe {
  if (!draft) return { plain: 1, red: 0, blue: 0, bounces: 4 };
  const count = (kind: WallKind): number => stockOf(draft, kind).reduce((sum, item) => sum + item.count, 0);
  return { plain: count("plain"), red: count("red"), blue: count("blue"), bounces: draft.bounces };
}

/** What the puzzle was, if the table was one before it was opened in the editor. */
export const puzzleDraftIn = ({ run }: Timeline): Puzzle | undefined =>
  Object.hasOwn(run.draft ?? {}, "stock") ? checkPuzzle(run.draft) : undefined;

function refuseIfPointless(copy: World): void {
  const paths = [...tracePaths(copy, () => copy.stats.outcome !== "playing").values()];
  if (copy.stats.outcome === "won")
    throw new Refusal("Every ball finds its pocket with no wall. Move a pocket, or allow fewer bounces.");
  const moves = paths.some(([start, ...rest]) => rest.some(({ x, y }) => x !== start.x || y !== start.y));
  if (!moves) throw new Refusal("Nothing moves. Give a ball a velocity.");
}

/** New stock has the size of `wall`. If the table was a puzzle before, all that the recipe leaves unchanged is kept. */
export function makePuzzle(timeline: Timeline, recipe: Recipe, wall: Rect, grid: number): string {
  return restartWith(timeline, "This table is now a puzzle.", (table) => {
    const draft = puzzleDraftIn(timeline);
    const size = { width: tidy(width(wall)), height: tidy(height(wall)) };
    const stock = (Object.keys(FACTORS) as WallKind[]).flatMap((kind) => {
      const old = stockOf(draft, kind);
      if (draft && recipe[kind] === recipeOf(draft)[kind]) return old;
      return recipe[kind] === 0 ? [] : { ...(old[0] ?? { ...size, factor: FACTORS[kind] }), count: recipe[kind] };
    });
    const balls = table.balls.length;
    if (table.pockets.length === 0) throw new Refusal("A puzzle needs a pocket. Add one with the Pockets tool.");
    if (balls === 0 || balls > MAX_PUZZLE_BALLS)
      throw new Refusal(`A puzzle needs from 1 to ${MAX_PUZZLE_BALLS} balls.`);
    if (stock.length === 0) throw new Refusal("A puzzle needs at least one wall in stock.");
    const puzzle = checkPuzzle({ grid, ...draft, stock, bounces: recipe.bounces });
    const made = { ...table, puzzle: { ...(puzzle as Puzzle), fixedWalls: table.walls.length } };
    refuseIfPointless(buildWorld(made, timeline.main.world.plugins));
    return made;
  });
}

// One try at a puzzle: the wall in hand, and the moves made with it. Every move restarts the shot.

import { centre, height, overlap, type Rect, width } from "../../math/rect.ts";
import type { Wall } from "../../sim/bodies.ts";
import { type Area, areaOf } from "../../table/area.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { restartWith, startTable } from "../../timeline/restart.ts";
import type { Timeline } from "../../timeline/timeline.ts";
import { centredOn, kindOf, sized, type WallKind } from "../common/ghost.ts";
import { puzzleOf, type StockItem } from "./section.ts";
import { isOfStock, playerWalls, stockLeft, whyIllegal, withPlayerWalls } from "./stock.ts";

export interface Attempt {
  timeline: Timeline;
  /** The table's area, with the puzzle's own grid. */
  area: Area;
  ghost: Wall;
  /** Whether the game, not the player, has put the ghost where it is. A parked ghost has no part in a shot. */
  isParked?: boolean;
  /** Whether a shot has been run since a spare wall was last asked for. */
  hasShot?: boolean;
  /** The wall that a hint has shown. */
  hint?: Wall;
  solution?: { key: string; walls: Promise<Wall[] | undefined> };
}

export function createAttempt(timeline: Timeline, tableArea: Area = areaOf(timeline.main.world)): Attempt {
  const { grid = tableArea.grid, stock = [] } = puzzleOf(timeline.main.world) ?? {};
  const area = { ...tableArea, grid };
  const { width: right, height: bottom, factor } = stock[0] ?? { width: grid, height: grid, factor: 1 };
  return { timeline, area, ghost: centredOn({ left: 0, top: 0, right, bottom, factor }, centre(area.inside), area) };
}

const inStock = ({ timeline }: Attempt): StockItem[] =>
  stockLeft(startTable(timeline)).filter(({ count }) => count > 0);

/** Whether a wall is in hand. After a shot with par's number of walls none is, so the keys move the last wall again. */
export function isHolding(attempt: Attempt): boolean {
  const table = startTable(attempt.timeline);
  return hasStock(attempt) && !(attempt.hasShot && playerWalls(table).length >= (table.puzzle?.par || Infinity));
}

export const hasStock = (attempt: Attempt): boolean => inStock(attempt).length > 0;

export function placeFromStock({ timeline, ghost, area }: Attempt): string {
  const why = whyIllegal(startTable(timeline), ghost, area.inside);
  if (why) throw new Refusal(`${why}.`);
  return restartWith(
    timeline,
    `Placed a ${kindOf(ghost.factor)} wall.`,
    (table) => withPlayerWalls(table, [...playerWalls(table), ghost]),
    { isMove: true },
  );
}

/** Picks up the player's wall that lies under `spot`, or else the one placed last. It becomes the ghost. */
export function takeBack(attempt: Attempt, spot: Rect): string {
  return restartWith(
    attempt.timeline,
    "Picked the wall up.",
    (table) => {
      const placed = playerWalls(table);
      const wall = placed.findLast((each) => overlap(each, spot)) ?? placed.at(-1);
      if (!wall) throw new Refusal("You have no wall on the table.");
      const { id: _, ...ghost } = wall;
      Object.assign(attempt, { ghost, hasShot: false, isParked: false });
      return withPlayerWalls(
        table,
        placed.filter((each) => each !== wall),
      );
    },
    { isMove: true },
  );
}

/** Swaps the ghost for another wall of the stock, if none like it is left. */
export function holdWhatIsLeft(attempt: Attempt): void {
  const left = inStock(attempt);
  if (left.length > 0 && !left.some((item) => isOfStock(attempt.ghost, item))) holdItem(attempt, left[0]);
}

/** Makes the ghost a wall of this kind. Asked again, it goes on to the next size. */
export function holdKind(attempt: Attempt, kind: WallKind): string {
  const items = inStock(attempt).filter((item) => kindOf(item.factor) === kind);
  if (items.length === 0) throw new Refusal(`No ${kind} wall in stock.`);
  holdItem(attempt, items[(items.findIndex((item) => isOfStock(attempt.ghost, item)) + 1) % items.length]);
  attempt.hasShot = false;
  return `Holding a ${kind} wall.`;
}

function holdItem(attempt: Attempt, { width: w, height: h, factor }: StockItem): void {
  const upright = height(attempt.ghost) > width(attempt.ghost);
  const [across, down] = upright === h > w ? [w, h] : [h, w];
  attempt.ghost = sized({ ...attempt.ghost, factor }, across, down, attempt.area);
}

// Placing a puzzle's ghost by where the balls will go.
import { centre, distanceTo, length, type Point } from "../math/rect.ts";
import type { Wall } from "../sim/entities.ts";
import { startTable } from "./edit.ts";
import type { Game } from "./game.ts";
import { centredOn, moved, overlap } from "./ghost.ts";
import { type Plan, planPuzzle, visiblePlan } from "./preview.ts";
import { hasStock, holdWhatIsLeft, placeFromStock, whyIllegal } from "./puzzle.ts";
import { Refusal } from "./refusal.ts";

/** Grid steps each way in which the ghost looks for its first place. */
const PARKING_STEPS = 10;

/** Puts the ghost on a legal place nearby and off the paths, so that a puzzle opens showing its problem. */
export function parkGhost(game: Game): void {
  holdWhatIsLeft(game);
  const table = startTable(game);
  const { area, ghost } = game;
  const clearance = table.balls.reduce((most, { r }) => Math.max(most, r), 0) + area.grid / 2;
  const points = visiblePlan(table).paths.flat();
  const steps = Array.from({ length: 2 * PARKING_STEPS + 1 }, (_, i) => (i - PARKING_STEPS) * area.grid);
  const isLegal = (wall: Wall): boolean => !whyIllegal(table, wall, area);
  const isClear = (wall: Wall): boolean => points.every(({ x, y }) => distanceTo(wall, x, y) > clearance);
  const places = steps
    .flatMap((y) => steps.map((x) => ({ x, y })))
    .sort((a, b) => length(a.x, a.y) - length(b.x, b.y))
    .map(({ x, y }) => moved(ghost, x, y, area));
  game.ghost = places.find((wall) => isLegal(wall) && isClear(wall)) ?? places.find(isLegal) ?? ghost;
}

/** Places the ghost, and moves the next wall of the stock off it. */
export function placeGhost(game: Game): string {
  const message = placeFromStock(game);
  if (hasStock(game)) parkGhost(game);
  return message;
}

/** Whether the preview counts on the ghost. */
export function ghostChangesPath(game: Game): boolean {
  const table = startTable(game);
  const points = ({ paths }: Pick<Plan, "paths">): string => JSON.stringify(paths, ["x", "y"]);
  return points(planPuzzle(game, table.rules)) !== points(visiblePlan(table));
}

/** Jumps the ghost to its next legal place along the paths, or with -1 to the one before. */
export function jumpGhost(game: Game, direction: 1 | -1): void {
  const table = startTable(game);
  const { area, ghost } = game;
  const apart = (a: Point, b: Point): number => length(a.x - b.x, a.y - b.y);
  const stops: Wall[] = [];
  for (const point of visiblePlan(table).paths.flat()) {
    const wall = centredOn(ghost, point, area);
    const isNew = stops.every((stop) => !overlap(stop, wall) && apart(centre(stop), centre(wall)) >= 2 * area.grid);
    if (isNew && !whyIllegal(table, wall, area)) stops.push(wall);
  }
  if (stops.length === 0) throw new Refusal("There is no free place on the path for this wall.");
  const at = stops.findIndex((stop) => apart(centre(stop), centre(ghost)) <= area.grid);
  game.ghost = stops.at(at < 0 ? Math.min(direction, 0) : (at + direction) % stops.length) as Wall;
}

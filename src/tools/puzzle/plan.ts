// The paths that a puzzle shows before the shot, and placing the ghost by them.

import { centre, distanceTo, length, overlap, type Point } from "../../math/rect.ts";
import type { Wall } from "../../sim/bodies.ts";
import { isBounce } from "../../sim/events.ts";
import type { Rules } from "../../sim/settings.ts";
import { type PathPoint, tracePaths } from "../../timeline/preview.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { atRestart, startTable } from "../../timeline/restart.ts";
import { cloneWorld } from "../../timeline/state.ts";
import { centredOn, moved } from "../common/ghost.ts";
import { type Attempt, hasStock, holdWhatIsLeft, isHolding, placeFromStock } from "./attempt.ts";
import { playerWallsOf, puzzleOf } from "./section.ts";
import { addPlayerWall, whyIllegal } from "./stock.ts";

export interface PlannedPath {
  ball: number;
  points: PathPoint[];
  /** A label for the path's end: "?" if the preview cuts it short, or else why the shot fails. */
  note?: string;
}

export const isLegal = ({ timeline, area, ghost }: Attempt, wall: Wall = ghost): boolean =>
  !whyIllegal(startTable(timeline), wall, area.inside);

/** The paths with the ghost in place, if the player has moved it and it may go there. */
export const planWithGhost = (attempt: Attempt, rules?: Rules): PlannedPath[] =>
  plan(attempt, isHolding(attempt) && !attempt.isParked && isLegal(attempt) ? attempt.ghost : undefined, rules);

/** A short preview stops one bounce after the last of the player's walls. */
function plan({ timeline }: Attempt, ghost?: Wall, rules?: Rules): PlannedPath[] {
  const world = atRestart(timeline, (start) => cloneWorld(start));
  if (ghost) addPlayerWall(world, ghost);
  if (rules) world.settings.rules = rules;
  const paths = tracePaths(world, () => world.stats.outcome !== "playing");
  // With several balls, the reason need not be about this one.
  const reason = paths.size === 1 ? world.stats.reason : undefined;
  const walls = puzzleOf(world)?.preview === "whole" ? [] : playerWallsOf(world);
  return [...paths].map(([ball, points]) => {
    // Only the first touch of each wall counts, so hitting a wall twice does not reveal more of the path.
    const touched = Math.max(...walls.map((wall) => points.findIndex(({ event }) => event?.other === wall)));
    const end = touched < 0 ? -1 : points.findIndex(({ event }, i) => i > touched && event && isBounce(event));
    return end < 0 ? { ball, points, note: reason } : { ball, points: points.slice(0, end + 1), note: "?" };
  });
}

const pointsOf = (paths: PlannedPath[]): PathPoint[] => paths.flatMap(({ points }) => points);

/** Whether the previewed path depends on the ghost. */
export function ghostChangesPath(attempt: Attempt): boolean {
  const text = (paths: PlannedPath[]): string => JSON.stringify(pointsOf(paths), ["x", "y"]);
  return text(planWithGhost(attempt)) !== text(plan(attempt));
}

/** How many grid steps in each direction `parkGhost` searches. */
const PARKING_STEPS = 10;

/** Puts the ghost on a legal place nearby and off the paths, so that a puzzle opens showing its problem. */
export function parkGhost(attempt: Attempt): void {
  holdWhatIsLeft(attempt);
  const { area, ghost, timeline } = attempt;
  const clearance = startTable(timeline).balls.reduce((most, { r }) => Math.max(most, r), 0) + area.grid / 2;
  const points = pointsOf(plan(attempt));
  const steps = Array.from({ length: 2 * PARKING_STEPS + 1 }, (_, i) => (i - PARKING_STEPS) * area.grid);
  const isClear = (wall: Wall): boolean => points.every(({ x, y }) => distanceTo(wall, x, y) > clearance);
  const places = steps
    .flatMap((y) => steps.map((x) => ({ x, y })))
    .sort((a, b) => length(a.x, a.y) - length(b.x, b.y))
    .map(({ x, y }) => moved(ghost, x, y, area));
  const isAllowed = (wall: Wall): boolean => isLegal(attempt, wall);
  attempt.ghost = places.find((wall) => isAllowed(wall) && isClear(wall)) ?? places.find(isAllowed) ?? ghost;
  attempt.isParked = true;
}

/** Places the ghost, and moves the next wall of the stock off it. */
export function placeGhost(attempt: Attempt): string {
  const message = placeFromStock(attempt);
  if (hasStock(attempt)) parkGhost(attempt);
  return message;
}

/** Jumps the ghost to its next legal place along the paths, or with -1 to the one before. */
export function jumpGhost(attempt: Attempt, direction: 1 | -1): void {
  const { area, ghost } = attempt;
  const apart = (a: Point, b: Point): number => length(a.x - b.x, a.y - b.y);
  const stops: Wall[] = [];
  for (const point of pointsOf(plan(attempt))) {
    const wall = centredOn(ghost, point, area);
    const isNew = stops.every((stop) => !overlap(stop, wall) && apart(centre(stop), centre(wall)) >= 2 * area.grid);
    if (isNew && isLegal(attempt, wall)) stops.push(wall);
  }
  if (stops.length === 0) throw new Refusal("There is no free place on the path for this wall.");
  const at = stops.findIndex((stop) => apart(centre(stop), centre(ghost)) <= area.grid);
  attempt.ghost = stops.at(at < 0 ? Math.min(direction, 0) : (at + direction) % stops.length) as Wall;
  attempt.isParked = false;
}

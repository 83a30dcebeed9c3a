// Where the balls will go, found by running the real simulation on a copy of the table.
import type { Point } from "../math/rect.ts";
import { type BallEvent, eventsOf, isBounce } from "../sim/events.ts";
import type { Rules } from "../sim/settings.ts";
import { step } from "../sim/step.ts";
import { ballsOf, type World, wallsOf } from "../sim/world.ts";
import type { Table } from "../table/schema.ts";
import { buildWorld } from "../table/simulation.ts";
import { startTable } from "./edit.ts";
import type { Game } from "./game.ts";
import { playerWalls, whyIllegal } from "./puzzle.ts";

interface PathPoint extends Point {
  /** In ticks from the start. */
  time: number;
  /** What happens here. Without one, a tick ends here. */
  event?: BallEvent;
}

/** One path a ball, in table order. */
export type Path = PathPoint[];

/** A preview may cost this many ball-ticks, so that a huge table cannot stall the ghost. */
const MAX_WORK = 60_000;

/** Steps the world until `isOver`, and returns the paths. */
export function tracePaths(world: World, isOver: () => boolean): Path[] {
  const { x, y } = world.components.Position;
  const byBall = new Map(ballsOf(world).map((ball): [number, Path] => [ball, [{ x: x[ball], y: y[ball], time: 0 }]]));
  const paths = [...byBall.values()];
  const bodies = paths.length + wallsOf(world).length / 4;
  for (let tick = 0; tick * bodies < MAX_WORK && !isOver(); tick++) {
    step(world);
    for (const event of eventsOf(world)) {
      byBall.get(event.ball)?.push({ x: event.x, y: event.y, time: tick + event.time, event });
    }
    for (const ball of ballsOf(world)) byBall.get(ball)?.push({ x: x[ball], y: y[ball], time: tick + 1 });
  }
  return paths;
}

export interface Plan {
  paths: Path[];
  /** Whether the ghost may be placed where it is. */
  legal: boolean;
  /** For the end of each path: that it is cut short, or why the shot fails. */
  notes?: (string | undefined)[];
}

const untilJudged = (world: World): Path[] => tracePaths(world, () => world.stats.outcome !== "playing");

/** The paths with the ghost in place. A short preview stops one bounce after the ghost, or the last wall placed. */
export function planPuzzle(game: Game, rules: Rules): Plan {
  const table = { ...startTable(game), rules };
  const legal = !whyIllegal(table, game.ghost, game.area);
  if (legal) table.walls.push(game.ghost);
  return { ...visiblePlan(table), legal };
}

export function visiblePlan(table: Table): Omit<Plan, "legal"> {
  const world = buildWorld(table);
  const paths = untilJudged(world);
  // With several balls, the reason need not be about this one.
  const reason = paths.length === 1 ? world.stats.reason : undefined;
  if (table.puzzle?.preview === "whole") return { paths, notes: [reason] };
  const own = new Set(wallsOf(world).slice(table.walls.length - playerWalls(table).length));
  const shorten = (path: Path): Path => {
    // The first touch of each wall counts, so a wall that is hit twice gives nothing more away.
    const touched = Math.max(...[...own].map((wall) => path.findIndex(({ event }) => event?.other === wall)));
    const end = path.findIndex(({ event }, i) => i > touched && event && isBounce(event));
    return touched < 0 || end < 0 ? path : path.slice(0, end + 1);
  };
  const shown = paths.map(shorten);
  return { paths: shown, notes: shown.map((path, i) => (path === paths[i] ? reason : "?")) };
}

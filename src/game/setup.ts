// Changes to the table as a whole.
import { boundsOf } from "../math/rect.ts";
import type { Settings } from "../sim/settings.ts";
import { borderAround } from "../table/border.ts";
import { checkTable } from "../table/check.ts";
import { formatCount } from "../table/error.ts";
import { scatterBalls } from "../table/scatter.ts";
import type { Scatter, Table } from "../table/schema.ts";
import { areaOf, borderTest, tidy } from "./area.ts";
import { edit, editStart, startTable } from "./edit.ts";
import { type Game, modeOf, otherRules } from "./game.ts";
import { Refusal } from "./refusal.ts";

export function emptyTable(width: number, height: number): Table {
  if (!(Math.min(width, height) >= 0.001 && Math.max(width, height) <= 1e9)) {
    throw new Refusal("Width and height must be from 0.001 to 1,000,000,000.");
  }
  const { grid } = areaOf(checkTable({ walls: borderAround(width, height, Math.min(width, height) / 1000) }));
  const thickness = Math.min(grid / 2, width / 4, height / 4);
  return checkTable({ name: "My table", maxSpeed: grid, walls: borderAround(width, height, thickness) });
}

export function changeSettings(game: Game, changes: Partial<Settings & Pick<Table, "drag">>): string {
  checkTable(changes);
  return edit(game, "layout", "Changed the table's settings.", (table) => Object.assign(table, changes));
}

export function switchRules(game: Game): string {
  const rules = otherRules(game.world.settings.rules);
  const label =
    rules === "lab" ? "Lab rules: balls are boxes, checked once a tick." : "Exact rules: true circles and times.";
  const change = (table: Table): void => {
    table.rules = rules;
  };
  return modeOf(game) === "puzzle" ? editStart(game, label, change) : edit(game, "play", label, change);
}

/** Restarts with `count` balls in all: the listed ones, then random ones from `seed`. */
export function redeal(game: Game, count: number, seed: number): string {
  checkTable({ scatter: { count, seed } });
  const listed = Math.min(game.deal.listed, count);
  const scatter = { ...game.deal.scatter, count: count - listed, seed };
  const { walls, balls, pockets } = startTable(game);
  const area = game.area.enclosed ? boundsOf(walls) : game.area.inside;
  const origin = { walls, balls: balls.slice(0, listed), pockets, area };
  const deal = (table: Table): void => {
    table.balls = structuredClone(origin.balls).concat(scatterBalls(origin, scatter, area));
  };
  return editStart(game, `Dealt ${formatCount(count)} balls.`, deal, { listed, scatter, origin });
}

/** The table with another scatter. A bare box grows with the count, so that its gas is no denser. */
export function withScatter(table: Table, changes: Partial<Scatter>): Table {
  const { grid } = areaOf(table);
  const scatter = {
    count: 0,
    radius: [grid / 4, grid / 2],
    speed: [grid / 20, grid / 5],
    ...table.scatter,
    ...changes,
  };
  const isBareBox = table.balls.length + table.pockets.length === 0 && table.walls.every(borderTest(table.walls));
  const scale = isBareBox && table.scatter?.count ? Math.max(1, Math.sqrt(scatter.count / table.scatter.count)) : 1;
  const walls = table.walls.map(({ left, top, right, bottom, ...rest }) => ({
    ...rest,
    left: tidy(left * scale),
    top: tidy(top * scale),
    right: tidy(right * scale),
    bottom: tidy(bottom * scale),
  }));
  return checkTable({ ...table, walls: scale > 1 ? walls : table.walls, scatter });
}

// Every change is a function on plain table data, so a refused one leaves nothing behind, and each can be undone.
import type { Table } from "../table/schema.ts";
import { buildWorld, layoutOf, snapshot } from "../table/simulation.ts";
import { clearBallsFrom } from "./freeSpot.ts";
import { captureState, type Game, restoreState, setTables } from "./game.ts";
import { branch, type Deal, keyframeBefore, pushStep } from "./history.ts";
import { unpack } from "./packed.ts";
import { Refusal } from "./refusal.ts";

/**
 * - layout: walls, pockets or settings. A restart keeps it.
 * - balls: arranges the balls. A restart returns to this moment.
 * - play: a move that a restart takes back.
 */
type Scope = "layout" | "balls" | "play";

/** Applies `change` to each world, and returns `label`. */
export function edit(
  game: Game,
  scope: Scope,
  label: string,
  change: (table: Table) => void,
  deal = game.deal,
): string {
  const table = snapshot(game.world);
  const twin = game.twin && scope !== "balls" ? snapshot(game.twin) : undefined;
  change(table);
  if (twin) change(twin);
  const becomesStart = scope === "balls" || (scope === "layout" && table.stats.ticks === 0);
  commit(game, label, table, { twin, becomesStart, deal });
  if (scope !== "play") game.work++;
  return label;
}

interface Extras {
  twin?: Table;
  becomesStart?: boolean;
  deal?: Deal;
}

/** Makes `table` the present, as one step of undo. */
function commit(game: Game, label: string, table: Table, { twin, becomesStart, deal = game.deal }: Extras = {}): void {
  game.history.redo = [];
  pushStep(game.history, "undo", captureState(game), label);
  game.deal = deal;
  setTables(game, table, twin);
  const state = captureState(game);
  if (becomesStart) game.start = state.start = state.table;
  branch(game.history, state);
}

/** The table as a restart leaves it: today's walls and settings, with the balls as they started. */
export function startTable(game: Game): Table {
  const { balls, walls: oldWalls } = unpack(game.start);
  const table: Table = { ...layoutOf(game.world), balls, stats: { ticks: 0, ballBounces: 0, wallBounces: 0, sunk: 0 } };
  if (table.cue) table.cue.shots = 0;
  const old = new Set(oldWalls.map((wall) => JSON.stringify(wall)));
  const added = table.walls.filter((wall) => !old.has(JSON.stringify(wall)));
  if (!table.puzzle) clearBallsFrom(table, added, game.area.inside);
  return table;
}

export function restart(game: Game): string {
  commit(game, "Restart", startTable(game));
  if (game.world.settings.puzzle) game.running = false;
  return game.world.settings.puzzle ? "Ready for another try. Your walls are kept." : "Restarted.";
}

/** Restarts with a changed table, as one edit. */
export function editStart(game: Game, label: string, change: (table: Table) => void, deal = game.deal): string {
  const table = startTable(game);
  change(table);
  commit(game, label, table, { becomesStart: true, deal });
  if (table.puzzle) game.running = false;
  game.work++;
  return label;
}

/** Undo and redo return to the very moment that they left. */
export function travel(game: Game, from: "undo" | "redo"): string {
  const { history } = game;
  const step = history[from].pop();
  if (!step) throw new Refusal(`Nothing to ${from}.`);
  pushStep(history, from === "undo" ? "redo" : "undo", captureState(game), step.label);
  history.timeline = step.timeline;
  restoreState(game, step.state);
  if (!keyframeBefore(history, game.world.stats.ticks)) branch(history, step.state);
  if (game.world.settings.puzzle) game.running = false;
  game.work++;
  return `${from === "undo" ? "Undone" : "Redone"}: ${step.label}`;
}

export function toggleCompare(game: Game): string {
  if (game.twin) {
    game.twin = undefined;
    game.jumps++;
    return "Comparison closed.";
  }
  game.twin = buildWorld(layoutOf(game.world));
  commit(game, "Compare", snapshot(game.world));
  return "Both rules, side by side from this moment.";
}

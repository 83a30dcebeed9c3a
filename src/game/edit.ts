// Every change is a function on plain table data, so a refused one leaves nothing behind, and each can be undone.
import type { Table } from "../table/schema.ts";
import { buildWorld, layoutOf, snapshot } from "../table/simulation.ts";
import { clearBallsFromNewWalls } from "./freeSpot.ts";
import { captureState, editAhead, type Game, restoreState, setTables } from "./game.ts";
import { branch, type Deal, keyframeBefore, pushStep } from "./history.ts";
import { unpack } from "./packed.ts";
import { Refusal } from "./refusal.ts";

/**
 * - layout: walls, pockets or settings. A restart keeps it.
 * - balls: arranges the balls. A restart returns to this moment.
 * - play: a move, such as a shot, that is not worth saving by itself.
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
  const warning = editAhead(game) ? " The edits after this moment are dropped; Undo brings them back." : "";
  commit(game, label, table, { twin, becomesStart, deal });
  if (scope !== "play") game.work++;
  return label + warning;
}

interface Extras {
  twin?: Table;
  becomesStart?: boolean;
  deal?: Deal;
}

/** Makes `table` the present, as one step of undo. */
function commit(game: Game, label: string, table: Table, { twin, becomesStart, deal = game.deal }: Extras = {}): void {
  game.history.redo = [];
  if (editAhead(game)) game.hasDroppedEdits = true;
  pushStep(game.history, "undo", captureState(game), label);
  game.deal = deal;
  setTables(game, table, twin);
  const state = captureState(game);
  if (becomesStart) game.start = state.start = state.table;
  branch(game.history, state);
}

/** A puzzle waits at its start, for the player to plan. */
function commitStart(game: Game, label: string, table: Table, deal: Deal): void {
  commit(game, label, table, { becomesStart: true, deal });
  if (table.puzzle) game.running = false;
}

/** The table as a restart leaves it: the newest walls and settings, even when rewound, and the balls as they began. */
export function startTable(game: Game): Table {
  const ahead = editAhead(game);
  const { balls, walls: oldWalls } = unpack((ahead ?? game).start);
  const layout = ahead ? structuredClone(ahead.table.layout) : layoutOf(game.world);
  const table: Table = { ...layout, balls, stats: { ticks: 0, ballBounces: 0, wallBounces: 0, sunk: 0 } };
  if (table.cue) table.cue.shots = 0;
  if (!table.puzzle) clearBallsFromNewWalls(table, oldWalls, game.area.inside);
  return table;
}

export function restart(game: Game): string {
  const { deal } = editAhead(game) ?? game;
  commitStart(game, "Restart", startTable(game), deal);
  return game.world.settings.puzzle ? "Ready for another try. Your walls are kept." : "Restarted.";
}

/** Restarts with a changed table, as one edit. */
export function editStart(game: Game, label: string, change: (table: Table) => void, deal = game.deal): string {
  const table = startTable(game);
  change(table);
  commitStart(game, label, table, deal);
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
  // It needs a step of undo only if it cuts edits off the timeline.
  if (editAhead(game)) commit(game, "Compare", snapshot(game.world));
  else {
    setTables(game, snapshot(game.world));
    branch(game.history, captureState(game));
  }
  return "Both rules, side by side from this moment.";
}

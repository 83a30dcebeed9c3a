// One open table: its world, its history and what the player is holding.
import { boundsOf } from "../math/rect.ts";
import type { Wall } from "../sim/entities.ts";
import type { Rules } from "../sim/settings.ts";
import { ballsOf, entitiesOf, type Kind, type World } from "../sim/world.ts";
import type { Table } from "../table/schema.ts";
import { buildWorld, overwrite, snapshot } from "../table/simulation.ts";
import { type Area, areaOf } from "./area.ts";
import type { Aim } from "./cue.ts";
import { firstGhost } from "./ghost.ts";
import { branch, createHistory, type Deal, type History, lastEditAfter, type State } from "./history.ts";
import { type PackedTable, pack, unpack } from "./packed.ts";

export interface Game {
  world: World;
  /** While comparing: the same table under the other rules. */
  twin?: World;
  start: PackedTable;
  deal: Deal;
  history: History;
  area: Area;
  running: boolean;
  ghost: Wall;
  aim: Aim;
  selection?: Selection;
  /** Rises whenever the world changes by anything but a tick. */
  jumps: number;
  /** Rises with each change that is the user's work, and so is worth saving. */
  work: number;
  /** A change made in the past has cut later edits off the timeline. */
  hasDroppedEdits?: boolean;
}

export interface Selection {
  kind: Kind;
  entity: number;
}

export type Mode = "editor" | "puzzle" | "cue";

export const modeOf = ({ world: { settings } }: Game): Mode =>
  settings.puzzle ? "puzzle" : settings.cue ? "cue" : "editor";

export const otherRules = (rules: Rules): Rules => (rules === "lab" ? "exact" : "lab");
export const worldsOf = ({ world, twin }: Game): World[] => (twin ? [world, twin] : [world]);

export function createGame(table: Table): Game {
  const world = buildWorld(table);
  const dealt = snapshot(world);
  const area = areaOf(dealt);
  const { walls, balls, pockets } = table;
  const origin = table.scatter && { walls, balls, pockets, area: boundsOf(walls) };
  const game: Game = {
    world,
    start: pack(dealt),
    deal: { listed: table.balls.length, scatter: table.scatter ?? scatterLike(dealt, area), origin },
    history: createHistory(),
    area,
    running: !table.puzzle && !(table.cue && dealt.balls.every(({ vx, vy }) => vx === 0 && vy === 0)),
    ghost: firstGhost(dealt, area),
    aim: { angle: 0, power: 0.8 },
    jumps: 0,
    work: 0,
  };
  branch(game.history, { table: game.start, start: game.start, deal: game.deal });
  return game;
}

/** What random balls should look like on a table that does not say. */
function scatterLike({ balls }: Table, { grid }: Area): Deal["scatter"] {
  const r = balls[balls.length >> 1]?.r;
  return { count: 0, seed: 1, radius: r ? [r, r] : [grid * 0.4, grid * 0.8], speed: [grid / 20, grid / 5] };
}

export const captureState = ({ world, twin, start, deal }: Game): State => ({
  table: pack(snapshot(world)),
  twin: twin && pack(snapshot(twin)),
  start,
  deal,
});

export function restoreState(game: Game, state: State): void {
  game.start = state.start;
  game.deal = state.deal;
  setTables(game, unpack(state.table), game.twin && state.twin && unpack(state.twin));
}

/** While comparing, a missing `twin` restarts the comparison from `table`. */
export function setTables(game: Game, table: Table, twin?: Table): void {
  const { selection, world } = game;
  const selectable = (): number | undefined => selection && entitiesOf(world, selection.kind).length;
  const before = selectable();
  overwrite(world, table);
  if (game.twin) overwrite(game.twin, { ...(twin ?? table), rules: otherRules(table.rules) });
  // Entities are reused in order, so after a change in their number an id may stand for another.
  if (selectable() !== before) game.selection = undefined;
  game.area = areaOf(table, game.area);
  game.jumps++;
}

export const editAhead = ({ history, world }: Game): State | undefined => lastEditAfter(history, world.stats.ticks);

export const isOnTable = ({ world }: Game, { kind, entity }: Selection): boolean =>
  entitiesOf(world, kind).includes(entity);

export const ballCount = (game: Game): number => ballsOf(game.world).length;

/** Puts a new game at a later moment, which becomes the start of its timeline. */
export function resume(game: Game, now: Table): void {
  setTables(game, now);
  game.history = createHistory();
  branch(game.history, captureState(game));
}

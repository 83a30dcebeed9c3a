// Adding, changing and removing walls, balls and pockets. Keys, the pointer and the inspector all come here.
import { between, type Random } from "../math/random.ts";
import { centre, distanceTo, length, type Point } from "../math/rect.ts";
import {
  type Ball,
  MAX_BALLS,
  MAX_POCKETS,
  MAX_WALLS,
  type Pocket,
  readBall,
  readPocket,
  readWall,
  type Wall,
} from "../sim/entities.ts";
import { entitiesOf, type Kind } from "../sim/world.ts";
import { checkTable } from "../table/check.ts";
import { formatCount, TableError } from "../table/error.ts";
import { scatterBalls, takenBoxes } from "../table/scatter.ts";
import type { Table } from "../table/schema.ts";
import { layoutOf, snapshot } from "../table/simulation.ts";
import { createSpace } from "../table/space.ts";
import { borderTest } from "./area.ts";
import { edit } from "./edit.ts";
import { clearBallsFrom, isUnder, moveToFreeSpots } from "./freeSpot.ts";
import { ballCount, type Game, type Selection } from "./game.ts";
import { centredOn, kindOf, overlap, turned } from "./ghost.ts";
import { Refusal } from "./refusal.ts";

export type Thing = Wall | Ball | Pocket;

const KINDS = {
  wall: { list: "walls", max: MAX_WALLS, read: readWall },
  ball: { list: "balls", max: MAX_BALLS, read: readBall },
  pocket: { list: "pockets", max: MAX_POCKETS, read: readPocket },
} as const;

export const readThing = (game: Game, { kind, entity }: Selection): Thing => KINDS[kind].read(game.world, entity);
export const indexOf = (game: Game, { kind, entity }: Selection): number =>
  entitiesOf(game.world, kind).indexOf(entity);
export const middleOf = (thing: Thing): Point => ("left" in thing ? centre(thing) : thing);
const listOf = (table: Table, kind: Kind): Thing[] => table[KINDS[kind].list];

/** By the rules of the file format, so that whatever is built can be saved. */
function checked(kind: Kind, thing: Thing): Thing {
  try {
    return listOf(checkTable({ [KINDS[kind].list]: [thing] }), kind)[0];
  } catch (error) {
    throw error instanceof TableError ? new Refusal(error.message.replace(/^\w+\[0\]\./, "")) : error;
  }
}

function put(game: Game, table: Table, kind: Kind, index: number, thing: Thing): void {
  const { max, list } = KINDS[kind];
  if (index >= max) throw new Refusal(`A table holds at most ${formatCount(max)} ${list}.`);
  const sound = checked(kind, thing);
  const isNew = index === listOf(table, kind).length;
  listOf(table, kind)[index] = sound;
  const { inside } = game.area;
  if ("left" in sound && !clearBallsFrom(table, [sound], inside)) {
    throw new Refusal("No room for that wall: the balls under it have nowhere to go.");
  }
  const mustMove = "vx" in sound && (isNew || table.walls.some((wall) => isUnder(table, sound, wall)));
  if (mustMove && !moveToFreeSpots(table, [sound], inside)) throw new Refusal("No room for that ball.");
}

export function addThing(game: Game, kind: Kind, thing: Thing): string {
  const label = "left" in thing ? `Placed a ${kindOf(thing.factor)} wall.` : `Added a ${kind}.`;
  return editThing(game, kind, label, 1, (table) => put(game, table, kind, listOf(table, kind).length, thing));
}

export function changeThing(game: Game, selection: Selection, thing: Thing): string {
  const index = indexOf(game, selection);
  const { kind } = selection;
  return editThing(game, kind, `Changed ${kind} ${index}.`, 0, (table) => put(game, table, kind, index, thing));
}

export function removeThing(game: Game, selection: Selection): string {
  const index = indexOf(game, selection);
  const { kind } = selection;
  return editThing(game, kind, `Removed a ${kind}.`, -1, (table) => listOf(table, kind).splice(index, 1));
}

function editThing(game: Game, kind: Kind, label: string, added: number, change: (table: Table) => void): string {
  if (kind !== "ball") return edit(game, "layout", label, change);
  const { listed, scatter } = game.deal;
  // Balls placed by hand on a table with no random ones stay when some are dealt later.
  const deal = { listed: scatter.count === 0 ? ballCount(game) + added : listed, scatter };
  return edit(game, "balls", label, change, deal);
}

export function isBorder(game: Game, selection: Selection): boolean {
  if (selection.kind !== "wall") return false;
  const { walls } = layoutOf(game.world);
  return borderTest(walls)(walls[indexOf(game, selection)]);
}

/** Removes the topmost obstacle under the ghost. */
export function removeUnderGhost(game: Game): string {
  const { walls } = layoutOf(game.world);
  const inBorder = borderTest(walls);
  const index = walls.findLastIndex((wall) => overlap(wall, game.ghost) && !inBorder(wall));
  if (index < 0) throw new Refusal("No obstacle under the ghost.");
  return removeThing(game, { kind: "wall", entity: entitiesOf(game.world, "wall")[index] });
}

const DROP_TRIES = 2000;

/** Drops a wall like the ghost where it touches nothing or, on a crowded table, only balls. */
export function dropObstacle(game: Game, random: Random): string {
  const table = snapshot(game.world);
  const { inside } = game.area;
  for (const taken of [takenBoxes(table), takenBoxes({ ...table, balls: [] })]) {
    const space = createSpace(taken);
    for (let tries = 0; tries < DROP_TRIES; tries++) {
      const spot = { x: between(random, inside.left, inside.right), y: between(random, inside.top, inside.bottom) };
      const wall = centredOn(random() < 0.5 ? game.ghost : turned(game.ghost, game.area), spot, game.area);
      if (space.isFree(wall)) return addThing(game, "wall", wall);
    }
  }
  throw new Refusal("No free spot for an obstacle of that size.");
}

export function addRandomBall(game: Game, random: Random): string {
  const scatter = { ...game.deal.scatter, count: 1, seed: Math.floor(random() * 0xffffffff) };
  let ball: Ball;
  try {
    [ball] = scatterBalls(snapshot(game.world), scatter, game.area.inside);
  } catch (error) {
    throw error instanceof TableError ? new Refusal("No room for another ball.") : error;
  }
  if (game.world.stats.ticks === 0) return addThing(game, "ball", ball);
  const message = edit(game, "play", "Added a ball.", (table) => put(game, table, "ball", table.balls.length, ball));
  game.work++;
  return message;
}

/** Everything on the table with its distance from a point, nearest first. At one distance, the topmost comes first. */
export function thingsNear(game: Game, { x, y }: Point, within = Infinity): Selection[] {
  const near: (Selection & { distance: number })[] = [];
  for (const kind of ["ball", "pocket", "wall"] as const) {
    for (const entity of entitiesOf(game.world, kind).toReversed()) {
      const thing = readThing(game, { kind, entity });
      const distance =
        "left" in thing ? distanceTo(thing, x, y) : Math.max(length(thing.x - x, thing.y - y) - thing.r, 0);
      if (distance <= within) near.push({ kind, entity, distance });
    }
  }
  return near.sort((a, b) => a.distance - b.distance);
}

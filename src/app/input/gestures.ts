// What one pointer does on the table, in table units.
import { snap } from "../../game/area.ts";
import { cueBallOf, isAtRest, shoot } from "../../game/cue.ts";
import { type Game, isOnTable, modeOf, type Selection } from "../../game/game.ts";
import { centredOn, moved, spanning } from "../../game/ghost.ts";
import { parkGhost, placeGhost } from "../../game/ghostOnPath.ts";
import { hasStock, playerWalls, takeBack } from "../../game/puzzle.ts";
import { addThing, changeThing, isBorder, readThing, type Thing, thingsNear } from "../../game/things.ts";
import { clamp, contains, distanceTo, length, longSide, type Point } from "../../math/rect.ts";
import { ARROW_TICKS, arrowTip } from "../../render/scene.ts";
import type { Ball } from "../../sim/entities.ts";
import { layoutOf, snapshot } from "../../table/simulation.ts";
import type { App } from "../app.ts";
import { showSection } from "../ui/dom.ts";
import { addBall, addPocket, restingBall, select, takeGhost } from "./actions.ts";

/** A press ends in `tap`, or in `drop` after some `drag`. Each may return a message. */
export interface Gesture {
  drag: (to: Point) => unknown;
  drop: () => unknown;
  tap: () => unknown;
}

/** `reach` is how far the pointer may miss by. */
export function beginGesture(app: App, at: Point, reach: number): Gesture {
  const { game } = app;
  if (modeOf(game) === "cue") return cueGesture(game, at);
  if (modeOf(game) === "puzzle") return puzzleGesture(game, at, reach);
  return handleGesture(app, at, reach) ?? tableGesture(app, at, reach);
}

/** A mouse leads the ghost of a puzzle, and the cue, without a press. Returns whether it did. */
export function hover({ game }: App, at: Point): boolean {
  if (game.running || modeOf(game) === "editor") return false;
  if (modeOf(game) === "cue") aimAt(game, at);
  else if (game.world.stats.ticks === 0 && hasStock(game)) game.ghost = centredOn(game.ghost, at, game.area);
  return true;
}

/** A mouse on its way to a button must not leave the ghost in the ball's path. */
export function leave({ game }: App): void {
  if (modeOf(game) === "puzzle" && hasStock(game)) parkGhost(game);
}

/** The further the pointer is from the cue ball, the harder the shot. */
function aimAt(game: Game, { x, y }: Point): void {
  const ball = cueBallOf(snapshot(game.world));
  if (!ball || !isAtRest(game.world)) return;
  const power = clamp((2.2 * length(x - ball.x, y - ball.y)) / longSide(game.area.inside), 0.05, 1);
  game.aim = { angle: Math.atan2(y - ball.y, x - ball.x), power };
}

function cueGesture(game: Game, at: Point): Gesture {
  aimAt(game, at);
  return { drag: (to) => aimAt(game, to), drop: () => shoot(game), tap: () => shoot(game) };
}

/** A drag carries the ghost or a placed wall. A tap brings the ghost; on the ghost it places, on a wall it picks up. */
function puzzleGesture(game: Game, at: Point, reach: number): Gesture {
  const own = playerWalls(layoutOf(game.world)).findLast((wall) => distanceTo(wall, at.x, at.y) <= reach / 2);
  const onGhost = hasStock(game) && game.world.stats.ticks === 0 && distanceTo(game.ghost, at.x, at.y) <= reach / 3;
  let isHeld = false;
  const lead = (to: Point): void => {
    if (own && !isHeld) takeBack(game, own);
    else takeGhost(game);
    isHeld = true;
    game.ghost = centredOn(game.ghost, to, game.area);
  };
  return {
    drag: lead,
    drop: () => placeGhost(game),
    tap: () => (own ? takeBack(game, own) : onGhost ? placeGhost(game) : lead(at)),
  };
}

/** Shows `shape` as a draft while dragging, and commits it as one edit on release. */
function drafting<T extends Thing>(
  app: App,
  shape: (to: Point) => T,
  commit: (thing: T) => unknown,
  tap: () => unknown,
): Gesture {
  return {
    drag: (to) => Object.assign(app, { draft: shape(to) }),
    drop: () => app.draft && commit(app.draft as T),
    tap,
  };
}

/** The thing may have been sunk while it was held. */
const changer =
  (game: Game, selection: Selection) =>
  (thing: Thing): string | false =>
    isOnTable(game, selection) && changeThing(game, selection, thing);

const thrownAt = (ball: Ball, to: Point): Ball => ({
  ...ball,
  vx: Number(((to.x - ball.x) / ARROW_TICKS).toPrecision(3)),
  vy: Number(((to.y - ball.y) / ARROW_TICKS).toPrecision(3)),
});

/** The corners of a selected wall resize it, and the tip of a selected ball's arrow sets its velocity. */
function handleGesture(app: App, at: Point, reach: number): Gesture | undefined {
  const { game } = app;
  const { selection } = game;
  if (!selection) return undefined;
  const thing = readThing(game, selection);
  const commit = changer(game, selection);
  const isAt = (x: number, y: number): boolean => length(x - at.x, y - at.y) <= reach;
  const tap = (): void => showSection("edit-section");
  if ("vx" in thing && isAt(arrowTip(thing).x, arrowTip(thing).y))
    return drafting(app, (to) => thrownAt(thing, to), commit, tap);
  if (!("left" in thing) || isBorder(game, selection)) return undefined;
  const [x, farX] = at.x < (thing.left + thing.right) / 2 ? [thing.left, thing.right] : [thing.right, thing.left];
  const [y, farY] = at.y < (thing.top + thing.bottom) / 2 ? [thing.top, thing.bottom] : [thing.bottom, thing.top];
  return isAt(x, y)
    ? drafting(app, (to) => spanning(thing, { x: farX, y: farY }, to, game.area), commit, tap)
    : undefined;
}

function tableGesture(app: App, at: Point, reach: number): Gesture {
  const { game, tool } = app;
  const { area } = game;
  const [hit] = thingsNear(game, at, tool === "wall" ? reach / 2 : 0);
  const onGrid = ({ x, y }: Point): Point => ({
    x: snap(clamp(x, area.inside.left, area.inside.right), area.grid / 2),
    y: snap(clamp(y, area.inside.top, area.inside.bottom), area.grid / 2),
  });
  const pick = (): void => {
    if (!isOnTable(game, hit)) return;
    select(app, hit);
    showSection("edit-section");
  };

  // Among running balls a drag is meant to draw, whichever ball happened to pass under it.
  const isLoose = hit?.kind === "ball" && game.running && hit.entity !== game.selection?.entity;
  if (hit && !isLoose && !isBorder(game, hit)) {
    const thing = readThing(game, hit);
    const shape = (to: Point): Thing =>
      "left" in thing ? moved(thing, to.x - at.x, to.y - at.y, area) : { ...thing, ...onGrid(to) };
    return drafting(app, shape, changer(game, hit), pick);
  }
  if (tool === "ball") {
    const ball = restingBall(game, onGrid(at));
    const add = (thrown: Ball): string => addBall(game, thrown);
    return drafting(app, (to) => thrownAt(ball, to), add, hit ? pick : () => add(ball));
  }
  if (tool === "pocket") {
    const shape = (to: Point): Thing => ({
      ...onGrid(at),
      r: Math.max(snap(length(to.x - at.x, to.y - at.y), area.grid / 2), area.grid / 2),
    });
    return drafting(
      app,
      shape,
      (pocket) => addThing(game, "pocket", pocket),
      () => addPocket(game, onGrid(at)),
    );
  }
  const tapEmpty = (): unknown => {
    if (!game.selection && contains(game.ghost, at.x, at.y)) return addThing(game, "wall", game.ghost);
    return Object.assign(game, { selection: undefined, ghost: centredOn(game.ghost, at, area) });
  };
  return drafting(
    app,
    (to) => spanning(game.ghost, at, to, area),
    (wall) => addThing(game, "wall", wall),
    hit ? pick : tapEmpty,
  );
}

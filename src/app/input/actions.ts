// What the keys and buttons do where that depends on the mode and on the selection.
import { tidy } from "../../game/area.ts";
import { isAtRest, objectBalls, shoot } from "../../game/cue.ts";
import { restart } from "../../game/edit.ts";
import { ballCount, type Game, modeOf, type Selection } from "../../game/game.ts";
import { moved, resized, turned, WALL_FACTORS, type WallKind } from "../../game/ghost.ts";
import { ghostChangesPath, placeGhost } from "../../game/ghostOnPath.ts";
import { hasStock, holdKind, takeBack } from "../../game/puzzle.ts";
import { Refusal } from "../../game/refusal.ts";
import {
  addThing,
  changeThing,
  indexOf,
  isBorder,
  middleOf,
  readThing,
  removeThing,
  removeUnderGhost,
  thingsNear,
} from "../../game/things.ts";
import { centre, clamp, type Point } from "../../math/rect.ts";
import { keepInView } from "../../render/camera.ts";
import { ARROW_TICKS } from "../../render/scene.ts";
import type { Ball, Wall } from "../../sim/entities.ts";
import { eventsOf, isBounce } from "../../sim/events.ts";
import { entitiesOf, wallsOf } from "../../sim/world.ts";
import type { App } from "../app.ts";
import { PUZZLES } from "../catalog.ts";
import { stepWhile } from "../loop.ts";
import { openBuiltIn } from "../open.ts";
import { rounded, showSection } from "../ui/dom.ts";
import { announce } from "../ui/message.ts";

/** In a puzzle, touching the ghost goes back to planning, and with an empty stock picks a wall up again. */
export function takeGhost(game: Game): void {
  if (modeOf(game) !== "puzzle") return;
  if (!hasStock(game)) takeBack(game, game.ghost);
  else if (game.world.stats.ticks > 0 || game.running) restart(game);
}

/** Changes the selected wall, or else the ghost. */
function changeWall(app: App, change: (wall: Wall) => Wall): string | undefined {
  const { game } = app;
  if (game.selection?.kind === "wall")
    return changeThing(game, game.selection, change(readThing(game, game.selection) as Wall));
  takeGhost(game);
  game.selection = undefined;
  game.ghost = change(game.ghost);
  const { left, top, right, bottom } = game.ghost;
  keepInView(app.camera, app.panes[0].view, centre(game.ghost));
  announce(`Ghost from ${left}, ${top} to ${right}, ${bottom}.`, "unseen");
  return undefined;
}

export function pressArrow(app: App, { x, y }: Point, withShift: boolean): string | undefined {
  const { game } = app;
  const { area, selection, aim } = game;
  if (modeOf(game) === "cue") {
    aim.angle += (x * (withShift ? 0.25 : 3) * Math.PI) / 180;
    aim.power = clamp(aim.power - y * (withShift ? 0.01 : 0.05), 0.05, 1);
    return undefined;
  }
  const [dx, dy] = [x * area.grid, y * area.grid];
  const thing = selection && readThing(game, selection);
  if (!thing || "left" in thing) {
    if (selection && isBorder(game, selection))
      throw new Refusal("To change the border, use its numbers in the panel.");
    return changeWall(app, (wall) => (withShift && modeOf(game) === "editor" ? resized : moved)(wall, dx, dy, area));
  }
  if (withShift && "vx" in thing) {
    const step = 1 / (2 * ARROW_TICKS);
    return changeThing(game, selection, { ...thing, vx: tidy(thing.vx + dx * step), vy: tidy(thing.vy + dy * step) });
  }
  const { inside } = area;
  const spot = { x: clamp(thing.x + dx, inside.left, inside.right), y: clamp(thing.y + dy, inside.top, inside.bottom) };
  return changeThing(game, selection, { ...thing, ...spot });
}

export function turn(app: App): string | undefined {
  const { game } = app;
  if (game.selection && isBorder(game, game.selection)) throw new Refusal("The border cannot be turned.");
  return changeWall(app, (wall) => turned(wall, game.area));
}

export function chooseKind(app: App, kind: WallKind): string | undefined {
  if (modeOf(app.game) === "editor")
    return changeWall(app, (wall) => ({ ...wall, factor: WALL_FACTORS[kind], color: undefined }));
  takeGhost(app.game);
  return holdKind(app.game, kind);
}

export function nextPuzzle({ source }: App): string | undefined {
  const at = PUZZLES.indexOf(source.builtIn?.name ?? "");
  return at < 0 ? undefined : PUZZLES[at + 1];
}

export function openNextPuzzle(app: App): void {
  const next = nextPuzzle(app);
  if (!next) throw new Refusal("There is no next puzzle.");
  openBuiltIn(app, next);
}

export function pressEnter(app: App): string | undefined {
  const { game } = app;
  const { outcome } = game.world.stats;
  if (modeOf(game) === "cue") return objectBalls(game.world) === 0 ? restart(game) : shoot(game);
  if (outcome === "won" && nextPuzzle(app)) return void openNextPuzzle(app);
  if (outcome === "won" || outcome === "lost") return restart(game);
  if (outcome && !hasStock(game)) throw new Refusal("All your walls are placed. Run the shot, or move a wall.");
  if (outcome) return placeGhost(game);
  if (!game.selection) return addThing(game, "wall", game.ghost);
  game.selection = undefined;
  return "Nothing is selected.";
}

export function pressSpace({ game }: App): string | undefined {
  const { outcome = "playing" } = game.world.stats;
  if (modeOf(game) === "cue" && isAtRest(game.world)) return shoot(game);
  if (outcome !== "playing" && !game.running) return restart(game);
  // The shot that runs is the one that the preview shows.
  if (modeOf(game) === "puzzle" && game.world.stats.ticks === 0 && !game.running && ghostChangesPath(game))
    placeGhost(game);
  game.running = !game.running;
  announce(game.running ? "Running." : "Paused.", "unseen");
  return undefined;
}

export function pressDelete({ game }: App): string {
  if (modeOf(game) === "puzzle") return takeBack(game, game.ghost);
  if (!game.selection) return removeUnderGhost(game);
  if (isBorder(game, game.selection))
    throw new Refusal("That is the border. To delete it, use the button in the panel.");
  return removeThing(game, game.selection);
}

export function restingBall({ deal }: Game, { x, y }: Point): Ball {
  return { x, y, vx: 0, vy: 0, r: tidy((deal.scatter.radius[0] + deal.scatter.radius[1]) / 2) };
}

export function addBall(game: Game, ball: Ball): string {
  const message = addThing(game, "ball", ball);
  game.selection = { kind: "ball", entity: entitiesOf(game.world, "ball").at(-1) as number };
  return message;
}

export const addPocket = (game: Game, { x, y }: Point): string =>
  addThing(game, "pocket", { x, y, r: 1.5 * game.area.grid });

export function select(app: App, selection: Selection): void {
  const { game } = app;
  game.selection = { kind: selection.kind, entity: selection.entity };
  const middle = middleOf(readThing(game, selection));
  announce(
    `Selected ${selection.kind} ${indexOf(game, selection)} at ${rounded(middle.x)}, ${rounded(middle.y)}.`,
    "unseen",
  );
}

/** First the thing nearest the ghost, then on through the table's order. */
export function selectNext(app: App, direction: 1 | -1): void {
  const { game } = app;
  const all = (["ball", "wall", "pocket"] as const).flatMap((kind) =>
    entitiesOf(game.world, kind).map((entity) => ({ kind, entity })),
  );
  const at = all.findIndex(({ entity }) => entity === game.selection?.entity);
  const next = at < 0 ? thingsNear(game, centre(game.ghost))[0] : all.at((at + direction) % all.length);
  if (!next) throw new Refusal("There is nothing to select.");
  select(app, next);
  keepInView(app.camera, app.panes[0].view, middleOf(readThing(game, next)));
  showSection("edit-section");
}

/** The search for a bounce may cost this many ball-ticks. */
const BOUNCE_SEARCH_WORK = 2_000_000;

/** Steps to the selected ball's next bounce, or to anyone's. */
export function stepToBounce(app: App): string {
  const { game } = app;
  const ball = game.selection?.kind === "ball" ? game.selection.entity : undefined;
  const most = clamp(Math.round(BOUNCE_SEARCH_WORK / (ballCount(game) + wallsOf(game.world).length)), 20, 5000);
  const hasBounced = (): boolean =>
    eventsOf(game.world).some((event) => (ball ? event.ball === ball : isBounce(event)));
  let ticks = 0;
  game.running = false;
  stepWhile(app, () => (ticks === 0 || !hasBounced()) && ticks++ < most);
  return hasBounced() ? `A bounce in tick ${game.world.stats.ticks}.` : `No bounce in ${most} ticks.`;
}

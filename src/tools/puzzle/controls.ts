// What keys, buttons and the pointer do in a puzzle.

import { distanceTo, type Point } from "../../math/rect.ts";
import type { Wall } from "../../sim/bodies.ts";
import { undoOrRedo } from "../../timeline/edit.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { restart, restartWith, startTable } from "../../timeline/restart.ts";
import type { Gesture } from "../../view/layer.ts";
import { isBusy, pause, worldIn } from "../../view/view.ts";
import { ARROWS, otherRules, SWITCHED_TO } from "../common/actions.ts";
import { byKind, centredOn, followGhost, kindOf, moved, turned } from "../common/ghost.ts";
import { type Action, type Host, PASS } from "../common/mode.ts";
import { type Attempt, hasStock, holdKind, isHolding, takeBack } from "./attempt.ts";
import { findPar, giveHint } from "./help.ts";
import { ghostChangesPath, jumpGhost, placeGhost } from "./plan.ts";
import { isDecided, resultLine, seriesOf } from "./result.ts";
import { openInEditor, playerWalls, withPlayerWalls } from "./stock.ts";

/** Touching the ghost goes back to planning, and with no wall in hand picks one up again. */
function takeGhost({ view }: Host, attempt: Attempt): void {
  if (!isHolding(attempt)) takeBack(attempt, attempt.ghost);
  else if (view.timeline.now.tick > 0) restart(view.timeline);
  pause(view);
}

export function puzzleActions(host: Host, attempt: Attempt): Record<string, Action> {
  const { view } = host;
  const { timeline, area } = attempt;
  /** Places the ghost first if the preview depends on it, so that the shot which runs is the one that was shown. */
  const beginShot = (): unknown => {
    if (isBusy(view)) return PASS;
    if (timeline.now.tick === 0 && ghostChangesPath(attempt)) placeGhost(attempt);
    return PASS;
  };
  const changeGhost = (change: (ghost: Wall) => Wall): void => {
    takeGhost(host, attempt);
    Object.assign(attempt, { ghost: change(attempt.ghost), isParked: false });
    followGhost(host, attempt.ghost);
  };
  const retry = (): string => {
    restart(timeline);
    pause(view);
    return "Ready for another try. Your walls are kept.";
  };
  const withOtherRules = (): string => {
    const rules = otherRules(worldIn(view).settings);
    return restartWith(timeline, SWITCHED_TO[rules], (table) => ({ ...table, rules }), { isMove: true });
  };
  const nextPuzzle = (): unknown => {
    const next = seriesOf(host)?.next;
    if (!next) throw new Refusal("There is no next puzzle.");
    return host.open(next);
  };

  return {
    move: (key) => changeGhost((ghost) => moved(ghost, ARROWS[key].x * area.grid, ARROWS[key].y * area.grid, area)),
    turn: () => changeGhost((ghost) => turned(ghost, area)),
    ...byKind((kind) => () => {
      // With an empty stock, the wall to pick up is one of this kind.
      const placed = playerWalls(startTable(timeline)).findLast(({ factor }) => kindOf(factor) === kind);
      if (placed && !hasStock(attempt)) return takeBack(attempt, placed);
      const message = holdKind(attempt, kind);
      takeGhost(host, attempt);
      return message;
    }),
    jump(_, withShift) {
      takeGhost(host, attempt);
      jumpGhost(attempt, withShift ? -1 : 1);
    },
    place() {
      if (!hasStock(attempt)) throw new Refusal("All your walls are placed. Run the shot, or move a wall.");
      if (!isHolding(attempt)) throw new Refusal("Move a wall, or take a spare one from the stock.");
      return placeGhost(attempt);
    },
    remove: () => takeBack(attempt, attempt.ghost),
    run: () => (!isBusy(view) && isDecided(worldIn(view)) ? retry() : beginShot()),
    forward: beginShot,
    nextBounce: beginShot,
    hint() {
      if (timeline.now.tick > 0) retry();
      return giveHint(host, attempt);
    },
    findPar: () => findPar(host, attempt),
    another: () => host.open(`practice-${Math.floor(1e6 * Math.random())}`),
    resultLine: () => host.shareLine(resultLine(worldIn(view), !!timeline.run.tookHint), host.builtIn?.name ?? "daily"),
    restart: retry,
    rules: withOtherRules,
    replayExact() {
      if (worldIn(view).settings.rules === "lab") withOtherRules();
      else restart(timeline);
      return host.run("start");
    },
    nextPuzzle,
    edit: () => openInEditor(timeline),
    link: () => host.share(withPlayerWalls(startTable(timeline), [])),
    embed: () => host.embed(withPlayerWalls(startTable(timeline), [])),
    solutionLink: () => host.share(startTable(timeline)),
    download: () => host.download(startTable(timeline)),
  };
}

/** A drag carries the ghost or a placed wall. A tap brings the ghost; on the ghost it places, on a wall it picks up. */
export function puzzleGesture(host: Host, attempt: Attempt, at: Point, reach: number): Gesture {
  const { timeline, ghost, isParked } = attempt;
  const own = playerWalls(startTable(timeline)).findLast((wall) => distanceTo(wall, at.x, at.y) <= reach / 2);
  const onGhost = isHolding(attempt) && timeline.now.tick === 0 && distanceTo(ghost, at.x, at.y) <= reach / 3;
  const { run } = timeline;
  let isHeld = false;
  const lead = (to: Point): void => {
    if (own && !isHeld) takeBack(attempt, own);
    takeGhost(host, attempt);
    isHeld = true;
    Object.assign(attempt, { ghost: centredOn(attempt.ghost, to, attempt.area), isParked: false });
  };
  return {
    drag: lead,
    drop: () => placeGhost(attempt),
    tap: () => (own ? takeBack(attempt, own) : onGhost ? placeGhost(attempt) : lead(at)),
    cancel() {
      if (timeline.run !== run && isHeld) undoOrRedo(timeline, "undo");
      Object.assign(attempt, { ghost, isParked });
    },
  };
}

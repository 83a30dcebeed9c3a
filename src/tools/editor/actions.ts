// What the editor's keys and buttons do.

import { capsulePieces } from "../../math/capsule.ts";
import { centre, clamp, overlap, type Point, type Rect } from "../../math/rect.ts";
import { tidy } from "../../math/round.ts";
import { ARROW_TICKS } from "../../render/scene.ts";
import { capsuleOf, railCapsule, type Wall, wallRect } from "../../sim/bodies.ts";
import { KINDS } from "../../sim/kinds.ts";
import { railsOf, wallsOf } from "../../sim/queries.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { startTable } from "../../timeline/restart.ts";
import { keepInView } from "../../view/camera.ts";
import { areaIn, sideIn, viewportIn } from "../../view/view.ts";
import { ARROWS, stepToEvent } from "../common/actions.ts";
import { byKind, followGhost, moved, resized, turned, WALL_FACTORS } from "../common/ghost.ts";
import { type Action, PASS } from "../common/mode.ts";
import {
  addAndSelectBall,
  addPocket,
  addRail,
  addRoundZone,
  type Editor,
  restingBall,
  select,
  selected,
  timelineOf,
} from "./editor.ts";
import { railMoved, railTurned } from "./rails.ts";
import { randomBall, randomObstacle } from "./random.ts";
import { switchGravity } from "./settings.ts";
import {
  addThing,
  type Changes,
  changeThing,
  entityOf,
  handleOf,
  isBall,
  isBorder,
  isRail,
  isRect,
  middleOf,
  readThing,
  removeThing,
  thingNear,
} from "./things.ts";

export function editorActions(editor: Editor): Record<string, Action> {
  const { view, announce, share } = editor.host;
  const random = Math.random;
  return {
    move: (key, withShift) => pressArrow(editor, ARROWS[key], withShift),
    turn() {
      refuseBorder(editor, "The border cannot be turned.");
      const { handle, thing } = selected(editor) ?? {};
      if (handle && thing && isRail(thing)) return changeThing(timelineOf(editor), handle, railTurned(thing));
      return changeWall(editor, (wall) => turned(wall, areaIn(view)));
    },
    ...byKind((kind) => () => {
      const { handle, thing } = selected(editor) ?? {};
      const surface = { factor: WALL_FACTORS[kind], color: undefined };
      if (handle && thing && "factor" in thing) return changeThing(timelineOf(editor), handle, surface);
      return changeWall(editor, (wall) => ({ ...wall, ...surface }));
    }),
    place() {
      const wasSelected = selected(editor);
      editor.selection = undefined;
      return wasSelected ? "Nothing is selected." : addThing(timelineOf(editor), "wall", editor.ghost);
    },
    remove: () => remove(editor),
    drop: () => addThing(timelineOf(editor), "wall", randomObstacle(sideIn(view), editor.ghost, areaIn(view), random)),
    ball: () => addThing(timelineOf(editor), "ball", randomBall(view.timeline, areaIn(view), random)),
    ballHere: () => addAndSelectBall(editor, restingBall(editor, centre(editor.ghost))),
    pocketHere(_, withShift) {
      const { left, top, right, bottom } = editor.ghost;
      return withShift
        ? addThing(timelineOf(editor), "zone", { left, top, right, bottom })
        : addPocket(editor, centre(editor.ghost));
    },
    railHere(_, withShift) {
      const { left, top, right, bottom } = editor.ghost;
      return addRail(editor, { x: left, y: withShift ? bottom : top }, { x: right, y: withShift ? top : bottom });
    },
    pegHere: (_, withShift) => (withShift ? addRoundZone : addRail)(editor, centre(editor.ghost)),
    spinLeft: () => changeSpin(editor, -1),
    spinRight: () => changeSpin(editor, 1),
    gravity: (_, withShift) => switchGravity(editor, withShift),
    select: (_, withShift) => selectNext(editor, withShift ? -1 : 1),
    deselect: () => Object.assign(editor, { selection: undefined }),
    nextBounce() {
      const ball = editor.selection?.kind === "ball" && entityOf(sideIn(view), editor.selection);
      return ball ? stepToEvent(view, (event) => event.ball === ball, announce) : PASS;
    },
    startLink: () => share(startTable(view.timeline)),
  };
}

function refuseBorder(editor: Editor, message: string): void {
  if (editor.selection && isBorder(sideIn(editor.host.view), editor.selection)) throw new Refusal(message);
}

/** Changes the selected wall, or else the ghost. */
function changeWall(editor: Editor, change: (wall: Wall) => Wall): string | undefined {
  const { handle, thing } = selected(editor) ?? {};
  if (handle && thing && isRect(thing)) {
    const { factor, ...changes } = change({ factor: 1, ...thing });
    return changeThing(timelineOf(editor), handle, handle.kind === "wall" ? { ...changes, factor } : changes);
  }
  editor.selection = undefined;
  editor.ghost = change(editor.ghost);
  return void followGhost(editor.host, editor.ghost);
}

/** Radians a tick. */
const SPIN_STEP = { rail: 0.01, ball: 0.05 };

function changeSpin(editor: Editor, way: 1 | -1): string {
  const { handle, thing } = selected(editor) ?? {};
  if (handle?.kind !== "rail" && handle?.kind !== "ball")
    throw new Refusal("Select a rail or a ball to set it turning.");
  const spin = Number((((thing as Changes).spin ?? 0) + way * SPIN_STEP[handle.kind]).toFixed(9));
  return `${changeThing(timelineOf(editor), handle, { spin })} Spin ${spin}.`;
}

function pressArrow(editor: Editor, { x, y }: Point, withShift: boolean): string | undefined {
  const area = areaIn(editor.host.view);
  const [dx, dy] = [x * area.grid, y * area.grid];
  const { handle, thing } = selected(editor) ?? {};
  if (!handle || !thing || "left" in thing) {
    refuseBorder(editor, "To change the border, use its numbers in the panel.");
    return changeWall(editor, (wall) => (withShift ? resized : moved)(wall, dx, dy, area));
  }
  if (isRail(thing)) {
    const { x2, y2 } = capsuleOf(thing);
    const ends = railMoved(withShift ? { ...thing, x: x2, y: y2 } : thing, dx, dy, area.inside);
    return changeThing(timelineOf(editor), handle, withShift ? { x2: ends.x2, y2: ends.y2 } : ends);
  }
  const { left, top, right, bottom } = area.inside;
  const step = 1 / (2 * ARROW_TICKS);
  const changes =
    withShift && isBall(thing)
      ? { vx: tidy(thing.vx + dx * step), vy: tidy(thing.vy + dy * step) }
      : { x: clamp(thing.x + dx, left, right), y: clamp(thing.y + dy, top, bottom) };
  return changeThing(timelineOf(editor), handle, changes);
}

/** Removes the selection, or else the topmost obstacle under the ghost. */
function remove(editor: Editor): string {
  refuseBorder(editor, "That is the border. To delete it, use the button in the panel.");
  const world = sideIn(editor.host.view);
  const isUnderGhost = (box: Rect): boolean => overlap(box, editor.ghost);
  const underGhost = [
    ...wallsOf(world).flatMap((wall) => (isUnderGhost(wallRect(world, wall)) ? handleOf(world, "wall", wall) : [])),
    ...railsOf(world).flatMap((rail) =>
      capsulePieces(railCapsule(world, rail)).some(isUnderGhost) ? handleOf(world, "rail", rail) : [],
    ),
  ];
  const handle = selected(editor)?.handle ?? underGhost.findLast((each) => !isBorder(world, each));
  if (!handle) throw new Refusal("No obstacle under the ghost.");
  editor.selection = undefined;
  return removeThing(timelineOf(editor), handle);
}

/** Selects the thing nearest the ghost, or if something is selected, the next one, kind by kind. */
function selectNext(editor: Editor, direction: 1 | -1): void {
  const { view } = editor.host;
  const world = sideIn(view);
  const all = (["ball", "wall", "rail", "pocket", "zone"] as const).flatMap((kind) =>
    KINDS[kind].entitiesOf(world).map((entity) => handleOf(world, kind, entity)),
  );
  const at = all.findIndex(({ serial }) => serial === editor.selection?.serial);
  const next = at < 0 ? thingNear(world, centre(editor.ghost)) : all.at((at + direction) % all.length);
  const thing = next && readThing(world, next);
  if (!next || !thing) throw new Refusal("There is nothing to select.");
  select(editor, next);
  keepInView(view.camera, viewportIn(view), middleOf(thing));
}

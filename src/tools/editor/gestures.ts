// What one pointer does in the editor, in table units.

import { clamp, contains, length, type Point } from "../../math/rect.ts";
import { brief, snap } from "../../math/round.ts";
import { ARROW_TICKS, arrowTip } from "../../render/scene.ts";
import { type Ball, capsuleOf } from "../../sim/bodies.ts";
import type { Kind } from "../../sim/kinds.ts";
import type { Area } from "../../table/area.ts";
import type { Gesture } from "../../view/layer.ts";
import { areaIn, sideIn, viewportIn } from "../../view/view.ts";
import { centredOn, moved, spanning } from "../common/ghost.ts";
import { ahead } from "../common/paths.ts";
import {
  addAndSelectBall,
  addPocket,
  addRail,
  addRoundZone,
  type Editor,
  newRail,
  restingBall,
  select,
  selected,
  timelineOf,
} from "./editor.ts";
import { railMoved } from "./rails.ts";
import {
  addThing,
  type Changes,
  changeThing,
  type Handle,
  isBall,
  isBorder,
  isRail,
  readThing,
  type Thing,
  thingNear,
} from "./things.ts";

/** `reach` is how far the pointer may miss by. */
export const beginGesture = (editor: Editor, at: Point, reach: number): Gesture | undefined =>
  editor.tool === "pan" ? undefined : (gripGesture(editor, at, reach) ?? tableGesture(editor, at, reach));

/** Shows `shape` as a draft while dragging, and commits it as one edit on release. */
function drafting<T extends Thing>(
  editor: Editor,
  shape: (to: Point) => T,
  commit: (thing: T) => unknown,
  tap: () => unknown,
): Gesture {
  const cancel = (): void => {
    editor.draft = undefined;
  };
  return {
    drag: (to) => Object.assign(editor, { draft: shape(to) }),
    drop() {
      const { draft } = editor;
      cancel();
      return draft && commit(draft as T);
    },
    tap,
    cancel,
  };
}

/** A drag that changes some fields of a thing. The others are left alone, so a ball flies on while it is held. */
function changing(
  editor: Editor,
  handle: Handle,
  thing: Thing,
  changesFor: (to: Point) => Changes,
  tap: () => unknown,
): Gesture {
  let changes: Changes = {};
  const shape = (to: Point): Thing => {
    changes = changesFor(to);
    return { ...thing, ...changes };
  };
  return drafting(editor, shape, () => changeThing(timelineOf(editor), handle, changes), tap);
}

const onGrid = ({ x, y }: Point, { inside, grid }: Area): Point => ({
  x: snap(clamp(x, inside.left, inside.right), grid / 2),
  y: snap(clamp(y, inside.top, inside.bottom), grid / 2),
});

const throwTo = (ball: Point, to: Point): Pick<Ball, "vx" | "vy"> => ({
  vx: brief((to.x - ball.x) / ARROW_TICKS),
  vy: brief((to.y - ball.y) / ARROW_TICKS),
});

/** The grip that sets a ball's velocity: its arrow's tip, but never so near that it would hide the ball itself. */
export function velocityGrip(ball: Ball, scale: number): Point {
  const least = ball.r + 22 / scale;
  if (length(ball.vx, ball.vy) * ARROW_TICKS >= least) return arrowTip(ball);
  return ahead(ball.vx || ball.vy ? ball : { ...ball, vx: 1 }, least);
}

/** A drag on a grip of the selection: a wall's corner or a rail's end to resize it, or a ball's to set its velocity. */
function gripGesture(editor: Editor, at: Point, reach: number): Gesture | undefined {
  const { view, showSection } = editor.host;
  const { handle, thing } = selected(editor) ?? {};
  if (!handle || !thing) return undefined;
  const isAt = ({ x, y }: Point): boolean => length(x - at.x, y - at.y) <= reach;
  const tap = (): void => showSection("edit-section");
  if (isRail(thing) && thing.x2 !== undefined) {
    const { x, y, x2, y2 } = capsuleOf(thing);
    const onto = (to: Point): Point => onGrid(to, areaIn(view));
    if (isAt({ x, y })) return changing(editor, handle, thing, onto, tap);
    if (isAt({ x: x2, y: y2 }))
      return changing(editor, handle, thing, (to) => ({ x2: onto(to).x, y2: onto(to).y }), tap);
  }
  if (isBall(thing) && isAt(velocityGrip(thing, viewportIn(view).scale))) {
    return changing(editor, handle, thing, (to) => throwTo(thing, to), tap);
  }
  if (!("left" in thing) || isBorder(sideIn(view), handle)) return undefined;
  const [x, farX] = at.x < (thing.left + thing.right) / 2 ? [thing.left, thing.right] : [thing.right, thing.left];
  const [y, farY] = at.y < (thing.top + thing.bottom) / 2 ? [thing.top, thing.bottom] : [thing.bottom, thing.top];
  if (!isAt({ x, y })) return undefined;
  return changing(editor, handle, thing, (to) => spanning(thing, { x: farX, y: farY }, to, areaIn(view)), tap);
}

function tableGesture(editor: Editor, at: Point, reach: number): Gesture {
  const { tool, host } = editor;
  const [world, area] = [sideIn(host.view), areaIn(host.view)];
  const hit = thingNear(world, at, tool === "wall" || tool === "rail" || tool === "zone" ? reach / 2 : 0);
  const thing = hit && readThing(world, hit);
  const pick = hit && ((): void => select(editor, hit));
  const from = onGrid(at, area);

  // While the table runs, a drag draws even if a ball happens to pass under it. The rail tool also always draws, so
  // that a new rail can start on an old one. In both cases only the selection can be dragged.
  const isLoose = hit?.kind === "ball" && host.view.running && hit.serial !== editor.selection?.serial;
  if (
    hit &&
    thing &&
    pick &&
    !isLoose &&
    !isBorder(world, hit) &&
    (tool !== "rail" || hit.serial === editor.selection?.serial)
  ) {
    const place = (to: Point): Changes => {
      if (isRail(thing)) return railMoved(thing, onGrid(to, area).x - from.x, onGrid(to, area).y - from.y, area.inside);
      return "left" in thing ? moved(thing, to.x - at.x, to.y - at.y, area) : onGrid(to, area);
    };
    return changing(editor, hit, thing, place, pick);
  }
  if (tool === "ball") {
    const ball = restingBall(editor, from);
    const add = (thrown: Ball): string => addAndSelectBall(editor, thrown);
    return drafting(editor, (to) => ({ ...ball, ...throwTo(ball, to) }), add, pick ?? (() => add(ball)));
  }
  const adding = (kind: Kind) => (drawn: Thing) => addThing(timelineOf(editor), kind, drawn);
  if (tool === "rail") {
    return drafting(
      editor,
      (to) => newRail(editor, from, onGrid(to, area)),
      adding("rail"),
      pick ?? (() => addRail(editor, from)),
    );
  }
  if (tool === "zone") {
    const { left, top, right, bottom } = editor.ghost;
    const between = (to: Point): Thing => spanning({ left, top, right, bottom }, at, to, area);
    return drafting(editor, between, adding("zone"), pick ?? (() => addRoundZone(editor, from)));
  }
  if (tool === "pocket") {
    const radius = (to: Point): number =>
      Math.max(snap(length(to.x - at.x, to.y - at.y), area.grid / 2), area.grid / 2);
    return drafting(
      editor,
      (to) => ({ ...from, r: radius(to) }),
      adding("pocket"),
      () => addPocket(editor, from),
    );
  }
  const tapEmpty = (): unknown => {
    if (!selected(editor) && contains(editor.ghost, at.x, at.y)) return adding("wall")(editor.ghost);
    return Object.assign(editor, { selection: undefined, ghost: centredOn(editor.ghost, at, area) });
  };
  return drafting(editor, (to) => spanning(editor.ghost, at, to, area), adding("wall"), pick ?? tapEmpty);
}

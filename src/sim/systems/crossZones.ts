import { removeComponent } from "bitecs";
import { timeToEnter, timeToLeave } from "../../math/impact.ts";
import {
  boundsOf,
  centre,
  clamp,
  contains,
  length,
  longSide,
  type Point,
  type Rect,
  square,
  union,
  width,
} from "../../math/rect.ts";
import { isRoundZone, zoneBox } from "../bodies.ts";
import { eventAt } from "../events.ts";
import { addBox, clearBoxGrid, findBoxes } from "../grid/boxGrid.ts";
import { shareLayer } from "../mayCollide.ts";
import { ballsOf, shovedBallsOf, zonesOf } from "../queries.ts";
import type { World } from "../world.ts";

interface Waypoint extends Point {
  time: number;
}

/** Records each ball whose centre has crossed a zone's edge. A ball's path is straight between its events. */
export function crossZones(world: World): void {
  const { Position, ShovedFrom } = world.components;
  const { events, tick, grids } = world;
  for (const ball of shovedBallsOf(world)) {
    tick.shovedFrom.set(ball, { x: ShovedFrom.x[ball], y: ShovedFrom.y[ball] });
    removeComponent(world, ball, ShovedFrom);
  }
  const zones = zonesOf(world);
  if (zones.length === 0) return;
  const boxes = zones.map((zone) => zoneBox(world, zone));
  clearBoxGrid(grids.zones, longSide(boundsOf(boxes)) / Math.sqrt(zones.length), zones.length);
  for (const [i, box] of boxes.entries()) addBox(grids.zones, i, box);

  const follow = (ball: number, from: Waypoint, to: Waypoint): void => {
    findBoxes(grids.zones, union(square(from.x, from.y, 0), square(to.x, to.y, 0)), grids.results);
    for (let at = 0; at < grids.results.count; at++) {
      const index = grids.results.ids[at];
      if (shareLayer(world, ball, zones[index])) cross(world, ball, zones[index], boxes[index], from, to);
    }
  };
  const latest = new Map<number, Waypoint>();
  const startOf = (ball: number): Waypoint =>
    latest.get(ball) ?? { x: tick.startX[ball], y: tick.startY[ball], time: 0 };
  for (const [ball, from] of tick.shovedFrom) follow(ball, { ...from, time: 0 }, startOf(ball));
  for (let i = 0; i < events.count; i++) {
    const event = eventAt(world, i);
    follow(event.ball, startOf(event.ball), event);
    latest.set(event.ball, event);
  }
  for (const ball of ballsOf(world)) follow(ball, startOf(ball), { x: Position.x[ball], y: Position.y[ball], time: 1 });
}

/** Tests each end of the segment on its own, so that "enter" and "leave" always alternate despite rounding. */
function cross(world: World, ball: number, zone: number, box: Rect, from: Waypoint, to: Waypoint): void {
  const circle = isRoundZone(world, zone) && { ...centre(box), r: width(box) / 2 };
  const isInside = ({ x, y }: Point): boolean =>
    circle ? length(x - circle.x, y - circle.y) <= circle.r : contains(box, x, y);
  const [was, is] = [isInside(from), isInside(to)];
  if (was && is) return;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const [enter, leave] = circle
    ? throughCircle(from.x - circle.x, from.y - circle.y, dx, dy, circle.r)
    : [
        Math.max(timeToEnter(from.x, dx, box.left, box.right), timeToEnter(from.y, dy, box.top, box.bottom)),
        Math.min(timeToLeave(from.x, dx, box.left, box.right), timeToLeave(from.y, dy, box.top, box.bottom)),
      ];
  if (!was && !is && !(enter < leave && enter > 0 && leave < 1)) return;
  const note = (kind: "enter" | "leave", share: number): unknown =>
    world.events.crossings.push({
      kind,
      ball,
      other: zone,
      time: from.time + (to.time - from.time) * clamp(share || 0, 0, 1),
    });
  if (!was) note("enter", enter);
  if (!is) note("leave", leave);
}

/** The two fractions of the step (dx, dy) at which a point is at distance r from the origin. NaN if it never is. */
function throughCircle(x: number, y: number, dx: number, dy: number, r: number): [number, number] {
  const [squared, miss] = [dx * dx + dy * dy, x * dy - y * dx];
  const [nearest, half] = [-(x * dx + y * dy) / squared, Math.sqrt(squared * r * r - miss * miss) / squared];
  return [nearest - half, nearest + half];
}

import { collideBalls as collideCircles } from "../../sim/exact/collideBalls.ts";
import { collideWalls as collideWithSurfaces } from "../../sim/exact/collideWalls.ts";
import { beginStretch, nextContact } from "../../sim/exact/findContacts.ts";
import { moveBalls as moveToContact, moveToEnd } from "../../sim/exact/moveBalls.ts";
import { predictSome } from "../../sim/exact/schedule.ts";
import { momentumOf, temperatureOf } from "../../sim/measures.ts";
import { obstaclesOf } from "../../sim/obstacles.ts";
import { ballsOf } from "../../sim/queries.ts";
import { collideBalls } from "../../sim/systems/collideBalls.ts";
import { collideWalls } from "../../sim/systems/collideWalls.ts";
import { fillGrid } from "../../sim/systems/fillGrid.ts";
import { moveBalls } from "../../sim/systems/moveBalls.ts";
import { formatCount } from "../../table/error.ts";
import { rounded, setRows } from "../../view/dom.ts";
import { sideIn } from "../../view/view.ts";
import { type App, pagesOf } from "../app.ts";
import { checksOf } from "../readings/ledger.ts";
import { showSection } from "./sections.ts";

/** Each row adds up the systems of both sets of rules. The set that is not in use contributes no time. */
const TIMED: Record<string, (object | "render")[]> = {
  "Finding contacts": [fillGrid, beginStretch, predictSome, nextContact],
  "Ball-ball collision": [collideBalls, collideCircles],
  "Ball-wall collision": [collideWalls, collideWithSurfaces],
  Movement: [moveBalls, moveToContact, moveToEnd],
  Rendering: ["render"],
};

/** The readout opens with the debug boxes, except on a phone, where it would take half of the table's room. */
export function offerReadout({ view }: App): void {
  if (view.debug && innerWidth > 700) showSection("readout-section");
}

export function showReadout(app: App): void {
  const { view, timings } = app;
  const world = sideIn(view);
  const balls = ballsOf(world).length;
  const walls = obstaclesOf(world).length;
  const momentum = momentumOf(world);
  setRows("readout", [
    ["Tick", formatCount(world.stats.ticks)],
    ["Balls (N)", formatCount(balls)],
    ["Walls (W)", formatCount(walls)],
    ["Ball bounces", formatCount(world.stats.ballBounces)],
    ["Wall bounces", formatCount(world.stats.wallBounces)],
    ["Momentum", `${rounded(momentum.x)}, ${rounded(momentum.y)}`],
    ["Temperature (mean kinetic energy)", rounded(temperatureOf(world))],
    ...pagesOf(app).flatMap((page) => page.readings?.(world) ?? []),
    ["Checks by nested loops (N² + N·W)", formatCount(balls * balls + balls * walls)],
    ["Checks really made last tick", formatCount(checksOf(world))],
    ...Object.entries(TIMED).map(([label, systems]): [string, string] => {
      const times = systems.flatMap((system) => timings.get(system)?.average ?? []);
      return [label, `${times.length > 0 ? times.reduce((sum, ms) => sum + ms).toFixed(3) : "–"} ms`];
    }),
  ]);
}

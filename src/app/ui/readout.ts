import { beginTick } from "../../sim/beginTick.ts";
import { collideBalls } from "../../sim/systems/collideBalls.ts";
import { collideWalls } from "../../sim/systems/collideWalls.ts";
import { moveBalls } from "../../sim/systems/moveBalls.ts";
import { ballsOf, wallsOf } from "../../sim/world.ts";
import { formatCount } from "../../table/error.ts";
import type { App } from "../app.ts";
import { setRows, showSection } from "./dom.ts";

const TIMED = [
  ["Sorting into cells", beginTick],
  ["Ball-ball collision", collideBalls],
  ["Ball-wall collision", collideWalls],
  ["Movement", moveBalls],
  ["Rendering", "render"],
] as const;

/** The readout opens with the debug boxes, except on a phone, where it would take half of the table's room. */
export function offerReadout({ debug }: App): void {
  if (debug && innerWidth > 700) showSection("readout-section");
}

export function showReadout({ game: { world }, timings }: App): void {
  const balls = ballsOf(world).length;
  const walls = wallsOf(world).length;
  setRows("readout", [
    ["Tick", formatCount(world.stats.ticks)],
    ["Balls (N)", formatCount(balls)],
    ["Walls (W)", formatCount(walls)],
    ["Ball bounces", formatCount(world.stats.ballBounces)],
    ["Wall bounces", formatCount(world.stats.wallBounces)],
    ["Checks by nested loops (N² + N·W)", formatCount(balls * balls + balls * walls)],
    ["Checks really made last tick", formatCount(world.tick.found.checks)],
    ...TIMED.map(([label, system]): [string, string] => [label, `${timings.get(system)?.toFixed(3) ?? "–"} ms`]),
  ]);
}

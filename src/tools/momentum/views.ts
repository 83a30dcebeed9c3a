// Each ball's number, mass and arrows on the table, and its figures in the panel.

import { length, longSide, type Point } from "../../math/rect.ts";
import { placeAt } from "../../render/balls.ts";
import type { Painter } from "../../render/painter.ts";
import { COLORS } from "../../render/palette.ts";
import { kineticEnergy, massOf } from "../../sim/measures.ts";
import { ballsOf } from "../../sim/queries.ts";
import type { World } from "../../sim/world.ts";
import { make, rounded, setChildren } from "../../view/dom.ts";
import { areaIn, sideIn } from "../../view/view.ts";
import { showFields } from "../common/fields.ts";
import type { Host, Page } from "../common/mode.ts";
import type { WithLastHit } from "./lastHit.ts";
import { setupFields } from "./setup.ts";

interface Motion {
  mass: number;
  vx: number;
  vy: number;
}

/** A velocity's arrow is as long as the distance covered in this many ticks. */
const ARROW_TICKS = 36;

export function momentumViews(host: Host): Pick<Page, "draw" | "showPanel"> {
  const { view } = host;
  const isOn = (): boolean => host.isShowing("momentum-section");
  return {
    draw: (paint, world, progress) => isOn() && drawMotions(paint, world, progress, longSide(areaIn(view).inside)),
    showPanel() {
      if (!isOn()) return;
      const fields = setupFields(view);
      showFields(host, "momentum-setup", String(fields.map(({ label }) => label)), fields);
      const tables = figuresOf(sideIn(view) as WithLastHit);
      setChildren("momentum-tables", JSON.stringify(tables), () => tables.map(tableElement));
    },
  };
}

const motionsOf = (world: World): Motion[] =>
  ballsOf(world).map((ball) => ({
    mass: massOf(world, ball),
    vx: world.components.Velocity.x[ball],
    vy: world.components.Velocity.y[ball],
  }));

const sumOf = <T>(list: T[], value: (item: T) => number): number => list.reduce((sum, item) => sum + value(item), 0);

function drawMotions(paint: Painter, world: World, progress: number, tableSize: number): void {
  const placeOf = placeAt(world, progress);
  const balls = motionsOf(world).map((motion, i) => {
    const ball = ballsOf(world)[i];
    return { ...motion, ...placeOf(ball), r: world.components.Radius.value[ball] };
  });
  const totalMass = sumOf(balls, ({ mass }) => mass);
  // On a fast table the arrows are shortened, all by the same power of two.
  const longest = Math.sqrt(sumOf(balls, ({ mass, vx, vy }) => mass * (vx * vx + vy * vy)) / totalMass) * ARROW_TICKS;
  const ticks = ARROW_TICKS / 2 ** Math.max(0, Math.ceil(Math.log2((5 * longest) / tableSize)));
  for (const [i, { x, y, r, mass, vx, vy }] of balls.entries()) {
    // Arrows begin at the ball's rim, so that a short one is not hidden.
    const rim = r / length(vx, vy);
    const tip = (scale: number): Point => ({ x: x + (rim + scale) * vx, y: y + (rim + scale) * vy });
    if (rim < Infinity) {
      paint.arrow(tip(0), tip((ticks * mass * balls.length) / totalMass), COLORS.accent, 6);
      paint.arrow(tip(0), tip(ticks), COLORS.mark, 2);
    }
    if (r > paint.pixels(26)) paint.label({ x, y }, `${i}\nm = ${figure(mass)}`, "ink");
    // Neighbours take turns above and below, so that their labels do not cover each other in a hit.
    else paint.label({ x, y: y + (i % 2 ? 1 : -1) * (r + paint.pixels(18)) }, `${i}: m = ${figure(mass)}`);
  }
  const [x, y] = (["x", "y"] as const).map((axis) => sumOf(balls, (ball) => ball.mass * ball[axis]) / totalMass);
  const arm = paint.pixels(9);
  for (const side of balls.length > 1 ? [arm, -arm] : []) {
    paint.line({ x: x - arm, y: y - side }, { x: x + arm, y: y + side }, COLORS.debugHit, 3);
  }
}

interface Figures {
  caption: string;
  /** The head, a row for each ball, and the totals. */
  rows: string[][];
}

export function figuresOf(world: WithLastHit): Figures[] {
  const { LastHit } = world.components;
  const tick = LastHit.tick[world.table];
  const atHit = (vx: Float64Array, vy: Float64Array): (Motion | undefined)[] =>
    ballsOf(world).map((ball) =>
      LastHit.tick[ball] > 0 ? { mass: LastHit.mass[ball], vx: vx[ball], vy: vy[ball] } : undefined,
    );
  const moments: [string, (Motion | undefined)[]][] = [
    [
      tick > 0 ? `Before the last hit between balls, in tick ${tick}` : "Before the first hit between balls",
      atHit(LastHit.vxBefore, LastHit.vyBefore),
    ],
    ["After it", atHit(LastHit.vx, LastHit.vy)],
    ["Now", motionsOf(world)],
  ];
  const isOnALine = moments.every(([, motions]) => motions.every((motion) => !motion?.vy));
  return moments.map(([caption, motions]) => ({ caption, rows: rowsOf(motions, isOnALine) }));
}

const COLUMNS: Record<string, (motion: Motion) => number> = {
  m: ({ mass }) => mass,
  vx: ({ vx }) => vx,
  vy: ({ vy }) => vy,
  px: ({ mass, vx }) => mass * vx,
  py: ({ mass, vy }) => mass * vy,
  E: ({ mass, vx, vy }) => kineticEnergy(mass, vx, vy),
};

function rowsOf(motions: (Motion | undefined)[], isOnALine: boolean): string[][] {
  const columns = Object.entries(COLUMNS).filter(([name]) => !(isOnALine && name.endsWith("y")));
  const known = motions.filter((motion) => motion !== undefined);
  const cells = columns.map(([name, value]) => {
    const size = sumOf(known, (motion) => Math.abs(value(motion)));
    const total = name.startsWith("v") || known.length === 0 ? "" : figure(sumOf(known, value), size);
    return [
      isOnALine ? name[0] : name,
      ...motions.map((motion) => (motion ? figure(value(motion), size) : "–")),
      total,
    ];
  });
  return ["Ball", ...motions.map((_, i) => String(i)), "Total"].map((head, row) => [
    head,
    ...cells.map((column) => column[row]),
  ]);
}

/** A number to four digits. A value that is tiny beside `size` is only rounding error, and shows as 0. */
const figure = (value: number, size = 0): string =>
  Math.abs(value) <= 1e-12 * size ? "0" : rounded(Number(value.toPrecision(4)));

function tableElement({ caption, rows }: Figures): HTMLElement {
  const row = ([head, ...cells]: string[]): HTMLElement =>
    make("tr", {}, make("th", { scope: "row" }, head), ...cells.map((text) => make("td", {}, text)));
  return make(
    "table",
    {},
    make("caption", {}, caption),
    make("thead", {}, make("tr", {}, ...rows[0].map((text) => make("th", { scope: "col" }, text)))),
    make("tbody", {}, ...rows.slice(1, -1).map(row)),
    make("tfoot", {}, row(rows[rows.length - 1])),
  );
}

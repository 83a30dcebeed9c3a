// The `cue` of a table file, which makes it billiards.
import { addComponent, hasComponent } from "bitecs";
import * as v from "valibot";
import { colorValue } from "../../sim/bodies.ts";
import type { World } from "../../sim/world.ts";
import { writeComponents } from "../../table/components.ts";
import type { Section } from "../../table/section.ts";
import { coordinate, size, tally, whole } from "../../table/values.ts";

/** The spot that a sunk cue ball returns to, its radius, and the shots played. */
export interface Cue {
  x: number;
  y: number;
  r: number;
  shots: number;
  par?: number;
}

declare module "../../table/section.ts" {
  interface Sections {
    cue: Cue;
  }
  interface SectionInputs {
    cue: Omit<Cue, "shots"> & Partial<Cue>;
  }
}

/** Cue is on the table's own entity, with a par of 0 for none. */
export const components = { Cue: { x: 0, y: 0, r: 1, shots: 0, par: 0 }, CueBall: {} };
export type Cued = World<typeof components>;

export const CUE_COLOR = "#ffffff";

export function cueOf(world: World): Cue | undefined {
  const {
    table,
    components: { Cue },
  } = world as Cued;
  if (!Cue || !hasComponent(world, table, Cue)) return undefined;
  const cue = { x: Cue.x[table], y: Cue.y[table], r: Cue.r[table], shots: Cue.shots[table] };
  return Cue.par[table] ? { ...cue, par: Cue.par[table] } : cue;
}

export const cueSection: Section<Cue> = {
  key: "cue",
  schema: v.strictObject({ x: coordinate, y: coordinate, r: size, shots: tally, par: v.optional(whole(1, 1000)) }),
  load(world, cue, { balls }) {
    const { Color, CueBall } = (world as Cued).components;
    writeComponents(world, world.table, { Cue: { ...cue, par: cue.par ?? 0 } });
    const cueBall = balls.find((ball) => Color.value[ball] === colorValue(CUE_COLOR));
    if (cueBall) addComponent(world, cueBall, CueBall);
  },
  save: cueOf,
  atTickZero: (cue) => ({ ...cue, shots: 0 }),
};

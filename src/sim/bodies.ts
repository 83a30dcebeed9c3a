// Balls, walls and pockets as plain data, and the way from that to components and back.
import { addEntity } from "bitecs";
import type { Body } from "../math/impact.ts";
import { emptyRect, length, type Rect, square } from "../math/rect.ts";
import { type ComponentName, NO_COLOR } from "./components.ts";
import { ballsOf, pocketsOf, type Query, wallsOf } from "./queries.ts";
import type { Declarations } from "./registry.ts";
import { MAX_BALLS, MAX_POCKETS, MAX_WALLS } from "./settings.ts";
import type { World } from "./world.ts";

interface Common {
  color?: string;
  /** Those beyond the ones of its kind. table/components.ts reads and writes them. */
  components?: Declarations;
}

export interface Ball extends Body, Common {
  mass?: number;
}

export interface Wall extends Rect, Common {
  factor: number;
}

export interface Pocket extends Pick<Body, "x" | "y" | "r">, Common {
  speed?: [number, number];
}

export interface Bodies {
  wall: Wall;
  pocket: Pocket;
  ball: Ball;
}

export type Kind = keyof Bodies;

interface Archetype<Data> {
  /** Its list in a table file, and the most that it may hold. */
  list: `${Kind}s`;
  max: number;
  components: ComponentName[];
  entitiesOf: Query;
  read(world: World, entity: number): Data;
  write(world: World, entity: number, data: Data): void;
}

/** In the order in which a table file lists them. */
export const KINDS: { [K in Kind]: Archetype<Bodies[K]> } = {
  wall: {
    list: "walls",
    max: MAX_WALLS,
    components: ["WallRect", "SpeedFactor", "Color"],
    entitiesOf: wallsOf,
    read: (world, wall) =>
      withColor(world, wall, { ...wallRect(world, wall), factor: world.components.SpeedFactor.value[wall] }),
    write({ components: { WallRect, SpeedFactor, Color } }, entity, wall) {
      WallRect.left[entity] = wall.left;
      WallRect.top[entity] = wall.top;
      WallRect.right[entity] = wall.right;
      WallRect.bottom[entity] = wall.bottom;
      SpeedFactor.value[entity] = wall.factor;
      Color.value[entity] = colorValue(wall.color);
    },
  },

  pocket: {
    list: "pockets",
    max: MAX_POCKETS,
    components: ["Position", "Pocket", "Color"],
    entitiesOf: pocketsOf,
    read(world, entity) {
      const { Position, Pocket } = world.components;
      const pocket: Pocket = { x: Position.x[entity], y: Position.y[entity], r: Pocket.radius[entity] };
      if (Pocket.maxSpeed[entity] < Infinity) pocket.speed = [Pocket.minSpeed[entity], Pocket.maxSpeed[entity]];
      return withColor(world, entity, pocket);
    },
    write({ components: { Position, Pocket, Color } }, entity, pocket) {
      Position.x[entity] = pocket.x;
      Position.y[entity] = pocket.y;
      Pocket.radius[entity] = pocket.r;
      [Pocket.minSpeed[entity], Pocket.maxSpeed[entity]] = pocket.speed ?? [0, Infinity];
      Color.value[entity] = colorValue(pocket.color);
    },
  },

  ball: {
    list: "balls",
    max: MAX_BALLS,
    components: ["Position", "Velocity", "Radius", "Mass", "Color"],
    entitiesOf: ballsOf,
    read(world, entity) {
      const { Position, Velocity, Radius } = world.components;
      // Adding 0 turns -0 into 0, as JSON would.
      return withColor(world, entity, {
        x: Position.x[entity] + 0,
        y: Position.y[entity] + 0,
        vx: Velocity.x[entity] + 0,
        vy: Velocity.y[entity] + 0,
        r: Radius.value[entity],
        mass: massOf(world, entity),
      });
    },
    write({ components: { Position, Velocity, Radius, Mass, Color } }, entity, ball) {
      Position.x[entity] = ball.x;
      Position.y[entity] = ball.y;
      Velocity.x[entity] = ball.vx;
      Velocity.y[entity] = ball.vy;
      Radius.value[entity] = ball.r;
      Mass.value[entity] = ball.mass ?? 0;
      Color.value[entity] = colorValue(ball.color);
    },
  },
};

export const KIND_NAMES = Object.keys(KINDS) as Kind[];

export function spawn<K extends Kind>(world: World, kind: K, data: Bodies[K]): number {
  const entity = addEntity(world, ...KINDS[kind].components.map((name) => world.components[name]));
  KINDS[kind].write(world, entity, data);
  return entity;
}

/** Hot loops pass `out` to allocate nothing. */
export function wallRect({ components: { WallRect } }: World, wall: number, out: Rect = emptyRect()): Rect {
  out.left = WallRect.left[wall];
  out.top = WallRect.top[wall];
  out.right = WallRect.right[wall];
  out.bottom = WallRect.bottom[wall];
  return out;
}

export const ballBox = ({ components: { Position, Radius } }: World, ball: number, out?: Rect): Rect =>
  square(Position.x[ball], Position.y[ball], Radius.value[ball], out);

export const pocketBox = ({ components: { Position, Pocket } }: World, pocket: number): Rect =>
  square(Position.x[pocket], Position.y[pocket], Pocket.radius[pocket]);

export const massOf = ({ components: { Mass, Radius } }: World, ball: number): number =>
  Mass.value[ball] || Radius.value[ball] * Radius.value[ball];

export const speedOf = ({ components: { Velocity } }: World, ball: number): number =>
  length(Velocity.x[ball], Velocity.y[ball]);

export const dragOf = (world: World): number => world.components.Drag.value[world.table];

export const kineticEnergy = (mass: number, vx: number, vy: number): number => (mass * (vx * vx + vy * vy)) / 2;

export function totalEnergy(world: World): number {
  const { x, y } = world.components.Velocity;
  let energy = 0;
  for (const ball of ballsOf(world)) energy += kineticEnergy(massOf(world, ball), x[ball], y[ball]);
  return energy;
}

export const colorValue = (color?: string): number => (color ? Number.parseInt(color.slice(1), 16) : NO_COLOR);
export const colorText = (value: number): string => `#${value.toString(16).padStart(6, "0")}`;

function withColor<T extends object>(world: World, entity: number, data: T & Common): T {
  const value = world.components.Color.value[entity];
  if (value !== NO_COLOR) data.color = colorText(value);
  return data;
}

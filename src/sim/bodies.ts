// Balls, walls, rails and pockets as plain data, and the way from that to components and back.
import { addComponent, addEntity, hasComponent, removeComponent } from "bitecs";
import type { Capsule } from "../math/capsule.ts";
import type { Body } from "../math/impact.ts";
import { emptyRect, type Rect, SIDES, square } from "../math/rect.ts";
import { type ComponentName, INHERITED, NO_COLOR } from "./components.ts";
import { massOf } from "./measures.ts";
import { ballsOf, pocketsOf, type Query, railsOf, wallsOf } from "./queries.ts";
import type { Declarations } from "./registry.ts";
import { MAX_BALLS, MAX_POCKETS, MAX_RAILS, MAX_WALLS } from "./settings.ts";
import type { World } from "./world.ts";

interface Common {
  color?: string;
  /** Those beyond the ones of its kind. table/components.ts reads and writes them. */
  components?: Declarations;
}

export interface Ball extends Body, Common {
  mass?: number;
}

interface Surface extends Common {
  factor: number;
  restitution?: number;
}

export interface Wall extends Rect, Surface {
  vx?: number;
  vy?: number;
}

/** Without a second end it is a round peg. */
export interface Rail extends Pick<Body, "x" | "y" | "r">, Surface {
  x2?: number;
  y2?: number;
}

export interface Pocket extends Pick<Body, "x" | "y" | "r">, Common {
  speed?: [number, number];
}

export interface Bodies {
  wall: Wall;
  rail: Rail;
  pocket: Pocket;
  ball: Ball;
}

export type Kind = keyof Bodies;

interface Archetype<Data> {
  /** Its list in a table file, and the most that it may hold. */
  list: `${Kind}s`;
  max: number;
  components: ComponentName[];
  /** Those that its `components` may not name, beside its own. */
  excluded?: ComponentName[];
  entitiesOf: Query;
  read(world: World, entity: number): Data;
  write(world: World, entity: number, data: Data): void;
}

/** In the order in which a table file lists them. */
export const KINDS: { [K in Kind]: Archetype<Bodies[K]> } = {
  wall: {
    list: "walls",
    max: MAX_WALLS,
    components: ["WallRect", "PlacedRect", "SpeedFactor", "Restitution", "Color"],
    excluded: ["Velocity", "Position"],
    entitiesOf: wallsOf,
    read(world, entity) {
      const { Velocity } = world.components;
      const wall: Wall = withSurface(world, entity, { ...wallRect(world, entity) });
      if (!hasComponent(world, entity, Velocity)) return wall;
      if (Velocity.x[entity]) wall.vx = Velocity.x[entity];
      if (Velocity.y[entity]) wall.vy = Velocity.y[entity];
      return wall;
    },
    write(world, entity, wall) {
      const { WallRect, PlacedRect, Velocity } = world.components;
      for (const side of SIDES) WallRect[side][entity] = PlacedRect[side][entity] = wall[side];
      [Velocity.x[entity], Velocity.y[entity]] = [wall.vx ?? 0, wall.vy ?? 0];
      (wall.vx || wall.vy ? addComponent : removeComponent)(world, entity, Velocity);
      writeSurface(world, entity, wall);
    },
  },

  rail: {
    list: "rails",
    max: MAX_RAILS,
    components: ["Position", "Rail", "SpeedFactor", "Restitution", "Color"],
    excluded: ["Velocity"],
    entitiesOf: railsOf,
    read(world, entity) {
      const { x, y, x2, y2, r } = railCapsule(world, entity);
      return withSurface(world, entity, x2 === x && y2 === y ? { x, y, r } : { x, y, x2, y2, r });
    },
    write(world, entity, rail) {
      const { Position, Rail } = world.components;
      const { x, y, x2, y2, r } = capsuleOf(rail);
      [Position.x[entity], Position.y[entity], Rail.x2[entity], Rail.y2[entity], Rail.radius[entity]] = [
        x,
        y,
        x2,
        y2,
        r,
      ];
      writeSurface(world, entity, rail);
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

export const capsuleOf = ({ x, y, x2 = x, y2 = y, r }: Omit<Rail, "factor">): Capsule => ({ x, y, x2, y2, r });

export function railCapsule({ components: { Position, Rail } }: World, rail: number): Capsule {
  return { x: Position.x[rail], y: Position.y[rail], x2: Rail.x2[rail], y2: Rail.y2[rail], r: Rail.radius[rail] };
}

export const ballBox = ({ components: { Position, Radius } }: World, ball: number, out?: Rect): Rect =>
  square(Position.x[ball], Position.y[ball], Radius.value[ball], out);

/** The same, as the last tick began. */
export const startBox = ({ components: { Radius }, tick }: World, ball: number): Rect =>
  square(tick.startX[ball], tick.startY[ball], Radius.value[ball]);

export const pocketBox = ({ components: { Position, Pocket } }: World, pocket: number): Rect =>
  square(Position.x[pocket], Position.y[pocket], Pocket.radius[pocket]);

export const colorValue = (color?: string): number => (color ? Number.parseInt(color.slice(1), 16) : NO_COLOR);
export const colorText = (value: number): string => `#${value.toString(16).padStart(6, "0")}`;

function writeSurface({ components }: World, entity: number, { factor, restitution, color }: Surface): void {
  components.SpeedFactor.value[entity] = factor;
  components.Restitution.value[entity] = restitution ?? INHERITED;
  components.Color.value[entity] = colorValue(color);
}

function withSurface<T extends object>(world: World, entity: number, shape: T): T & Surface {
  const { SpeedFactor, Restitution } = world.components;
  const restitution = Restitution.value[entity];
  const own = restitution === INHERITED ? {} : { restitution };
  return withColor(world, entity, { ...shape, factor: SpeedFactor.value[entity], ...own });
}

function withColor<T extends object>(world: World, entity: number, data: T & Common): T {
  const value = world.components.Color.value[entity];
  if (value !== NO_COLOR) data.color = colorText(value);
  return data;
}

// Balls, walls, rails, pockets and zones as plain data, and the conversions between that data and components.
import { addComponent, addEntity, hasComponent, removeComponent } from "bitecs";
import type { Capsule } from "../math/capsule.ts";
import { emptyRect, type Rect, SIDES, square } from "../math/rect.ts";
import { colorText, colorValue } from "./color.ts";
import { componentsOf, type DataOf, FIELDS, type Holder, type Kind } from "./kinds.ts";
import { massOf } from "./measures.ts";
import type { World } from "./world.ts";

/** Component names, each with the values of its fields. Null removes a component that the entity has by default. */
export type ComponentValues = Record<string, Record<string, number> | null>;

/** What any entity may have in a table file, beside the fields of its kind. */
export interface Listed {
  /** The entity's serial number, not its bitecs id. */
  id?: number;
  components?: ComponentValues;
}

export interface Ball extends DataOf<"ball">, Listed {}
export interface Wall extends DataOf<"wall">, Listed {}
/** A rail without a second end is a round peg. */
export interface Rail extends DataOf<"rail">, Listed {}
export interface Pocket extends DataOf<"pocket">, Listed {}
type AnyZone = Omit<DataOf<"zone">, keyof Rect | keyof Circle> & Listed;
export type Zone = (AnyZone & Rect) | (AnyZone & Circle);

export interface Circle {
  x: number;
  y: number;
  r: number;
}

export interface Bodies {
  wall: Wall;
  rail: Rail;
  pocket: Pocket;
  zone: Zone;
  ball: Ball;
}

type Parts = Record<string | number, number>;

/** Returns a function that reads an entity as plain data. It caches the arrays, so add no entity while using it. */
export function readerOf<H extends Holder>(world: World, holder: H): (entity: number) => DataOf<H> {
  const columns = FIELDS[holder].map((field) => ({
    field,
    values: world.registry.stores[field.component][field.name],
  }));
  const isSet = (key: string, entity: number): boolean =>
    columns.some(({ field, values }) => field.key === key && values[entity] !== field.default);
  return (entity) => {
    const data: Record<string, unknown> = {};
    for (const { field, values } of columns) {
      const { key, part, range, inFiles, isColor, sizeFrom, isShape } = field;
      if (isShape && !shapeOfZone(world, entity).includes(field.component)) continue;
      // Adding 0 turns -0 into 0, as JSON would.
      const value = key === "mass" ? massOf(world, entity) : values[entity] + 0;
      if (part !== undefined) {
        if (isSet(key, entity))
          data[key] = Object.assign(data[key] ?? (part === 0 ? [] : {}), { [part]: Math.min(value, range[1]) });
      } else if (inFiles || sizeFrom || isShape || value !== field.default)
        data[key] = isColor ? colorText(value) : value;
    }
    if (holder !== "rail" || data.x2 !== data.x || data.y2 !== data.y) return data as DataOf<H>;
    const { x2: _x, y2: _y, ...peg } = data;
    return peg as DataOf<H>;
  };
}

const [ROUND, SQUARE] = [["Position", "ZoneCircle"], ["ZoneRect"]];

export const isRoundZone = (world: World, zone: number): boolean =>
  hasComponent(world, zone, world.components.ZoneCircle);
const shapeOfZone = (world: World, zone: number): string[] => (isRoundZone(world, zone) ? ROUND : SQUARE);

export const readBody = <K extends Kind>(world: World, kind: K, entity: number): Bodies[K] =>
  readerOf(world, kind)(entity) as Bodies[K];

/** Writes the fields that `data` gives, keyed as in a table file. Null resets a field to its default. */
export function writeFields(world: World, holder: Holder, entity: number, data: object): void {
  const { Mass, Radius, WallRect, PlacedRect, Velocity } = world.components;
  for (const field of FIELDS[holder]) {
    const given = (data as Record<string, unknown>)[field.key];
    const value = given && field.part !== undefined ? (given as Parts)[field.part] : given;
    if (value === undefined) continue;
    world.registry.stores[field.component][field.name][entity] =
      value === null ? field.default : field.isColor ? colorValue(value as string) : (value as number);
  }
  // A snapshot writes out even the default mass, r². Store that as 0 again, so that it keeps following the radius.
  if (holder === "ball" && "mass" in data && data.mass === Radius.value[entity] * Radius.value[entity]) {
    Mass.value[entity] = 0;
  }
  if (holder === "wall") for (const side of SIDES) PlacedRect[side][entity] = WallRect[side][entity];
  else if (holder === "rail") placeRail(world, entity, railCapsule(world, entity));
  else return;
  if (Velocity.x[entity] || Velocity.y[entity]) addComponent(world, entity, Velocity);
  else if ("vx" in data || "vy" in data) removeComponent(world, entity, Velocity);
}

function spawnedWith(kind: Kind, data: object): readonly string[] {
  const all = componentsOf(kind);
  if (kind === "zone") return all.filter((name) => !("r" in data ? SQUARE : ROUND).includes(name));
  // An obstacle has a Velocity only while it moves.
  const placed = kind === "wall" ? "PlacedRect" : kind === "rail" && "PlacedRail";
  return placed ? all.map((name) => (name === "Velocity" ? placed : name)) : all;
}

export function spawn<K extends Kind>(world: World, kind: K, data: Bodies[K]): number {
  const entity = addEntity(world, ...spawnedWith(kind, data).map((name) => world.registry.stores[name]));
  writeFields(world, kind, entity, kind === "rail" ? { ...data, ...capsuleOf(data as Rail) } : data);
  return entity;
}

/** Hot loops pass `out` to avoid allocating. */
export function wallRect({ components: { WallRect } }: World, wall: number, out: Rect = emptyRect()): Rect {
  out.left = WallRect.left[wall];
  out.top = WallRect.top[wall];
  out.right = WallRect.right[wall];
  out.bottom = WallRect.bottom[wall];
  return out;
}

export const capsuleOf = ({ x, y, x2 = x, y2 = y, r }: Circle & Partial<Capsule>): Capsule => ({ x, y, x2, y2, r });

export function railCapsule({ components: { Position, Rail } }: World, rail: number): Capsule {
  return { x: Position.x[rail], y: Position.y[rail], x2: Rail.x2[rail], y2: Rail.y2[rail], r: Rail.radius[rail] };
}

/** Moves a rail to `ends`. It updates PlacedRail too, so that the move shoves no ball. */
export function placeRail({ components: { Position, Rail, PlacedRail } }: World, rail: number, ends: Capsule): void {
  Position.x[rail] = PlacedRail.x[rail] = ends.x;
  Position.y[rail] = PlacedRail.y[rail] = ends.y;
  Rail.x2[rail] = PlacedRail.x2[rail] = ends.x2;
  Rail.y2[rail] = PlacedRail.y2[rail] = ends.y2;
}

export const ballBox = ({ components: { Position, Radius } }: World, ball: number, out?: Rect): Rect =>
  square(Position.x[ball], Position.y[ball], Radius.value[ball], out);

/** The ball's bounding box at the start of the last tick. */
export const startBox = ({ components: { Radius }, tick }: World, ball: number): Rect =>
  square(tick.startX[ball], tick.startY[ball], Radius.value[ball]);

export function zoneBox(world: World, zone: number): Rect {
  const { Position, ZoneCircle, ZoneRect } = world.components;
  if (isRoundZone(world, zone)) return square(Position.x[zone], Position.y[zone], ZoneCircle.radius[zone]);
  return {
    left: ZoneRect.left[zone],
    top: ZoneRect.top[zone],
    right: ZoneRect.right[zone],
    bottom: ZoneRect.bottom[zone],
  };
}

export const pocketBox = ({ components: { Position, Pocket } }: World, pocket: number): Rect =>
  square(Position.x[pocket], Position.y[pocket], Pocket.radius[pocket]);

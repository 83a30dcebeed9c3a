// Balls, walls and pockets as plain data, and the way from that to components and back.
import { addComponents, addEntity } from "bitecs";
import type { Body } from "../math/impact.ts";
import { emptyRect, length, type Rect, square } from "../math/rect.ts";
import { NO_COLOR } from "./components.ts";
import { MAX_VELOCITY } from "./settings.ts";
import { ballsOf, type World } from "./world.ts";

export interface Ball extends Body {
  mass?: number;
  color?: string;
}

export interface Wall extends Rect {
  factor: number;
  color?: string;
}

export interface Pocket extends Pick<Body, "x" | "y" | "r"> {
  speed?: [number, number];
  color?: string;
}

export const MAX_BALLS = 250_000;
export const MAX_WALLS = 10_000;
export const MAX_POCKETS = 100;

function spawn(world: World, ...components: object[]): number {
  const entity = addEntity(world);
  addComponents(world, entity, components);
  return entity;
}

export function spawnBall(world: World, ball: Ball): number {
  const { Position, Velocity, Radius, Mass, Color } = world.components;
  const entity = spawn(world, Position, Velocity, Radius, Mass, Color);
  writeBall(world, entity, ball);
  return entity;
}

export function spawnWall(world: World, wall: Wall): number {
  const { WallRect, SpeedFactor, Color } = world.components;
  const entity = spawn(world, WallRect, SpeedFactor, Color);
  writeWall(world, entity, wall);
  return entity;
}

export function spawnPocket(world: World, pocket: Pocket): number {
  const { Position, Pocket, Color } = world.components;
  const entity = spawn(world, Position, Pocket, Color);
  writePocket(world, entity, pocket);
  return entity;
}

export function writeBall({ components }: World, entity: number, ball: Ball): void {
  const { Position, Velocity, Radius, Mass, Color } = components;
  Position.x[entity] = ball.x;
  Position.y[entity] = ball.y;
  Velocity.x[entity] = ball.vx;
  Velocity.y[entity] = ball.vy;
  Radius.value[entity] = ball.r;
  Mass.value[entity] = ball.mass ?? 0;
  Color.value[entity] = colorValue(ball.color);
}

export function writeWall({ components }: World, entity: number, wall: Wall): void {
  const { WallRect, SpeedFactor, Color } = components;
  WallRect.left[entity] = wall.left;
  WallRect.top[entity] = wall.top;
  WallRect.right[entity] = wall.right;
  WallRect.bottom[entity] = wall.bottom;
  SpeedFactor.value[entity] = wall.factor;
  Color.value[entity] = colorValue(wall.color);
}

export function writePocket({ components }: World, entity: number, pocket: Pocket): void {
  const { Position, Pocket, Color } = components;
  Position.x[entity] = pocket.x;
  Position.y[entity] = pocket.y;
  Pocket.radius[entity] = pocket.r;
  [Pocket.minSpeed[entity], Pocket.maxSpeed[entity]] = pocket.speed ?? [0, Infinity];
  Color.value[entity] = colorValue(pocket.color);
}

export function readBall(world: World, entity: number): Ball {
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
}

export const readWall = (world: World, entity: number): Wall =>
  withColor(world, entity, { ...wallRect(world, entity), factor: world.components.SpeedFactor.value[entity] });

export function readPocket(world: World, entity: number): Pocket {
  const { Position, Pocket } = world.components;
  const pocket: Pocket = { x: Position.x[entity], y: Position.y[entity], r: Pocket.radius[entity] };
  if (Pocket.maxSpeed[entity] < Infinity) pocket.speed = [Pocket.minSpeed[entity], Pocket.maxSpeed[entity]];
  return withColor(world, entity, pocket);
}

export function wallRect({ components: { WallRect } }: World, wall: number, out: Rect = emptyRect()): Rect {
  out.left = WallRect.left[wall];
  out.top = WallRect.top[wall];
  out.right = WallRect.right[wall];
  out.bottom = WallRect.bottom[wall];
  return out;
}

export const ballBox = ({ components: { Position, Radius } }: World, ball: number, out?: Rect): Rect =>
  square(Position.x[ball], Position.y[ball], Radius.value[ball], out);

export const massOf = ({ components: { Mass, Radius } }: World, ball: number): number =>
  Mass.value[ball] || Radius.value[ball] * Radius.value[ball];

export const speedOf = ({ components: { Velocity } }: World, ball: number): number =>
  length(Velocity.x[ball], Velocity.y[ball]);

export const kineticEnergy = (mass: number, vx: number, vy: number): number => (mass * (vx * vx + vy * vy)) / 2;

export function totalEnergy(world: World): number {
  const { x, y } = world.components.Velocity;
  return ballsOf(world).reduce((sum, ball) => sum + kineticEnergy(massOf(world, ball), x[ball], y[ball]), 0);
}

export const limitVelocity = (v: number): number => (Math.abs(v) > MAX_VELOCITY ? Math.sign(v) * MAX_VELOCITY : v);

export const colorValue = (color?: string): number => (color ? Number.parseInt(color.slice(1), 16) : NO_COLOR);
export const colorText = (value: number): string => `#${value.toString(16).padStart(6, "0")}`;

function withColor<T extends object>(world: World, entity: number, data: T & { color?: string }): T {
  const value = world.components.Color.value[entity];
  if (value !== NO_COLOR) data.color = colorText(value);
  return data;
}

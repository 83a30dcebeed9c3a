// What each part does when a ball hits it or passes through it.
import { addComponent, hasComponent } from "bitecs";
import { addEffect, bouncesOf, clamp, crossingsOf, hypot, random } from "../../kit/rules.ts";
import { isPressed } from "./flippers.ts";
import { award, pay } from "./missions.ts";
import { ballsOf, light, type Machine, type Part, partsOf, placeOf } from "./state.ts";

export const MAX_MULTIPLIER = 5;
const SAUCER_TICKS = 70;
const ORBIT_TICKS = 170;
const TARGET_TICKS = 60;

/** The rebound speed that sets off a slingshot. A ball that only leans on one is slower. */
const SLING_TRIGGER = 0.5;

const is = (world: Machine, entity: number, part: Part): boolean => hasComponent(world, entity, world.components[part]);

export function hitRails(world: Machine): void {
  const { Pinball, Velocity, Bumper, Slingshot, Light, Layers } = world.components;
  for (const { ball, other, x, y, nx, ny } of bouncesOf(world)) {
    const away = Velocity.x[ball] * nx + Velocity.y[ball] * ny;
    const kick = (speed: number): void => {
      // The kick varies a little, so that a ball cannot go round in one loop for ever.
      const more = Pinball.isTilted[world.table] ? 0 : Math.max(speed * (0.92 + 0.16 * random(world)) - away, 0);
      Velocity.x[ball] += more * nx;
      Velocity.y[ball] += more * ny;
      addEffect(world, { x, y, sparks: more > 0 ? 6 : 0, color: "#9ff3ff" });
    };
    if (is(world, other, "Bumper")) {
      kick(Bumper.kick[other]);
      award(world, other, "Bumper", 100);
    } else if (is(world, other, "Slingshot") && away > SLING_TRIGGER) {
      kick(Slingshot.kick[other]);
      award(world, other, "Slingshot", 10);
    } else if (is(world, other, "Target") && !Light.isOn[other]) {
      light(world, other, true);
      [Light.hitAt[other], Layers.value[other]] = [world.stats.ticks, 0];
      award(world, other, "Target", 500);
      if (partsOf(world, "Target").every((target) => Light.isOn[target])) pay(world, other, 2000, "bank");
    } else if (away > 1) addEffect(world, { sound: "knock", volume: clamp(away / 6, 0, 1) });
  }
}

export function raiseTargets(world: Machine): void {
  const { Light, Layers, Position, Radius } = world.components;
  const targets = partsOf(world, "Target");
  if (!targets.every((target) => Light.isOn[target] && world.stats.ticks - Light.hitAt[target] > TARGET_TICKS)) return;
  const isCovered = (target: number): boolean => {
    const { x, y } = placeOf(world, target);
    return ballsOf(world).some((ball) => hypot(Position.x[ball] - x, Position.y[ball] - y) < 4 * Radius.value[ball]);
  };
  if (!targets.some(isCovered)) for (const target of targets) [Light.isOn[target], Layers.value[target]] = [0, 1];
}

/** Turns a gate's collisions off, by clearing its layers, while a ball nears its open side or is passing through. */
export function openGates(world: Machine): void {
  const { Position, Velocity, Radius, Rail, Layers } = world.components;
  for (const gate of partsOf(world, "Gate")) {
    const [dx, dy] = [Rail.x2[gate] - Position.x[gate], Rail.y2[gate] - Position.y[gate]];
    const [size, middle] = [hypot(dx, dy), placeOf(world, gate)];
    const isPassing = (ball: number): boolean => {
      const [x, y, r] = [
        Position.x[ball] - middle.x,
        Position.y[ball] - middle.y,
        Radius.value[ball] + Rail.radius[gate],
      ];
      const reach = r + hypot(Velocity.x[ball], Velocity.y[ball]) + 1;
      const [along, toTheLeft] = [(x * dx + y * dy) / size, (x * dy - y * dx) / size];
      return Math.abs(along) < size / 2 + reach && toTheLeft > -reach && toTheLeft < 0.95 * r;
    };
    Layers.value[gate] = ballsOf(world).some(isPassing) ? 0 : 1;
  }
}

export function passZones(world: Machine): void {
  const { Ramp, Layers, Trip, Whirl, Velocity } = world.components;
  for (const { kind, ball, other: zone } of crossingsOf(world)) {
    if (kind !== "enter") continue;
    addComponent(world, ball, Trip);
    if (is(world, zone, "Lane")) rollOver(world, zone);
    if (is(world, zone, "Spinner")) {
      addComponent(world, zone, Whirl);
      Whirl.speed[zone] = hypot(Velocity.x[ball], Velocity.y[ball]) / 50;
    }
    if (is(world, zone, "Ramp")) {
      Layers.value[ball] = clamp(Math.round(Ramp.layers[zone]), 1, 0xffffffff);
      // In multiball the ramp pays a jackpot.
      if (Ramp.scores[zone]) award(world, zone, "Ramp", ballsOf(world).length > 1 ? 10_000 : 2500);
    }
    if (is(world, zone, "Orbit")) {
      const isRound =
        Trip.orbit[ball] && Trip.orbit[ball] !== zone && world.stats.ticks - Trip.since[ball] < ORBIT_TICKS;
      [Trip.orbit[ball], Trip.since[ball]] = [isRound ? 0 : zone, world.stats.ticks];
      if (isRound) award(world, zone, "Orbit", 2500);
      else pay(world, zone, 100, "knock");
    }
    if (is(world, zone, "Saucer") && !ballsOf(world).some((each) => Trip.saucer[each] === zone)) {
      [Trip.saucer[ball], Trip.orbit[ball], Trip.since[ball]] = [zone, 0, world.stats.ticks];
      award(world, zone, "Saucer", 1500);
    }
  }
}

/** Lighting every lane raises the multiplier. */
function rollOver(world: Machine, lane: number): void {
  const { Pinball, Light } = world.components;
  const { table } = world;
  if (Pinball.isTilted[table]) return;
  light(world, lane, true);
  award(world, lane, "Lane", 200);
  const lanes = partsOf(world, "Lane");
  if (!lanes.every((each) => Light.isOn[each])) return;
  for (const each of lanes) light(world, each, false);
  Pinball.multiplier[table] = Math.min(Pinball.multiplier[table] + 1, MAX_MULTIPLIER);
  addEffect(world, {
    ...placeOf(world, lane),
    sound: "bank",
    text: `Points ×${Pinball.multiplier[table]}`,
    sparks: 30,
  });
}

/** A flipper button shifts the lane lights left or right, so that the player can put an unlit lane under the ball. */
export function shiftLanes(world: Machine): void {
  const by = +isPressed(world, "left") - +isPressed(world, "right");
  if (by === 0) return;
  const lanes = partsOf(world, "Lane");
  const lit = lanes.map((lane) => world.components.Light.isOn[lane]);
  for (const [i, lane] of lanes.entries()) light(world, lane, !!lit.at((i + by) % lanes.length));
}

export function holdInSaucers(world: Machine): void {
  const { Trip, Saucer, Position, Velocity } = world.components;
  for (const ball of ballsOf(world).filter((each) => Trip.saucer[each])) {
    const saucer = Trip.saucer[ball];
    const isOut = world.stats.ticks - Trip.since[ball] >= SAUCER_TICKS;
    ({ x: Position.x[ball], y: Position.y[ball] } = placeOf(world, saucer));
    [Velocity.x[ball], Velocity.y[ball]] = isOut ? [Saucer.vx[saucer], Saucer.vy[saucer]] : [0, 0];
    if (!isOut) continue;
    Trip.saucer[ball] = 0;
    addEffect(world, { sound: "launch", pitch: 1.4 });
  }
}

/** A spinner pays for each half turn. */
export function whirlSpinners(world: Machine): void {
  const { angle, speed } = world.components.Whirl;
  for (const spinner of partsOf(world, "Whirl").filter((each) => speed[each] > 0)) {
    const halves = Math.floor(2 * angle[spinner]);
    angle[spinner] += speed[spinner];
    speed[spinner] = Math.max(0.975 * speed[spinner] - 0.0005, 0);
    if (Math.floor(2 * angle[spinner]) > halves) award(world, spinner, "Spinner", 25);
  }
}

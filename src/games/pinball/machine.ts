// Draws what stands on the playfield: rails, parts and balls.
import { hasComponent } from "bitecs";
import type { Painter } from "../../kit/looks.ts";
import { hypot, queryInOrder } from "../../kit/rules.ts";
import { FULL_PULL } from "./balls.ts";
import { ballsOf, type Machine, type Part, partsOf } from "./state.ts";

const PLANETS = ["mars", "earth", "jupiter"];
const [SHADOW, WHITE, STEEL] = ["#05021a", "#ffffff", "#9b8cff"];

const FLASH_TICKS = 14;

/** The brightness of a part's flash, which fades from 1 at a hit to 0. */
export const flashOf = ({ components, stats }: Machine, part: number): number =>
  Math.max(1 - (stats.ticks - components.Light.hitAt[part]) / FLASH_TICKS, 0);

/** A ramp's rails, and any ball on the ramp, are on the second collision layer. */
const isOnRamp = (world: Machine, entity: number): boolean => !!(world.components.Layers.value[entity] & 2);

export function drawRails(paint: Painter, world: Machine, isRaised: boolean): void {
  const { Rail, Color } = world.components;
  const is = (rail: number, part: Part): boolean => hasComponent(world, rail, world.components[part]);
  const rails = queryInOrder(world, [Rail]).filter((rail) => isOnRamp(world, rail) === isRaised);
  const drop = isRaised ? 7 : 3;
  for (const rail of rails.filter((each) => !is(each, "Target") && !is(each, "Plunger"))) {
    const { x, y, x2, y2, r } = paint.railAt(rail);
    paint.capsule({ x: x + drop / 2, y: y + drop, x2: x2 + drop / 2, y2: y2 + drop, r }, SHADOW);
    if (isRaised) paint.line({ x, y }, { x: x2, y: y2 }, "#ffb347", 26 * paint.viewport.scale, 0.13);
  }
  for (const rail of rails) {
    const capsule = paint.railAt(rail);
    const { x, y, x2, y2, r } = capsule;
    const [middle, size, flash] = [{ x: (x + x2) / 2, y: (y + y2) / 2 }, hypot(x2 - x, y2 - y), flashOf(world, rail)];
    if (flash > 0) paint.glow(middle.x, middle.y, size / 2 + r + 30, "#9ff3ff", flash);
    if (is(rail, "Flipper")) paint.image("flipper", middle, size + 2 * r, 2 * r, { angle: Math.atan2(y2 - y, x2 - x) });
    else if (is(rail, "Bumper") && size === 0) {
      const width = 2 * r * (1 + (paint.isCalm ? 0 : 0.2 * flash));
      paint.image(PLANETS[partsOf(world, "Bumper").indexOf(rail) % PLANETS.length], middle, width, width);
    } else if (is(rail, "Target")) drawTarget(paint, world, rail);
    else if (is(rail, "Plunger")) drawPlunger(paint, world, middle.x, middle.y);
    else if (is(rail, "Slingshot") || is(rail, "Bumper"))
      paint.capsule({ ...capsule, r: r + 2 * flash }, flash > 0 ? "#9ff3ff" : WHITE);
    else if (size === 0) paint.sphere(x, y, r, Color.value[rail] < 0 ? STEEL : Color.value[rail]);
    else paint.capsule(capsule, Color.value[rail] < 0 ? STEEL : Color.value[rail]);
  }
  for (const rail of rails.filter((each) => Color.value[each] >= 0)) {
    const { x, y, x2, y2 } = paint.railAt(rail);
    paint.line({ x, y }, { x: x2, y: y2 }, WHITE, 1, 0.6);
  }
}

function drawTarget(paint: Painter, world: Machine, target: number): void {
  const capsule = paint.railAt(target);
  const isDown = world.components.Light.isOn[target];
  if (!isDown) paint.glow((capsule.x + capsule.x2) / 2, (capsule.y + capsule.y2) / 2, 24, "#52e08a", 0.7);
  paint.capsule(capsule, isDown ? SHADOW : WHITE);
  if (!isDown) paint.capsule({ ...capsule, r: 0.7 * capsule.r }, "#2fd67b");
}

/** Draws the plunger's spring, which shortens as it is pulled, and a bar above it that shows the power. */
function drawPlunger(paint: Painter, world: Machine, x: number, y: number): void {
  const power = world.components.Pinball.pull[world.table] / FULL_PULL;
  const top = y + 16 * power;
  const coil = (i: number): { x: number; y: number } => ({
    x: x + (i % 2 ? 7 : -7),
    y: top + ((y + 28 - top) * i) / 7,
  });
  for (let i = 0; i < 7; i++) paint.line(coil(i), coil(i + 1), "#c4d2f0", 1.5);
  paint.capsule({ x: x - 7, y: top, x2: x + 7, y2: top, r: 3 }, "#ff5fb0");
  if (power > 0) paint.fill({ left: x - 7, right: x + 7, top: y - 30 - 200 * power, bottom: y - 30 }, "#ffd166", 0.8);
}

export function drawBalls(paint: Painter, world: Machine, isRaised: boolean): void {
  const { Velocity } = world.components;
  for (const ball of ballsOf(world).filter((each) => isOnRamp(world, each) === isRaised)) {
    const { x, y, r } = paint.ballAt(ball);
    // A comet's tail, which also makes a fast ball easier to follow.
    for (let i = 1; i <= 6 && !paint.isCalm; i++) {
      paint.glow(
        x - 0.4 * i * Velocity.x[ball],
        y - 0.4 * i * Velocity.y[ball],
        r * (2 - 0.16 * i),
        "#7fe0ff",
        0.5 - 0.07 * i,
      );
    }
    paint.disc(x + 2, y + (isRaised ? 7 : 3), r, SHADOW, 0.5);
    const width = r * (isRaised ? 2.3 : 2);
    paint.image("ball", { x, y }, width, width);
  }
}

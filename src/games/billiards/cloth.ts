// Friction with the cloth. The engine's Spin is about the vertical axis (sidespin), so Roll adds top and backspin.
import { addComponent } from "bitecs";
import { bouncesOf, cos, hypot, sin } from "../../kit/rules.ts";
import { ballsOf, has, type Pool } from "./state.ts";

/** Friction changes a solid sphere's Roll 5/2 times as fast as its velocity, so a slide ends at 5/7 of the speed. */
const SPIN_UP = 5 / 2;

export function rubOnCloth(world: Pool): void {
  if (!has(world, "Cloth")) return;
  const { Cloth, Velocity, Roll, Spin } = world.components;
  const [sliding, rolling, spinning] = [Cloth.sliding, Cloth.rolling, Cloth.spinning].map((each) =>
    Math.max(each[world.table], 0),
  );
  // A cushion touches a ball above its centre, which cancels the part of the roll that points into the cushion.
  for (const { kind, ball, nx, ny } of bouncesOf(world)) {
    const into = kind === "ball" ? 0 : Math.min(Roll.x[ball] * nx + Roll.y[ball] * ny, 0);
    Roll.x[ball] -= into * nx;
    Roll.y[ball] -= into * ny;
  }
  for (const ball of ballsOf(world)) {
    const [slipX, slipY] = [Velocity.x[ball] - Roll.x[ball], Velocity.y[ball] - Roll.y[ball]];
    const [slip, speed] = [hypot(slipX, slipY), hypot(Velocity.x[ball], Velocity.y[ball])];
    Spin.value[ball] -= Math.sign(Spin.value[ball]) * Math.min(spinning, Math.abs(Spin.value[ball]));
    if (slip === 0 && speed === 0) continue;
    addComponent(world, ball, Roll);
    const isSliding = slip > (1 + SPIN_UP) * sliding;
    const share = isSliding ? sliding / slip : 1 / (1 + SPIN_UP);
    const kept = slip > 0 ? 1 : Math.max(1 - rolling / speed, 0);
    Velocity.x[ball] = (Velocity.x[ball] - share * slipX) * kept;
    Velocity.y[ball] = (Velocity.y[ball] - share * slipY) * kept;
    Roll.x[ball] = isSliding ? Roll.x[ball] + SPIN_UP * share * slipX : Velocity.x[ball];
    Roll.y[ball] = isSliding ? Roll.y[ball] + SPIN_UP * share * slipY : Velocity.y[ball];
    turnPole(world, ball);
  }
}

/** Rotates the ball's markings to show its spin. This has no effect on play. */
function turnPole(world: Pool, ball: number): void {
  const { Pole, Roll, Radius, Spin } = world.components;
  const speed = hypot(Roll.x[ball], Roll.y[ball]);
  const [wayX, wayY] = speed > 0 ? [Roll.x[ball] / speed, Roll.y[ball] / speed] : [1, 0];
  const turned = (a: number, b: number, angle: number): [number, number] => [
    a * cos(angle) - b * sin(angle),
    a * sin(angle) + b * cos(angle),
  ];
  addComponent(world, ball, Pole);
  const [x, y] = turned(Pole.x[ball], Pole.y[ball], Spin.value[ball]);
  const [z, along] = turned(Pole.z[ball], x * wayX + y * wayY, speed / Radius.value[ball]);
  const across = y * wayX - x * wayY;
  [Pole.x[ball], Pole.y[ball], Pole.z[ball]] = [along * wayX - across * wayY, along * wayY + across * wayX, z];
}

// The player's controls: the flippers and the nudge.
import { addComponent } from "bitecs";
import { addEffect, atan2, clamp, hypot, queryInOrder, random } from "../../kit/rules.ts";
import { ballsOf, type Machine } from "./state.ts";

/** The fraction of its stroke that a flipper covers in each tick. It accelerates, to carry the ball, not bat it. */
const STROKE = [0.22, 0.35, 0.43];

/** A flipper's speed in radians per tick: while it rises the rest of the way after its stroke, and while it falls. */
const COASTING = 0.13;
const FALLING = 0.16;

/** A ball at the tip shortens the stroke by the fraction LOAD. One within FREE_SHARE of the length costs nothing. */
const LOAD = 0.44;
const FREE_SHARE = 0.3;

/** The third nudge within about three seconds tilts the table. */
const TILT = 2.2;
const SETTLING = 1 / 240;

export const flippersOf = (world: Machine): number[] =>
  queryInOrder(world, [world.components.Flipper, world.components.Rail]);

/** A left flipper has its hinge on the left. */
const isLeft = ({ components: { Position, Rail } }: Machine, flipper: number): boolean =>
  Position.x[flipper] < Rail.x2[flipper];

const directionOf = ({ components: { Position, Rail } }: Machine, rail: number): number =>
  atan2(Rail.y2[rail] - Position.y[rail], Rail.x2[rail] - Position.x[rail]);

export const isPressed = ({ input, components, table }: Machine, button: "left" | "right" | "nudge"): boolean =>
  !!input[button] && !components.Buttons[button][table];

export function noteButtons(world: Machine): void {
  const { Buttons } = world.components;
  addComponent(world, world.table, Buttons);
  for (const button of ["left", "right", "nudge"] as const) Buttons[button][world.table] = +!!world.input[button];
}

export function swingFlippers(world: Machine): void {
  const { Pinball, Flipper, Swing, Spin } = world.components;
  const isLive = !Pinball.isTilted[world.table];
  for (const flipper of flippersOf(world)) {
    addComponent(world, flipper, Swing);
    Swing.side[flipper] ||= isLeft(world, flipper) ? -1 : 1;
    const button = Swing.side[flipper] < 0 ? "left" : "right";
    const isUp = isLive && world.input[button];
    const room = isUp ? Flipper.swing[flipper] - Swing.lift[flipper] : Swing.lift[flipper];
    Swing.ticks[flipper] = isUp ? Swing.ticks[flipper] + 1 : 0;
    if (Swing.ticks[flipper] === 1) Swing.stroke[flipper] = Flipper.swing[flipper] * (1 - loadOn(world, flipper));
    const rising = STROKE[Swing.ticks[flipper] - 1] * Swing.stroke[flipper] || COASTING;
    const speed = room < 1e-9 ? 0 : isUp ? Math.min(rising, room) : -Math.min(FALLING, room);
    Swing.direction[flipper] = directionOf(world, flipper);
    Spin.value[flipper] = Swing.side[flipper] * speed;
    if (Swing.ticks[flipper] === 1) addEffect(world, { sound: "flipper" });
  }
}

/**
 * The fraction by which a ball shortens the stroke: more, the nearer it is to the tip. The ball then leaves the flipper
 * at a lower angle, so early shots go straight up, and late ones across the table.
 */
function loadOn(world: Machine, flipper: number): number {
  const { Position, Velocity, Radius, Rail } = world.components;
  const [dx, dy] = [Rail.x2[flipper] - Position.x[flipper], Rail.y2[flipper] - Position.y[flipper]];
  const size = hypot(dx, dy);
  const shares = ballsOf(world).map((ball) => {
    const [x, y] = [
      Position.x[ball] + Velocity.x[ball] - Position.x[flipper],
      Position.y[ball] + Velocity.y[ball] - Position.y[flipper],
    ];
    const [along, away] = [(x * dx + y * dy) / size, Math.abs(x * dy - y * dx) / size];
    return away < 3 * Radius.value[ball] && along < size + Radius.value[ball] ? along / size : 0;
  });
  return LOAD * clamp((Math.max(0, ...shares) - FREE_SHARE) / (1 - FREE_SHARE), 0, 1);
}

/** Records how far each flipper really turned. The engine holds a rail back if it would squeeze a ball. */
export function measureFlippers(world: Machine): void {
  const { Swing, Spin } = world.components;
  for (const flipper of flippersOf(world).filter((each) => Spin.value[each] !== 0)) {
    const turn = directionOf(world, flipper) - Swing.direction[flipper];
    Swing.lift[flipper] += Swing.side[flipper] * (turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI)));
    Spin.value[flipper] = 0;
  }
}

export function nudge(world: Machine): void {
  const { Pinball, Velocity } = world.components;
  const { table } = world;
  Pinball.shaking[table] = Math.max(Pinball.shaking[table] - SETTLING, 0);
  if (!isPressed(world, "nudge") || Pinball.isTilted[table]) return;
  const sideways = 2.4 * (random(world) - 0.5);
  for (const ball of ballsOf(world)) {
    Velocity.x[ball] += sideways;
    Velocity.y[ball] -= 2;
  }
  Pinball.isTilted[table] = +(++Pinball.shaking[table] > TILT);
  addEffect(world, { sound: Pinball.isTilted[table] ? "tilt" : "nudge", shake: 7 });
}

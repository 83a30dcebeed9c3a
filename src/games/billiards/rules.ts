// Billiards: the cue ball is struck whenever the table is at rest, and comes back if it is sunk.
import { addComponent } from "bitecs";
import { addEffect, bouncesOf, clamp, crossingsOf, hypot, type Plugin } from "../../kit/rules.ts";
import { rubOnCloth } from "./cloth.ts";
import { components } from "./components.ts";
import { playComputer } from "./computer.ts";
import { respot, strike, strikeAsAimed, takeAim } from "./cue.ts";
import { choosePlayers, holdBall, isPersonsTurn, judgeStroke, watchStroke } from "./eightBall.ts";
import { aimOf, ballsOf, type Controls, cueBallOf, has, isAtRest, type Pool, placeOf } from "./state.ts";

/** Skips tables that have an outcome. Another game's rules run there, and returning the cue ball would spoil them. */
const inBilliards =
  (system: (world: Pool) => void) =>
  (world: Pool): void => {
    if (has(world, "Cue") && !world.stats.outcome) system(world);
  };

export const rules: Plugin<typeof components, Controls> = {
  name: "billiards",
  components,
  unsaved: ["Cue"],
  before: [playShot, choosePlayers, playComputer].map(inBilliards),
  after: [rubOnCloth, ...[playSounds, watchStroke, endShot].map(inBilliards)],
};

function playShot(world: Pool): void {
  const { Cue, Aim, EightBall } = world.components;
  const { shot, shoot, aim, turn, harder } = world.input;
  if (!isPersonsTurn(world) || !isAtRest(world)) return;
  endShot(world);
  const ball = cueBallOf(world) as number;
  if (aim || turn || harder) addComponent(world, world.table, Aim);
  if (shot?.number === Cue.shots[world.table] + 1) strike(world, ball, shot);
  else if (EightBall.isInHand[world.table]) holdBall(world, ball);
  else {
    takeAim(world);
    if (shoot) strikeAsAimed(world, ball, aimOf(world));
  }
}

function playSounds(world: Pool): void {
  const { Velocity, Radius } = world.components;
  for (const { kind, ball, other } of bouncesOf(world)) {
    const speed = hypot(Velocity.x[ball] - Velocity.x[other], Velocity.y[ball] - Velocity.y[other]);
    addEffect(world, {
      sound: kind === "ball" ? "click" : "cushion",
      volume: clamp(speed / Radius.value[ball], 0.08, 1),
    });
  }
  for (const { kind, other } of crossingsOf(world)) {
    if (kind === "sink") addEffect(world, { ...placeOf(world, other), sound: "pocket", sparks: 14, color: "#ffe9a1" });
  }
}

/** Once all is at rest, stops every ball, and brings a sunk cue ball back to its spot. */
function endShot(world: Pool): void {
  if (!isAtRest(world)) return;
  const { Velocity, Spin, Cue } = world.components;
  for (const ball of ballsOf(world)) Velocity.x[ball] = Velocity.y[ball] = Spin.value[ball] = 0;
  if (cueBallOf(world) === undefined) respot(world, { x: Cue.x[world.table], y: Cue.y[world.table] });
  if (has(world, "Stroke")) judgeStroke(world);
}

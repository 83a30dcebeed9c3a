// One tick of the simulation. The main systems are ball-ball collision, ball-wall collision, movement and rendering.
// The first three run here. Rendering, in render/renderTable.ts, runs once a frame, after the ticks that were due.
import { runExactRules } from "./exact/schedule.ts";
import { applyDrag } from "./systems/applyDrag.ts";
import { applyGravity } from "./systems/applyGravity.ts";
import { beginTick, clearLastTick } from "./systems/beginTick.ts";
import { brakeWalls } from "./systems/brakeWalls.ts";
import { collideBalls } from "./systems/collideBalls.ts";
import { collideWalls } from "./systems/collideWalls.ts";
import { crossZones } from "./systems/crossZones.ts";
import { fillGrid } from "./systems/fillGrid.ts";
import { moveBalls } from "./systems/moveBalls.ts";
import { moveWalls } from "./systems/moveWalls.ts";
import { repayEnergy } from "./systems/repayEnergy.ts";
import { shoveAtEndOfTick, shoveBalls } from "./systems/shoveBalls.ts";
import { sinkBalls } from "./systems/sinkBalls.ts";
import { turnBalls } from "./systems/turnBalls.ts";
import { callSystem, type Input, type Runner, type System, type World } from "./world.ts";

/** A tick under the lab's rules. The exact rules have their own systems, in the same order: exact/schedule.ts. */
const LAB_SYSTEMS: System[] = [
  shoveBalls, // A wall or rail whose coordinates were written to directly pushes the balls ahead of it.
  beginTick, // Records the starting positions, so that drawing can interpolate between ticks.
  brakeWalls, // A moving wall waits rather than squeeze a ball.
  applyGravity, // Half of the tick's gravity now, and half after the movement.
  fillGrid, // The broad phase: sorts balls and walls into cells, so that each ball checks only what is near.

  collideBalls,
  collideWalls,
  moveBalls,

  moveWalls, // Moves rails too.
  turnBalls,
  sinkBalls, // Removes the balls that have fallen into a pocket.
  crossZones, // Notes which balls have entered or left a zone.
  applyGravity,
  repayEnergy, // Under gravity, takes back the energy that was added to keep a ball from sinking into a surface.
  applyDrag,
];

/** Advances the world by one tick. A plugin's systems run around the physics, under either set of rules. */
export function step(world: World, input: Input = {}): void {
  const slices = stepInSlices(world, input);
  while (!slices.next().done);
}

/** `step` as a generator. A slow exact tick yields now and then, so that the page stays responsive. */
export function* stepInSlices(world: World, input: Input, run: Runner = callSystem): Generator<void, void> {
  world.input = input;
  clearLastTick(world);
  for (const { before = [] } of world.plugins) for (const system of before) run(system, world);
  if (world.settings.rules === "lab") for (const system of LAB_SYSTEMS) run(system, world);
  else yield* runExactRules(world, run);
  world.stats.ticks++;
  for (const { after = [] } of world.plugins) for (const system of after) run(system, world);
  if (world.plugins.some(({ after }) => after)) run(shoveAtEndOfTick, world);
}

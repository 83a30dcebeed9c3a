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
import { shoveBalls } from "./systems/shoveBalls.ts";
import { sinkBalls } from "./systems/sinkBalls.ts";
import { turnBalls } from "./systems/turnBalls.ts";
import { callSystem, type Input, type Runner, type System, type World } from "./world.ts";

/** A tick under the lab's rules. The exact rules have their own systems, in the same order: exact/schedule.ts. */
const LAB_SYSTEMS: System[] = [
  shoveBalls, // A wall or a rail that something has moved by hand pushes the balls ahead of it.
  beginTick, // Notes where everything starts, so that it can be drawn between two ticks.
  brakeWalls, // A moving wall waits rather than squeeze a ball.
  applyGravity, // Half of it now, and half after the movement.
  fillGrid, // Sorts balls and walls into cells, so that each ball need only look at what is near.

  collideBalls,
  collideWalls,
  moveBalls,

  moveWalls, // And rails.
  turnBalls,
  sinkBalls, // Pockets take their balls.
  crossZones, // Notes which balls have entered or left a zone.
  applyGravity,
  repayEnergy, // Under gravity, a ball that had to be lifted clear of a wall gives that energy back.
  applyDrag,
];

/** Advances the world by one tick. A plugin's systems run around the physics, under either set of rules. */
export function step(world: World, input: Input = {}): void {
  const slices = stepInSlices(world, input);
  while (!slices.next().done);
}

/** The same for the page. An exact tick that is slow yields now and then, so that the page can go on answering. */
export function* stepInSlices(world: World, input: Input, run: Runner = callSystem): Generator<void, void> {
  world.input = input;
  clearLastTick(world);
  for (const { before = [] } of world.plugins) for (const system of before) run(system, world);
  if (world.settings.rules === "lab") for (const system of LAB_SYSTEMS) run(system, world);
  else yield* runExactRules(world, run);
  world.stats.ticks++;
  for (const { after = [] } of world.plugins) for (const system of after) run(system, world);
  if (world.plugins.some(({ after }) => after)) run(shoveBalls, world);
}

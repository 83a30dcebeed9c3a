// A tick under exact rules. Contacts are predicted and then handled earliest first: the two collision systems and the
// movement system run contact by contact. When no contact is left, everything flies to the end of the tick.
import { releaseGrid } from "../grid/broadPhase.ts";
import { beginLoan, endLoan, pauseLoan, resumeLoan } from "../grid/loan.ts";
import { NO_LOADS } from "../rest/loads.ts";
import { bringBackSleepers, hideSleepers, leaveOutSleepers, noteSleepers, showSleepers } from "../rest/sleepers.ts";
import { settleBalls, supportBalls } from "../rest/support.ts";
import { applyDrag } from "../systems/applyDrag.ts";
import { applyGravity } from "../systems/applyGravity.ts";
import { beginTick } from "../systems/beginTick.ts";
import { brakeWalls } from "../systems/brakeWalls.ts";
import { crossZones } from "../systems/crossZones.ts";
import { easeOverlaps } from "../systems/easeOverlaps.ts";
import { moveWalls } from "../systems/moveWalls.ts";
import { repayEnergy } from "../systems/repayEnergy.ts";
import { shoveBalls } from "../systems/shoveBalls.ts";
import { turnBalls } from "../systems/turnBalls.ts";
import { isSliceOver } from "../tick.ts";
import type { Runner, World } from "../world.ts";
import { collideCluster } from "./cluster.ts";
import { collideBalls } from "./collideBalls.ts";
import { collideWalls } from "./collideWalls.ts";
import { beginStretch, nextContact, predictAll } from "./findContacts.ts";
import { endJams } from "./jams.ts";
import { moveBalls, moveToEnd, sinkBall } from "./moveBalls.ts";
import { BALL, POCKET, type Sweep, sweepFor, WALL } from "./sweep.ts";

/** Runs one tick. A slow tick yields between slices of its work, so that the page stays responsive. */
export function* runExactRules(world: World, run: Runner): Generator<void, void> {
  run(shoveBalls, world);
  run(beginTick, world);
  run(brakeWalls, world);
  leaveOutSleepers(world);
  beginLoan(world);
  run(applyGravity, world);
  const pile = world.tick.gravity > 0 ? yield* inSlices(world, supportBalls(world), run) : undefined;

  const sweep = sweepFor(world);
  while (run(beginStretch, sweep)) {
    for (const work = predictAll(sweep); !run(predictSome, work).done; ) yield* pause(world);
    while (runContacts(sweep, run)) yield* pause(world);
  }
  run(moveToEnd, sweep);
  run(endJams, sweep);

  run(moveWalls, world);
  run(turnBalls, world);
  run(applyGravity, world);
  run(repayEnergy, world);
  if (pile) yield* inSlices(world, settleBalls(world, pile), run);
  else world.loads = NO_LOADS;
  run(applyDrag, world);
  endLoan(world);
  releaseGrid(world);
  bringBackSleepers(world);
  run(easeOverlaps, world);
  run(crossZones, world);
  if (pile) noteSleepers(world, pile);
}

/**
 * In a pause the page may draw the world, step another or abandon the tick, so the world needs its own arrays and its
 * sleeping balls back until the tick resumes.
 */
function* pause(world: World): Generator<void, void> {
  pauseLoan(world);
  showSleepers(world);
  yield;
  hideSleepers(world);
  resumeLoan(world);
}

type Slicer = <T>(work: Generator<void, T>) => IteratorResult<void, T>;

// Both run one slice of a generator. They are separate functions so that the page can time them separately.
export const predictSome: Slicer = (work) => work.next();
const holdPiles: Slicer = (work) => work.next();

function* inSlices<T>(world: World, work: Generator<void, T>, run: Runner): Generator<void, T> {
  for (;;) {
    const slice = run(holdPiles<T>, work);
    if (slice.done) return slice.value;
    yield* pause(world);
  }
}

/** The main loop of the tick. Returns true if it has stopped for a pause, and false if no contact is left. */
function runContacts(sweep: Sweep, run: Runner): boolean {
  for (;;) {
    // If the due contact is part of a cluster, solving the cluster replaces the ordinary two-body collision.
    const due = sweep.cluster && run(collideCluster, sweep) ? undefined : sweep.due;
    if (due?.kind === BALL) run(collideBalls, sweep, due);
    if (due?.kind === WALL) run(collideWalls, sweep, due);
    if (due?.kind === POCKET) run(sinkBall, sweep, due);
    sweep.due = run(nextContact, sweep);
    if (sweep.due === undefined) return false;
    run(moveBalls, sweep, sweep.due);
    if (isSliceOver(sweep.world)) return true;
  }
}

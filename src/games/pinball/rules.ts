// Pinball. The engine does all the bouncing; these systems drive the parts and keep the score.
import { hasComponent } from "bitecs";
import type { Plugin } from "../../kit/rules.ts";
import { drainBalls, freeStuckBalls, pullPlunger, serveBall, switchPractice } from "./balls.ts";
import { components } from "./components.ts";
import { measureFlippers, noteButtons, nudge, swingFlippers } from "./flippers.ts";
import { hitRails, holdInSaucers, openGates, passZones, raiseTargets, shiftLanes, whirlSpinners } from "./parts.ts";
import type { Controls, Machine } from "./state.ts";

const whilePlaying =
  (system: (world: Machine) => void) =>
  (world: Machine): void => {
    if (hasComponent(world, world.table, world.components.Pinball) && world.stats.outcome !== "lost") system(world);
  };

export const rules: Plugin<typeof components, Controls> = {
  name: "pinball",
  components,
  before: [switchPractice, serveBall, pullPlunger, nudge, swingFlippers, shiftLanes, openGates, noteButtons].map(
    whilePlaying,
  ),
  after: [
    measureFlippers,
    hitRails,
    passZones,
    holdInSaucers,
    raiseTargets,
    whirlSpinners,
    freeStuckBalls,
    drainBalls,
  ].map(whilePlaying),
};

import { rulesOf } from "../rules.ts";
import { isDue } from "../tick.ts";
import type { World } from "../world.ts";

/** Asks the rules for the tick's first happening. It changes no component. */
export function findContacts(world: World): void {
  world.tick.agenda = rulesOf(world).agenda(world);
  world.tick.isTaken = true;
  isDue(world, "breather");
}

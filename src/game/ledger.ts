// Where the energy went, from the events. Whatever they do not explain is the error.
import { kineticEnergy, massOf, totalEnergy } from "../sim/entities.ts";
import { eventsOf } from "../sim/events.ts";
import type { World } from "../sim/world.ts";

export interface Ledger {
  opening: number;
  red: number;
  blue: number;
  drag: number;
  pockets: number;
}

export const openLedger = (world: World): Ledger => ({
  opening: totalEnergy(world),
  red: 0,
  blue: 0,
  drag: 0,
  pockets: 0,
});

/** Enters the tick that has just run. Gains are positive, losses negative. */
export function enterTick(ledger: Ledger, world: World): void {
  for (const { kind, ball, other, vxBefore, vyBefore, vx, vy } of eventsOf(world)) {
    const mass = massOf(world, ball);
    const change = kineticEnergy(mass, vx, vy) - kineticEnergy(mass, vxBefore, vyBefore);
    const factor = kind === "wall" ? world.components.SpeedFactor.value[other] : 1;
    if (kind === "pocket") ledger.pockets += change;
    else if (factor !== 1) ledger[factor > 1 ? "red" : "blue"] += change;
  }
  ledger.drag -= world.events.energyLostToDrag;
}

export const ledgerError = ({ opening, red, blue, drag, pockets }: Ledger, energy: number): number =>
  energy - (opening + red + blue + drag + pockets);

// The record behind the energy chart. It exists only while the charts are showing, so closed charts cost nothing.
import type { Game } from "../game/game.ts";
import { enterTick, type Ledger, openLedger } from "../game/ledger.ts";
import { totalEnergy } from "../sim/entities.ts";
import type { App } from "./app.ts";
import { isShowing } from "./ui/dom.ts";

export interface EnergyRecord {
  ledger: Ledger;
  /** The last sample is always the present. The others lie `every` ticks apart. */
  ticks: number[];
  energies: number[];
  every: number;
  /** The game, and its `jumps`, that the record is true of. */
  game: Game;
  jumps: number;
}

/** A longer record is thinned by half, so that it covers the whole run in fixed memory. */
const MAX_SAMPLES = 1000;

/** Opens or drops the record. A rewind, or an edit that changes the energy, starts a new one. */
export function syncEnergy(app: App): void {
  const { game, energy: record } = app;
  if (!isShowing("charts-section")) app.energy = undefined;
  else if (record?.game !== game || record.jumps !== game.jumps) {
    const { world, jumps } = game;
    const energy = totalEnergy(world);
    const carriesOn =
      record?.game === game && record.ticks.at(-1) === world.stats.ticks && record.energies.at(-1) === energy;
    if (carriesOn) record.jumps = jumps;
    else
      app.energy = { ledger: openLedger(world), ticks: [world.stats.ticks], energies: [energy], every: 1, game, jumps };
  }
}

export function recordEnergy({ energy: record, game: { world } }: App): void {
  if (!record) return;
  enterTick(record.ledger, world);
  const { ticks, energies, every } = record;
  const at = (ticks[ticks.length - 1] - ticks[0]) % every === 0 ? ticks.length : ticks.length - 1;
  ticks[at] = world.stats.ticks;
  energies[at] = totalEnergy(world);
  if (at < MAX_SAMPLES) return;
  record.ticks = ticks.filter((_, i) => i % 2 === 0);
  record.energies = energies.filter((_, i) => i % 2 === 0);
  record.every *= 2;
}

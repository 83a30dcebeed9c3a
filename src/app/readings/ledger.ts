// Where the energy went, from the events. Whatever they do not explain is the error. The ledger is a component of the
// table's entity, so a rewind brings back that tick's figures with everything else.
import { kineticEnergy, massOf, totalEnergy } from "../../sim/bodies.ts";
import { eventAt, MAX_EVENTS } from "../../sim/events.ts";
import { type Plugin, untyped, type World } from "../../sim/world.ts";

const components = {
  /** Gains are positive, losses negative. `outside` is what edits and games did, between one tick's physics and the next. */
  Ledger: { since: -1, opening: 0, red: 0, blue: 0, drag: 0, pockets: 0, outside: 0, closing: 0, missedEvents: 0 },
  /** The pairs that the last tick looked at. */
  Checks: { count: 0 },
};
type Ledgered = World<typeof components>;
export type Ledger = typeof components.Ledger;

/** They go around all other plugins: the first one's system then runs right after the physics, and the last one's right before. */
export const withLedger = (plugins: Plugin[]): Plugin[] => [
  untyped({ name: "ledger", components, unsaved: Object.keys(components), after: [closeTick] }),
  ...plugins,
  untyped({ name: "ledger opening", before: [openTick] }),
];

function openTick(world: Ledgered): void {
  const {
    table,
    components: { Ledger },
  } = world;
  const energy = totalEnergy(world);
  if (Ledger.since[table] >= 0) Ledger.outside[table] += energy - Ledger.closing[table];
  else [Ledger.since[table], Ledger.opening[table]] = [world.stats.ticks, energy];
}

function closeTick(world: Ledgered): void {
  const { table, events } = world;
  const { Ledger, Checks, SpeedFactor } = world.components;
  for (let i = 0; i < events.count; i++) {
    const { kind, ball, other, vxBefore, vyBefore, vx, vy } = eventAt(world, i);
    const factor = kind === "wall" ? SpeedFactor.value[other] : 1;
    if (kind !== "pocket" && factor === 1) continue;
    const mass = massOf(world, ball);
    const entry = kind === "pocket" ? Ledger.pockets : factor > 1 ? Ledger.red : Ledger.blue;
    entry[table] += kineticEnergy(mass, vx, vy) - kineticEnergy(mass, vxBefore, vyBefore);
  }
  Ledger.drag[table] -= events.energyLostToDrag;
  Ledger.closing[table] = totalEnergy(world);
  if (events.count === MAX_EVENTS) Ledger.missedEvents[table] = 1;
  Checks.count[table] = world.grids.results.checks;
}

export function ledgerOf(world: World): Ledger & { error: number } {
  const fields = Object.entries((world as Ledgered).components.Ledger);
  const ledger = Object.fromEntries(fields.map(([field, values]) => [field, values[world.table]])) as Ledger;
  const energy = totalEnergy(world);
  if (ledger.since < 0) return { ...ledger, since: world.stats.ticks, opening: energy, error: 0 };
  const { opening, red, blue, drag, pockets, outside, closing } = ledger;
  const error = closing - (opening + red + blue + drag + pockets + outside);
  return { ...ledger, outside: outside + (energy - closing), error };
}

export const checksOf = (world: World): number => (world as Ledgered).components.Checks.count[world.table];

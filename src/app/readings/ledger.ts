// The energy ledger: it accounts for each gain and loss from the tick's events, and reports the remainder as error.
// It is a component of `world.table`, so a rewind restores its figures along with everything else.

import { length } from "../../math/rect.ts";
import { type BallEvent, eventAt, kindAt, MAX_EVENTS, timeAt } from "../../sim/events.ts";
import { kineticEnergy, massOf, restitutionOf } from "../../sim/measures.ts";
import { obstacleVelocity, velocityAt } from "../../sim/obstacles.ts";
import { type Plugin, untyped, type World } from "../../sim/world.ts";
import { potentialIn, totalEnergy } from "./potential.ts";

const components = {
  /**
   * Gains are positive, losses negative. `opening` is the energy at tick `since`, and `closing` after the last tick.
   * `red` and `blue` are walls that speed balls up or slow them, `work` is moving obstacles, `soft` is inelastic
   * contacts, and `outside` is what edits and games changed between one tick's physics and the next.
   */
  Ledger: {
    since: -1,
    opening: 0,
    red: 0,
    blue: 0,
    work: 0,
    soft: 0,
    friction: 0,
    drag: 0,
    pockets: 0,
    outside: 0,
    closing: 0,
    /** The error so far. */
    error: 0,
    missedEvents: 0,
  },
  /** The number of pairs that the last tick tested for collision. */
  Checks: { count: 0 },
};
const ACCOUNTS = ["opening", "red", "blue", "work", "soft", "friction", "drag", "pockets", "outside"] as const;
type Ledgered = World<typeof components>;
export type Ledger = typeof components.Ledger;

/** Wraps the plugins, so that the ledger measures right before the physics and right after, with no plugin between. */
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

/** Records one event's change of energy. A change with no physical cause is left out, so that it shows as error. */
function enter(
  world: Ledgered,
  event: BallEvent,
  potential: (x: number, y: number) => number,
  isShared: boolean,
): void {
  const { kind, ball, other, time, x, y, nx, ny, vxBefore, vyBefore, vx, vy, rubbed } = event;
  const { Ledger, SpeedFactor } = world.components;
  const { table } = world;
  const mass = massOf(world, ball);
  let change = kineticEnergy(mass, vx, vy) - kineticEnergy(mass, vxBefore, vyBefore);
  const restitution = restitutionOf(world, ball, other);
  if (kind === "pocket") {
    // Within a tick a ball flies straight, a little below the true parabola. This corrects its potential energy.
    const sag = (world.tick.gravity * world.tick.gravity * time * (1 - time)) / 2;
    Ledger.pockets[table] -= kineticEnergy(mass, vxBefore, vyBefore) + mass * (potential(x, y) + sag);
    return;
  }
  const wall = velocityAt(world, other, x, y, time);
  const work = mass * ((vx - vxBefore) * wall.x + (vy - vyBefore) * wall.y);
  if (rubbed) {
    // `wall` is a turning rail's velocity at the ball's centre, but friction acts one radius away, at the contact.
    const spinWork = -mass * rubbed * obstacleVelocity(world, other, time).spin * world.components.Radius.value[ball];
    const sliding = (nx * (vyBefore - wall.y) - ny * (vxBefore - wall.x)) / length(nx, ny);
    const ofFriction = mass * rubbed * (sliding + rubbed / 2);
    Ledger.friction[table] += ofFriction - spinWork;
    Ledger.work[table] += spinWork;
    change -= ofFriction;
  }
  Ledger.work[table] += work;
  const factor = kind === "wall" ? SpeedFactor.value[other] : 1;
  if (factor === 1) {
    if (restitution < 1 || kind === "rest" || work !== 0 || isShared) Ledger.soft[table] += change - work;
    // An obstacle that stopped at this very instant may still have been moving for the bounce, so count it as work.
    else if (world.tick.motions.get(other)?.until === time) Ledger.work[table] += change;
    return;
  }
  const approach = (nx * (wall.x - vxBefore) + ny * (wall.y - vyBefore)) / (length(nx, ny) || 1);
  const loss = (mass * approach * approach * (1 - restitution * restitution)) / 2;
  Ledger.soft[table] -= loss;
  (factor > 1 ? Ledger.red : Ledger.blue)[table] += change - work + loss;
}

function enterEvents(world: Ledgered): void {
  const { events, tick } = world;
  const potential = potentialIn(world);
  const areBallsElastic = restitutionOf(world) === 1 && !tick.hasOwnRestitution && !tick.hasFriction;
  for (let first = 0, end = 0; first < events.count; first = end) {
    while (end < events.count && timeAt(world, end) === timeAt(world, first)) end++;
    const isBetweenBalls = kindAt(world, first) === "ball";
    // When inelastic and elastic contacts bounce at the same instant, the loss is spread over all of them.
    const isShared = world.settings.rules === "exact" && end - first > (isBetweenBalls ? 2 : 1);
    // Skip a lone elastic bounce of two balls, which changes no account. In a gas, that is nearly every event.
    if (isBetweenBalls && areBallsElastic && end - first === 2 && kindAt(world, first + 1) === "recoil") continue;
    for (let i = first; i < end; i++) enter(world, eventAt(world, i), potential, isShared);
  }
}

function closeTick(world: Ledgered): void {
  const { table, events } = world;
  const { Ledger, Checks } = world.components;
  enterEvents(world);
  Ledger.work[table] += events.workAtRest;
  Ledger.soft[table] -= events.energyLostAtRest;
  Ledger.friction[table] -= events.energyLostToFriction;
  Ledger.outside[table] += events.energyFromLifting;
  Ledger.pockets[table] -= events.spinEnergySunk;
  Ledger.drag[table] -= events.energyLostToDrag;
  Ledger.closing[table] = totalEnergy(world);
  const accounted = ACCOUNTS.reduce((sum, name) => sum + Ledger[name][table], 0);
  Ledger.error[table] = Ledger.closing[table] - accounted;
  if (events.count === MAX_EVENTS) Ledger.missedEvents[table] = 1;
  Checks.count[table] = world.grids.results.checks;
}

export function ledgerOf(world: World): Ledger {
  const fields = Object.entries((world as Ledgered).components.Ledger);
  const ledger = Object.fromEntries(fields.map(([field, values]) => [field, values[world.table]])) as Ledger;
  const energy = totalEnergy(world);
  if (ledger.since < 0) return { ...ledger, since: world.stats.ticks, opening: energy, error: 0 };
  return { ...ledger, outside: ledger.outside + (energy - ledger.closing) };
}

export const checksOf = (world: World): number => (world as Ledgered).components.Checks.count[world.table];

// Each ball's last bounce, for the inspector. It is a component so that it rewinds.
import { type BallEvent, eventAt, eventsOf, isBounce } from "../../sim/events.ts";
import { ballsOf } from "../../sim/queries.ts";
import { type Plugin, untyped, type World } from "../../sim/world.ts";

/** `tick` is 0 until the ball has bounced. `other` is a serial number. */
const components = { LastBounce: { tick: 0, other: 0, nx: 0, ny: 0, vxBefore: 0, vyBefore: 0, vx: 0, vy: 0 } };
type LastBounce = typeof components.LastBounce;

/** Noting every bounce of a larger crowd would slow its ticks by a sixth, so only the last tick's bounces are known. */
export const keepsLastBounces = (world: World): boolean => ballsOf.count(world) <= 20_000;

function noteBounces(world: World<typeof components>): void {
  const { LastBounce } = world.components;
  if (!keepsLastBounces(world)) {
    // These would be out of date if the crowd became smaller again.
    LastBounce.tick.fill(0);
    return;
  }
  for (let i = 0; i < world.events.count; i++) {
    const event: BallEvent = eventAt(world, i);
    if (!isBounce(event)) continue;
    const { ball } = event;
    LastBounce.tick[ball] = world.stats.ticks;
    LastBounce.other[ball] = world.serial.value[event.other];
    LastBounce.nx[ball] = event.nx;
    LastBounce.ny[ball] = event.ny;
    LastBounce.vxBefore[ball] = event.vxBefore;
    LastBounce.vyBefore[ball] = event.vyBefore;
    LastBounce.vx[ball] = event.vx;
    LastBounce.vy[ball] = event.vy;
  }
}

export const editorPlugin: Plugin = untyped({
  name: "editor",
  components,
  unsaved: ["LastBounce"],
  after: [noteBounces],
});

export function lastBounceOf(world: World, ball: number): LastBounce | undefined {
  if (!keepsLastBounces(world)) {
    const event = eventsOf(world).findLast((each) => each.ball === ball && isBounce(each));
    return event && { ...event, tick: world.stats.ticks, other: world.serial.value[event.other] };
  }
  const fields = Object.entries((world as World<typeof components>).components.LastBounce);
  const bounce = Object.fromEntries(fields.map(([field, values]) => [field, values[ball]])) as LastBounce;
  return bounce.tick > 0 ? bounce : undefined;
}

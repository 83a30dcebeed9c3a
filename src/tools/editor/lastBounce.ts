// Each ball's last bounce, for the inspector. It is a component so that it rewinds.
import { type BallEvent, eventAt, isBounce } from "../../sim/events.ts";
import { type Plugin, untyped, type World } from "../../sim/world.ts";

/** `tick` is 0 until the ball has bounced. `other` is a serial number. */
const components = { LastBounce: { tick: 0, other: 0, nx: 0, ny: 0, vxBefore: 0, vyBefore: 0, vx: 0, vy: 0 } };
type LastBounce = typeof components.LastBounce;

function noteBounces(world: World<typeof components>): void {
  const { LastBounce } = world.components;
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
  const fields = Object.entries((world as World<typeof components>).components.LastBounce);
  const bounce = Object.fromEntries(fields.map(([field, values]) => [field, values[ball]])) as LastBounce;
  return bounce.tick > 0 ? bounce : undefined;
}

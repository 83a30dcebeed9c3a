// Watches for tunnelling under the lab rules, and explains it. This mode can run alongside any other.

import { centre, contains, grow, height, union, width } from "../../math/rect.ts";
import type { Painter } from "../../render/painter.ts";
import { COLORS } from "../../render/palette.ts";
import { ballsOf } from "../../sim/queries.ts";
import type { World } from "../../sim/world.ts";
import { formatCount } from "../../table/error.ts";
import { momentKey, worldsOf } from "../../timeline/timeline.ts";
import { makeRoomFor } from "../../view/camera.ts";
import { rewindTo } from "../../view/loop.ts";
import { areaIn, pause, sideIn } from "../../view/view.ts";
import { type CommandHint, type Host, type Mode, PASS, type Page } from "../common/mode.ts";
import { explainTunnel, findTunnel, type Tunnel } from "./find.ts";

export const mode: Mode = { isOn: () => true, open };

/** Starting a comparison while paused at a tunnelling rewinds this many ticks, so that both sides replay it. */
const RUN_UP_TICKS = 5;

function open({ view, announce, run }: Host): Page {
  const { timeline } = view;
  let caught: { world: World; tunnel: Tunnel; at: string } | undefined;
  const shown = (): typeof caught =>
    caught?.at === momentKey(timeline) && worldsOf(timeline).includes(caught.world) ? caught : undefined;

  /** Counts the balls whose centres are outside an enclosed table. Uses the current positions unless given others. */
  function countEscaped(world: World, { x, y } = world.components.Position): number {
    const { enclosed, outline } = areaIn(view);
    return enclosed ? ballsOf(world).reduce((sum, ball) => sum + +!contains(outline, x[ball], y[ball]), 0) : 0;
  }

  function watch(world: World): void {
    const tunnel = findTunnel(world);
    const pauses = tunnel && world.settings.pauseOnTunnel;
    if (pauses) {
      caught = { world, tunnel, at: momentKey(timeline) };
      pause(view);
      makeRoomFor(view.camera, areaIn(view).outline, tunnel.after);
    }
    const why = tunnel ? `: ${explainTunnel(tunnel)}` : "";
    const escaped = countEscaped(world);
    if (escaped > 0 && escaped > countEscaped(world, { x: world.tick.startX, y: world.tick.startY })) {
      announce(`A ball tunnelled off the table${why}.`, "problem");
    } else if (tunnel) announce(`Tunnelled through a ${tunnel.through}${why}.`, pauses ? "unseen" : "plain");
  }

  return {
    actions: {
      compare() {
        if (!shown() || timeline.followers.length > 0) return PASS;
        rewindTo(view, timeline.now.tick - RUN_UP_TICKS);
        run("start");
        return PASS;
      },
    },
    afterTick() {
      for (const world of worldsOf(timeline)) if (world.settings.rules === "lab") watch(world);
    },
    note() {
      const escaped = countEscaped(sideIn(view));
      return escaped > 0 ? `${formatCount(escaped)} off the table` : undefined;
    },
    result() {
      const tunnel = shown()?.tunnel;
      if (!tunnel) return undefined;
      const compare: CommandHint[] = timeline.followers.length > 0 ? [] : [["compare", "Compare with exact rules"]];
      const actions: CommandHint[] = [["run", "Go on"], ["back", "Tick back"], ...compare];
      return {
        title: `Tunnelled through a ${tunnel.through}`,
        text: `No box touched it: ${explainTunnel(tunnel)}.`,
        actions,
      };
    },
    draw(paint, world) {
      const here = shown();
      if (here?.world === world) drawTunnel(paint, here.tunnel);
    },
  };
}

function drawTunnel(paint: Painter, { before, after, skipped }: Tunnel): void {
  paint.outline(skipped, COLORS.debugHit, 2);
  paint.outline(before, COLORS.debugNow, 2);
  paint.outline(after, COLORS.debugNext, 2);
  paint.arrow(centre(before), centre(after), COLORS.mark, 2);
  const around = grow(union(before, after), paint.pixels(14));
  paint.label({ x: centre(before).x, y: before.top <= after.top ? around.top : around.bottom }, "before");
  paint.label({ x: centre(after).x, y: before.top <= after.top ? around.bottom : around.top }, "after");
  const beside =
    height(skipped) >= width(skipped)
      ? { x: centre(skipped).x, y: around.top - paint.pixels(20) }
      : { x: around.right + paint.pixels(30), y: centre(skipped).y };
  paint.label(beside, "skipped");
}

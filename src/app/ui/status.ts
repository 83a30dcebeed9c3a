// The line under the table: the counts, and a warning when ticks are slow.
import { ballsOf } from "../../sim/queries.ts";
import { formatCount } from "../../table/error.ts";
import { slowCause } from "../../table/warnings.ts";
import { isCaughtUp, type Timeline } from "../../timeline/timeline.ts";
import { byId, plural, setText } from "../../view/dom.ts";
import { isPlayingBack, sideIn, type View, worldIn } from "../../view/view.ts";
import { type App, pagesOf } from "../app.ts";
import { announce } from "./message.ts";

const SLOW_TICK_MS = 200;

/** The cause of slow ticks is looked for, and announced, at most this often. */
const CAUSE_GAP_MS = 10_000;

const MAX_SPEED = "Max speed under Table settings";

let explained: { timeline: Timeline; at: number } | undefined;

export function showStatus(app: App): void {
  const { view } = app;
  const world = sideIn(view);
  const { ticks, ballBounces, wallBounces } = world.stats;
  const counts = [
    `Tick ${formatCount(ticks)}`,
    plural(ballsOf(world).length, "ball"),
    plural(ballBounces + wallBounces, "bounce"),
  ];
  const slow = slowness(view);
  // The counts show only when the user has paused or asked for detail, or when ticks are slow.
  const isAsked = !view.running || view.debug || !byId("panel").hidden || slow.length > 0;
  const notes = pagesOf(app).flatMap((page) => page.note?.() ?? []);
  if (isPlayingBack(view) && view.layers.some(({ keys }) => keys)) notes.push("replaying: press a key to take over");
  setText("status", [...(isAsked ? counts : []), ...notes, ...slow].join(" · "));
}

function slowness(view: View): string[] {
  const { timeline, playing, running, pace } = view;
  if (!playing && !isCaughtUp(timeline)) return [`on the way to tick ${formatCount(timeline.now.tick)}`];
  const ms = playing ? performance.now() - playing.since : 0;
  if (ms > SLOW_TICK_MS || (running && pace < 0.3)) explain(view);
  if (ms > SLOW_TICK_MS) return [`this tick is slow, ${(ms / 1000).toFixed(1)} s so far: cannot keep up`];
  return running && pace < 0.85 ? [`slowed to ${Math.max(1, Math.round(pace * 100))}%: cannot keep up`] : [];
}

function explain(view: View): void {
  const { timeline } = view;
  if (explained?.timeline === timeline && performance.now() - explained.at < CAUSE_GAP_MS) return;
  explained = { timeline, at: performance.now() };
  const cause = slowCause(worldIn(view), MAX_SPEED);
  if (cause) announce(`Ticks are slow. ${cause}`, "problem");
}

export function explainPause(view: View, ms: number, isGivenUp: boolean): void {
  explained = { timeline: view.timeline, at: performance.now() };
  const what = `a tick ${isGivenUp ? "was given up after" : "took"} ${(ms / 1000).toFixed(1)} s`;
  const cause = slowCause(worldIn(view), MAX_SPEED) ?? "The table has too many balls for that rule.";
  announce(`Paused, because ${what}. ${cause}`, "problem");
}

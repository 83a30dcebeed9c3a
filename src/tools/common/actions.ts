// Actions that the page and several modes share.
import { clamp, type Point } from "../../math/rect.ts";
import { type BallEvent, eventsOf } from "../../sim/events.ts";
import { ballsOf, wallsOf } from "../../sim/queries.ts";
import type { Rules, Settings } from "../../sim/settings.ts";
import type { World } from "../../sim/world.ts";
import { edit } from "../../timeline/edit.ts";
import { settle, type Timeline } from "../../timeline/timeline.ts";
import { sentence } from "../../view/dom.ts";
import { hurry } from "../../view/loop.ts";
import { sideIn, type View } from "../../view/view.ts";

export const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export const otherRules = ({ rules }: Pick<Settings, "rules">): Rules => (rules === "lab" ? "exact" : "lab");

export const SWITCHED_TO: Record<Rules, string> = {
  exact: "Exact rules: true circles and times.",
  lab: "Lab rules: balls are boxes, checked once a tick.",
};

export function switchRules(timeline: Timeline): string {
  settle(timeline);
  const rules = otherRules(timeline.main.world.settings);
  const change = { kind: "table", entity: 0, fields: { rules } } as const;
  return edit(timeline, SWITCHED_TO[rules], change, { keepsLater: true, isTrial: true });
}

export const rulesName = ({ settings, ownRule }: World): string =>
  ownRule ? "Your rule" : `${sentence(settings.rules)} rules`;

/** The budget for finding the next bounce, in bodies times ticks. */
const SEARCH_WORK = 2_000_000;

/** Steps until a tick has an event that `isWanted`. Anything that pauses the table also ends the search. */
export function stepToEvent(view: View, isWanted: (event: BallEvent) => boolean, say: (text: string) => void): void {
  const world = sideIn(view);
  const most = clamp(Math.round(SEARCH_WORK / (ballsOf(world).length + wallsOf(world).length)), 20, 5000);
  let ticks = 0;
  hurry(view, () => {
    const isFound = ticks > 0 && eventsOf(world).some(isWanted);
    if (isFound) say(`A bounce in tick ${world.stats.ticks}.`);
    else if (ticks === most) say(`No bounce in ${most} ticks.`);
    return !isFound && ticks++ < most;
  });
}

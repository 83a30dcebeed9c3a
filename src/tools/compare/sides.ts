// A comparison is a second world that replays the same log, under the other rules from the moment that it began.

import type { Settings } from "../../sim/settings.ts";
import { countChange, switchRun, withEntry } from "../../timeline/edit.ts";
import { leadsTo, type Moment, markOf } from "../../timeline/moment.ts";
import { addKeyframe, type Keyframe } from "../../timeline/replay.ts";
import { type Edit, type Entry, isEdit } from "../../timeline/run.ts";
import { addFollower, settle, type Timeline } from "../../timeline/timeline.ts";
import { otherRules } from "../common/actions.ts";

export function toggleComparison(timeline: Timeline): string {
  settle(timeline);
  if (timeline.followers.length > 0) {
    timeline.followers = [];
    return "Comparison closed.";
  }
  addFollower(timeline, ({ settings }) => Object.assign(settings, { rules: otherRules(settings) }));
  return "Both rules, side by side from this moment.";
}

/** Swaps the two sides along with their pasts, by logging a switch of rules at the moment that they parted. */
export function swapSides(timeline: Timeline): string {
  settle(timeline);
  const { run, now, main, followers } = timeline;
  const [other] = followers;
  const parting = other.keyframes.findLast((each) => each.isPinned && leadsTo(run, each, now)) as Keyframe;
  const { state, tick } = parting;
  const theirRules = state.resources.settings.rules;
  const order = run.log
    .slice(0, parting.applied)
    .reduce((most, each) => Math.max(most, isEdit(each) ? each.order : 0), 0);
  const entry: Edit = { tick, order, kind: "table", entity: 0, fields: { rules: theirRules } };
  const log = run.log.map((each, i) => (i < parting.applied ? each : withOtherRules(each)));
  const next = withEntry({ ...run, log }, parting, entry);
  const afterEntry = (moment: Moment): Moment => ({ tick: moment.tick, applied: moment.applied + 1 });

  const [mine, theirs] = [addKeyframe(main).state, addKeyframe(other).state];
  const settings = { ...state.resources.settings, rules: otherRules({ rules: theirRules }) };
  const resources = { ...state.resources, settings };
  other.keyframes.push({ ...markOf(next, afterEntry(parting)), state: { ...state, resources }, isPinned: true });
  // The present state of each side is known, so nothing needs to be replayed.
  other.keyframes.push({ ...markOf(next, afterEntry(now)), state: mine });
  main.keyframes.push({ ...markOf(next, afterEntry(now)), state: theirs });
  const label = "Swapped the sides.";
  switchRun(timeline, label, next, afterEntry(now));
  countChange(timeline, true);
  return label;
}

function withOtherRules(entry: Entry): Entry {
  if (!isEdit(entry) || !entry.fields?.rules) return entry;
  return { ...entry, fields: { ...entry.fields, rules: otherRules(entry.fields as Pick<Settings, "rules">) } };
}

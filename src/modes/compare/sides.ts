// A comparison is a second world that replays the same log, under the other rules from the moment that it began.
import { switchRun, withEntry } from "../../timeline/edit.ts";
import { addKeyframe, type Keyframe } from "../../timeline/replay.ts";
import { leadsTo, type Moment, markOf } from "../../timeline/run.ts";
import { addFollower, settle, type Timeline } from "../../timeline/timeline.ts";
import { switchRules } from "../actions.ts";

export function toggleComparison(timeline: Timeline): string {
  settle(timeline);
  if (timeline.followers.length > 0) {
    timeline.followers = [];
    return "Comparison closed.";
  }
  addFollower(timeline, switchRules);
  return "Both rules, side by side from this moment.";
}

/** Each side takes the other's place, past and all: the rules are switched at the moment that the two parted. */
export function swapSides(timeline: Timeline): string {
  settle(timeline);
  const { run, now, main, followers } = timeline;
  const [other] = followers;
  const parting = other.keyframes.findLast((each) => each.isPinned && leadsTo(run, each, now)) as Keyframe;
  const { state, tick } = parting;
  const entry = { kind: "edit", tick, apply: switchRules, lasting: switchRules, nextSerial: 0 } as const;
  const next = withEntry(run, parting, entry);
  const afterEntry = (moment: Moment): Moment => ({ tick: moment.tick, applied: moment.applied + 1 });

  const [mine, theirs] = [addKeyframe(main).state, addKeyframe(other).state];
  const rules = state.resources.settings.rules === "lab" ? "exact" : "lab";
  const resources = { ...state.resources, settings: { ...state.resources.settings, rules } } as const;
  other.keyframes.push({ ...markOf(next, afterEntry(parting)), state: { ...state, resources }, isPinned: true });
  // Both presents are known, so nothing need be replayed.
  other.keyframes.push({ ...markOf(next, afterEntry(now)), state: mine });
  main.keyframes.push({ ...markOf(next, afterEntry(now)), state: theirs });
  const label = "Swapped the sides.";
  switchRun(timeline, label, next, afterEntry(now));
  return label;
}

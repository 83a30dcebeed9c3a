// A pinball table is an ordinary table file. These components make its rails and zones the parts of a machine.
import { addComponent, hasComponent } from "bitecs";
import { type Point, queryInOrder, type World } from "../../kit/rules.ts";

export const components = {
  /** On the table's own entity. */
  Pinball: {
    score: 0,
    /** Those left, the one in play among them. */
    balls: 3,
    multiplier: 1,
    /** How many missions are done, and the hits made in the next. */
    mission: 0,
    hits: 0,
    /** Ticks for which the ball saver stays on, once the ball has been launched. */
    saver: 480,
    /** Balls that the machine is yet to launch by itself, and the ticks until it serves the next. */
    owed: 0,
    wait: 0,
    /** Ticks for which the plunger has been pulled. */
    pull: 0,
    /** It rises with each nudge, and fades. */
    shaking: 0,
    isTilted: 0,
    /** The tick from which practice has been on, or -1. `hasPractised` stays. */
    practiceFrom: -1,
    hasPractised: 0,
  },
  /** What was held in the last tick. */
  Buttons: { left: 0, right: 0, nudge: 0 },

  // These go on rails.
  /** It is drawn at rest, from its hinge to its tip, and swings up by this many radians. */
  Flipper: { swing: 0.92 },
  /** Each throws a ball off at this speed. */
  Bumper: { kick: 7 },
  Slingshot: { kick: 7.5 },
  /** It drops when it is hit. They all rise again once the last has dropped. */
  Target: {},
  /** A ball passes from its right to its left, looking from its first end to its second. */
  Gate: {},
  /** The ball is served onto it. */
  Plunger: { weakest: 13.9, strongest: 15.6 },

  // These go on zones.
  Lane: {},
  Spinner: {},
  /** A ball that passes two of these in quick succession has made an orbit. */
  Orbit: {},
  /** It puts a ball on these layers. A ramp has one at its foot, one just above that, and one that `scores` at its end. */
  Ramp: { layers: 2, scores: 0 },
  /** It holds a ball, and throws it out at this velocity. */
  Saucer: { vx: -2.3, vy: 4.8 },
  Drain: {},

  // The game adds these as it runs.
  /** On a flipper: -1 for a left one and 1 for a right one, how far it is up; for how long it has been
   * held, and the radians of that stroke; and its direction before this tick. */
  Swing: { side: 0, lift: 0, ticks: 0, stroke: 0, direction: 0 },
  /** On any part: whether a lane is lit or a target is down, and the tick of its last hit. */
  Light: { isOn: 0, hitAt: -1000 },
  /** On a spinner, in turns. */
  Whirl: { angle: 0, speed: 0 },
  /** On a ball: the saucer that holds it, the orbit's zone that it passed last, and since when. It has been `still` for this many ticks. */
  Trip: { saucer: "entity", orbit: "entity", since: 0, still: 0 },
} as const;

/** Each is true while it is held, but `practice` switches that on or off. */
export type Controls = Partial<Record<"left" | "right" | "launch" | "nudge" | "practice", boolean>>;
export type Machine = World<typeof components, Controls>;
export type Part = keyof typeof components;

export const partsOf = (world: Machine, part: Part): number[] => queryInOrder(world, [world.components[part]]);
export const ballsOf = (world: Machine): number[] => queryInOrder(world, [world.components.Radius]);

export function light(world: Machine, part: number, isOn: boolean): void {
  addComponent(world, part, world.components.Light);
  world.components.Light.isOn[part] = +isOn;
}

/** The middle of a rail or a zone. */
export function placeOf(world: Machine, part: number): Point {
  const { Position, Rail, ZoneRect, ZoneCircle } = world.components;
  if (hasComponent(world, part, ZoneRect)) {
    return { x: (ZoneRect.left[part] + ZoneRect.right[part]) / 2, y: (ZoneRect.top[part] + ZoneRect.bottom[part]) / 2 };
  }
  const [x, y] = [Position.x[part], Position.y[part]];
  return hasComponent(world, part, ZoneCircle) ? { x, y } : { x: (x + Rail.x2[part]) / 2, y: (y + Rail.y2[part]) / 2 };
}

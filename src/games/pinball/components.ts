// A pinball table is an ordinary table file. These components make its rails and zones the parts of a machine.
export const components = {
  /** On the table's own entity. */
  Pinball: {
    score: 0,
    /** The balls left, including the one in play. */
    balls: 3,
    multiplier: 1,
    /** The number of missions completed, and the hits made towards the current one. */
    mission: 0,
    hits: 0,
    /** Ticks left on the ball saver, which replaces a drained ball. It pauses while a ball is on the plunger. */
    saver: 480,
    /** Balls waiting to be launched automatically, and the ticks until the next ball is served. */
    owed: 0,
    wait: 0,
    /** Ticks for which the plunger has been pulled. */
    pull: 0,
    /** Rises by 1 with each nudge, and decays. Too much of it tilts the table. */
    shaking: 0,
    isTilted: 0,
    /** The tick at which practice mode began, or -1 while it is off. `hasPractised` stays 1 for the whole game. */
    practiceFrom: -1,
    hasPractised: 0,
  },
  /** The buttons that were held in the last tick, for detecting new presses. */
  Buttons: { left: 0, right: 0, nudge: 0 },

  // These go on rails.
  /** The rail runs from hinge to tip, in the flipper's rest position. It swings up by `swing` radians. */
  Flipper: { swing: 0.92 },
  /** Bumpers and slingshots throw a ball off at the speed `kick`. */
  Bumper: { kick: 7 },
  Slingshot: { kick: 7.5 },
  /** A drop target, which drops when hit. All the targets rise again once the last has dropped. */
  Target: {},
  /** A one-way gate. Looking from the rail's first end to its second, balls pass from right to left. */
  Gate: {},
  /** New balls appear on this rail. The fields are the range of launch speeds. */
  Plunger: { weakest: 13.9, strongest: 15.6 },

  // These go on zones.
  Lane: {},
  Spinner: {},
  /** A ball that passes two of these in quick succession has made an orbit. */
  Orbit: {},
  /**
   * Moves a ball to the collision layers `layers`. A ramp needs three such zones: one near its foot to lift the ball,
   * one below that to lower a ball that rolls back, and one at its end that lowers the ball and `scores`.
   */
  Ramp: { layers: 2, scores: 0 },
  /** A hole that holds a ball for a moment, and then ejects it at this velocity. */
  Saucer: { vx: -2.3, vy: 4.8 },
  Drain: {},

  // The game adds these as it runs.
  /**
   * On a flipper. `side` is -1 for left and 1 for right, and `ticks` is how long its button has been held. In radians:
   * `lift` is how far it is raised, `stroke` the size of its powered stroke, and `direction` its angle before the tick.
   */
  Swing: { side: 0, lift: 0, ticks: 0, stroke: 0, direction: 0 },
  /** On any part: whether a lane is lit or a target is down, and the tick of its last hit. */
  Light: { isOn: 0, hitAt: -1000 },
  /** On a spinner: its angle in turns, and its speed in turns per tick. */
  Whirl: { angle: 0, speed: 0 },
  /**
   * On a ball: the saucer that holds it, the last Orbit zone that it entered, and the tick at which it last entered
   * either. `still` counts the ticks for which the ball has been stuck.
   */
  Trip: { saucer: "entity", orbit: "entity", since: 0, still: 0 },
} as const;

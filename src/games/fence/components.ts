export const components = {
  /** The game's state, on `world.table`. A table file stores it under the key `fence`. */
  Fence: {
    level: 1,
    lives: 3,
    /** The fraction of the field that is claimed, from 0 to 1. */
    claimed: 0,
    score: 0,
    seed: 1,
    /** In ticks: the time left, the pause left after a cleared level, and the time since a life was lost. */
    time: 3600,
    interval: 0,
    sinceLoss: 1000,
    /** The cursor's position, and the ticks for which a direction key has been held. */
    x: 246,
    y: 198,
    moving: 0,
    /** The next fence: 1 if vertical, and its index in FENCE_KINDS. `blues` counts the blue fences left. */
    upright: 1,
    kind: 0,
    blues: 2,
    /** 1 if the growing fence has already cost a life, so that its other half cannot cost another. */
    hasCost: 0,
    /** 1 in a run that sets no record. */
    practice: 0,
  },
  /** On one half of a fence, while it grows from (x, y) in the direction (dx, dy). */
  Growing: { dx: 0, dy: 0, x: 0, y: 0 },
  /** On a finished fence, or on ground that it closed off: the tick of the claim, and where the fence started. */
  Claimed: { tick: 0, x: 0, y: 0 },
};

export const components = {
  /** On `world.table`, and `cue` in a table file: the cue ball's spot and radius, the shots played, and par or 0. */
  Cue: { x: 0, y: 0, r: 1, shots: 0, par: 0 },
  /**
   * The next shot: its angle in radians and its power from 0 to 1. `follow` (topspin, or backspin if negative) and
   * `side` (sidespin) run from -1 to 1. `held` counts the ticks for which an aiming key has been down.
   */
  Aim: { angle: 0, power: 1, follow: 0, side: 0, held: 0 },
  /** On the table: the speed that a ball loses per tick when sliding and when rolling, and the sidespin it loses. */
  Cloth: { sliding: 0.171, rolling: 0.02, spinning: 0.005 },
  /** On a ball: its forward spin, as the velocity it would roll at. The ball slides while Velocity differs. */
  Roll: { x: 0, y: 0 },
  /** On a ball: the unit vector from its centre to its printed number, with z towards the viewer. */
  Pole: { x: 0, y: 0, z: 1 },

  /** On the table, for eight-ball. The players are 0 and 1, and -1 is nobody. */
  EightBall: {
    /** The number of human players, or 0 until that is chosen. With 1, the computer is player 1. */
    people: 0,
    turn: 0,
    stripes: -1,
    winner: -1,
    /** 1 for ball in hand: the player may put the cue ball anywhere. `foul` is the last shot's index in FOULS. */
    isInHand: 0,
    foul: 0,
  },
  /**
   * On the table during a shot. `first` is the number of the first ball hit. `left` and `sunk` are bit masks of ball
   * numbers: the balls on the table before the shot, and the balls that it has sunk.
   */
  Stroke: { first: -1, left: 0, sunk: 0, hasMetCushion: 0 },
  /** The computer's search: the number of shots tried, then the best shot's score, aim and cue ball position. */
  Plan: { tried: 0, worth: -1e9, angle: 0, power: 0, follow: 0, x: 0, y: 0 },
};

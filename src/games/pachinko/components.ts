export const components = {
  /** On the table's own entity. The chute is at (x, y), and slides from `left` to `right`. */
  Pachinko: { x: 0, y: 0, left: -100, right: 100, radius: 6, balls: 12, score: 0, wasPressed: 0 },
  /** The points that a pocket pays for each ball it sinks, or that a wall or a rail pays for each bounce. */
  Prize: { points: 10 },
};

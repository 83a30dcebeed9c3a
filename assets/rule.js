// Your own collision rule. Fill in the two functions.
//
// A ball is { x, y, vx, vy, r }: its centre, velocity and radius.
// Each tick it moves by (vx, vy).
// A wall is { left, top, right, bottom, factor }.
// y points down, so top is less than bottom.

/**
 * Is the ball about to hit the wall? Return true or false.
 *
 * Treat the ball as the square around it, at the place where it
 * will be after the next tick. It collides if that square and the
 * wall overlap, or just touch.
 */
export function collides(ball, wall) {
  return false;
}

/**
 * The ball is about to hit the wall. Return its new velocity.
 *
 * 1. Work out which face it is heading for. Where is its square
 *    now, before it moves?
 * 2. Reverse the part of the velocity that goes into that face,
 *    and keep the other part.
 * 3. Multiply both parts by wall.factor: a red wall speeds the
 *    ball up, and a blue one slows it.
 *
 * Last, a ball can be inside a wall already, when another ball has
 * moved onto it. Make sure that it gets out, and is not turned back
 * and forth on every tick.
 */
export function reflect(ball, wall) {
  return { vx: ball.vx, vy: ball.vy };
}

// Another ball is passed to you as a wall: the square around it,
// with a factor of 1. console.log works, if you want to see a value.
//
// The page tries your rule as you type. In an editor of your own:
//   carom check rule.js    names each mistake, and its usual cause
//   carom --mine rule.js   plays your rule beside the lab's

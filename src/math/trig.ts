// Sine, cosine and arctangent from +, -, ×, ÷ and the square root, which give the same bits in every JavaScript engine.
// The built-in ones may differ in the last bit, which would make a replay diverge.

/** π/2 as a sum of three parts. The first two have few enough bits that their integer multiples are exact. */
const QUARTER_TURN = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487959506e-21];

/** Above this angle, the multiples of QUARTER_TURN's parts are no longer exact. */
const LARGE_ANGLE = 1e6;

export function sin(angle: number): number {
  return angle < 0 ? -sinAfter(-angle, 0) : angle && sinAfter(angle, 0);
}

export const cos = (angle: number): number => sinAfter(Math.abs(angle), 1);

/** The sine of `given` + `extraQuarters` · π/2. `given` must not be negative. */
function sinAfter(given: number, extraQuarters: number): number {
  const angle = given < LARGE_ANGLE ? given : given % (2 * Math.PI);
  const quarters = Math.round(angle / (Math.PI / 2));
  const x = angle - quarters * QUARTER_TURN[0] - quarters * QUARTER_TURN[1] - quarters * QUARTER_TURN[2];
  const quadrant = (quarters + extraQuarters) % 4;
  // The Taylor series of the sine or the cosine, from its last term inwards.
  let series = 1;
  for (let n = quadrant % 2 === 0 ? 19 : 18; n > 1; n -= 2) series = 1 - (series * x * x) / (n * (n - 1));
  return (quadrant < 2 ? 1 : -1) * (quadrant % 2 === 0 ? x * series : series);
}

/** The angle of the point (x, y), from -π to π. With y pointing down, a positive angle is clockwise. */
export function atan2(y: number, x: number): number {
  const [across, down] = [Math.abs(x), Math.abs(y)];
  const acute =
    down === across ? down && Math.PI / 4 : down < across ? atan(down / across) : Math.PI / 2 - atan(across / down);
  const angle = x < 0 || Object.is(x, -0) ? Math.PI - acute : acute;
  return y < 0 || Object.is(y, -0) ? -angle : angle;
}

/** The arctangent of a slope from 0 to 1. */
function atan(slope: number): number {
  // Work with the tangent of half the angle, for which the series converges faster.
  const x = slope / (1 + Math.sqrt(1 + slope * slope));
  let series = 0;
  for (let n = 43; n > 0; n -= 2) series = 1 / n - x * x * series;
  return 2 * x * series;
}

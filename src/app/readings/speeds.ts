import { massOf, speedOf } from "../../sim/measures.ts";
import { ballsOf } from "../../sim/queries.ts";
import type { World } from "../../sim/world.ts";

interface Histogram {
  /** The speed at the middle of each bin, and the bin's count of balls. The last bin includes all faster balls. */
  speeds: number[];
  counts: number[];
  /** What the two-dimensional Maxwell-Boltzmann distribution expects in each bin. Only for equal masses. */
  expected?: number[];
}

const BINS = 24;

export function speedHistogram(world: World): Histogram {
  const balls = ballsOf(world);
  const all = balls.map((ball) => speedOf(world, ball));
  const meanSquare = all.reduce((sum, speed) => sum + speed * speed, 0) / all.length || 1;
  const binWidth = (3 * Math.sqrt(meanSquare)) / BINS;
  const counts = new Array<number>(BINS).fill(0);
  for (const speed of all) counts[Math.min(Math.floor(speed / binWidth), BINS - 1)]++;

  const shareAbove = (bin: number): number => (bin === BINS ? 0 : Math.exp(-((bin * binWidth) ** 2) / meanSquare));
  const equalMasses = balls.length > 1 && balls.every((ball) => massOf(world, ball) === massOf(world, balls[0]));
  return {
    speeds: counts.map((_, bin) => (bin + 0.5) * binWidth),
    counts,
    expected: equalMasses ? counts.map((_, bin) => all.length * (shareAbove(bin) - shareAbove(bin + 1))) : undefined,
  };
}

/** Fixed for good: see sim/exact/lookAhead.ts. */
const SAMPLE_SIZE = 48;

/** The value that `share` of the items stay under, estimated from an even sample so that the count does not matter. */
export function quantile(count: number, share: number, valueAt: (index: number) => number): number {
  const size = Math.min(count, SAMPLE_SIZE);
  const sorted: number[] = [];
  for (let taken = 0; taken < size; taken++) {
    const value = valueAt(Math.floor((taken * count) / size));
    let place = taken;
    for (; place > 0 && sorted[place - 1] > value; place--) sorted[place] = sorted[place - 1];
    sorted[place] = value;
  }
  return sorted[Math.floor(share * size)] ?? 0;
}

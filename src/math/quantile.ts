/** Fixed for good: see sim/exact/lookAhead.ts. */
const SAMPLE_SIZE = 48;

const scratch = new Float64Array(SAMPLE_SIZE);

/** The value that `share` of the items stay under, estimated from an even sample so that the count does not matter. */
export function quantile(count: number, share: number, valueAt: (index: number) => number): number {
  const size = Math.min(count, SAMPLE_SIZE);
  const sample = size < SAMPLE_SIZE ? scratch.subarray(0, size) : scratch;
  for (let taken = 0; taken < size; taken++) sample[taken] = valueAt(Math.floor((taken * count) / size));
  return sample.sort()[Math.floor(share * size)] ?? 0;
}

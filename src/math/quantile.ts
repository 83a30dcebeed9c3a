const SAMPLE_SIZE = 48;

const sample = new Float64Array(SAMPLE_SIZE);

/** Estimates the value that the fraction `share` of the items lie below. Sampling them keeps the cost constant. */
export function quantile(count: number, share: number, valueAt: (index: number) => number): number {
  const size = Math.min(count, SAMPLE_SIZE);
  for (let taken = 0; taken < size; taken++) sample[taken] = valueAt(Math.floor((taken * count) / size));
  return size > 0 ? select(size, Math.floor(share * size)) : 0;
}

/** Hoare's quickselect: the value that sorting would put in this place. Sorting takes five times as long. */
function select(size: number, place: number): number {
  for (let low = 0, high = size - 1; low < high; ) {
    const pivot = sample[place];
    let i = low;
    let j = high;
    while (i <= j) {
      while (sample[i] < pivot) i++;
      while (pivot < sample[j]) j--;
      if (i > j) break;
      const swapped = sample[i];
      sample[i++] = sample[j];
      sample[j--] = swapped;
    }
    if (j < place) low = i;
    if (place < i) high = j;
  }
  return sample[place];
}

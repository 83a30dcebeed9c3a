/** A binary heap, earliest first. The times have an array of their own, so most comparisons touch no item. */
export interface Heap<T> {
  times: number[];
  items: T[];
  /** Which of two items with one time comes out first. */
  winsTie: (a: T, b: T) => boolean;
}

export function push<T>({ times, items, winsTie }: Heap<T>, time: number, item: T, place: number = items.length): void {
  while (place > 0) {
    const parent = (place - 1) >> 1;
    if (time > times[parent] || (time === times[parent] && !winsTie(item, items[parent]))) break;
    times[place] = times[parent];
    items[place] = items[parent];
    place = parent;
  }
  times[place] = time;
  items[place] = item;
}

export function pop<T>(heap: Heap<T>): T | undefined {
  const { times, items, winsTie } = heap;
  const first = items[0];
  const last = items.pop();
  const size = items.length;
  if (last === undefined || size === 0) return last;
  // The last item belongs near the bottom, so the hole sinks all the way and the item rises from there.
  let hole = 0;
  for (let child = 1; child < size; child = 2 * hole + 1) {
    if (child + 1 < size) {
      const gap = times[child + 1] - times[child];
      child += gap === 0 ? +winsTie(items[child + 1], items[child]) : +(gap < 0);
    }
    times[hole] = times[child];
    items[hole] = items[child];
    hole = child;
  }
  push(heap, times[size], last, hole);
  return first;
}

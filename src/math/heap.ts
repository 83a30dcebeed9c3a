/** A binary heap in a plain array. `before` says which of two items comes out first. */
type Before<T> = (a: T, b: T) => boolean;

export function push<T>(heap: T[], item: T, before: Before<T>, place: number = heap.length): void {
  while (place > 0) {
    const parent = (place - 1) >> 1;
    if (!before(item, heap[parent])) break;
    heap[place] = heap[parent];
    place = parent;
  }
  heap[place] = item;
}

export function pop<T>(heap: T[], before: Before<T>): T | undefined {
  const first = heap[0];
  const last = heap.pop();
  if (last === undefined || heap.length === 0) return last;
  // The last item belongs near the bottom, so the hole sinks all the way and the item rises from there.
  let hole = 0;
  for (let child = 1; child < heap.length; child = 2 * hole + 1) {
    if (child + 1 < heap.length) child += +before(heap[child + 1], heap[child]);
    heap[hole] = heap[child];
    hole = child;
  }
  push(heap, last, before, hole);
  return first;
}

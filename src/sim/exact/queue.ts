// A priority queue of predictions, earliest first. Items are bucketed into slices of the tick, so most pairs are never
// compared. Each slice is a pairing heap, which stays fast when thousands of items share one instant.

export interface Queued<T> {
  /** From 0 to 1. */
  time: number;
  /** The links of the pairing heap: this item's first child, and the next child of its parent. */
  child: T | undefined;
  sibling: T | undefined;
}

export interface Queue<T> {
  slices: (T | undefined)[];
  /** The slices before this index are empty. */
  current: number;
  /** Whether `a` comes out before `b` when their times are equal. */
  winsTie: (a: T, b: T) => boolean;
}

export const createQueue = <T>(slices: number, winsTie: Queue<T>["winsTie"]): Queue<T> => ({
  slices: Array.from({ length: slices + 1 }, () => undefined),
  current: 0,
  winsTie,
});

export function push<T extends Queued<T>>(queue: Queue<T>, item: T): void {
  const { slices } = queue;
  const slice = (item.time * (slices.length - 1)) | 0;
  if (slice < queue.current) queue.current = slice;
  slices[slice] = meld(queue, item, slices[slice]);
}

export function pop<T extends Queued<T>>(queue: Queue<T>): T | undefined {
  const { slices } = queue;
  for (; queue.current < slices.length; queue.current++) {
    const first = slices[queue.current];
    if (first === undefined) continue;
    slices[queue.current] = first.child === undefined ? undefined : meldAll(queue, first.child);
    return first;
  }
  return undefined;
}

/** Whether any item is due by `time`. Valid only for a time just after that of the last item popped. */
export function hasAnyBy<T extends Queued<T>>({ slices, current }: Queue<T>, time: number): boolean {
  const first = slices[current] ?? slices[(time * (slices.length - 1)) | 0];
  return first !== undefined && first.time <= time;
}

function meld<T extends Queued<T>>(queue: Queue<T>, a: T, b: T | undefined): T {
  if (b === undefined) return a;
  const isFirst = a.time < b.time || (a.time === b.time && queue.winsTie(a, b));
  const root = isFirst ? a : b;
  const child = isFirst ? b : a;
  child.sibling = root.child;
  root.child = child;
  return root;
}

/** Melds siblings two by two, and then the pairs from last to first. That keeps the heap shallow. */
function meldAll<T extends Queued<T>>(queue: Queue<T>, first: T): T | undefined {
  let pairs: T | undefined;
  for (let item: T | undefined = first; item !== undefined; ) {
    const rest: T | undefined = item.sibling?.sibling;
    const pair: T = meld(queue, item, item.sibling);
    pair.sibling = pairs;
    pairs = pair;
    item = rest;
  }
  let root: T | undefined;
  while (pairs !== undefined) {
    const rest: T | undefined = pairs.sibling;
    root = meld(queue, pairs, root);
    pairs = rest;
  }
  return root;
}

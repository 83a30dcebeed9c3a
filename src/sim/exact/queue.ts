// The predictions, earliest first. The tick is cut into slices of time, so that most are never compared. Each slice is a
// pairing heap, which stays quick when thousands fall at one instant.

export interface Queued<T> {
  /** From 0 to 1. */
  time: number;
  /** The first of those that come after it, and the next that does so beside it. */
  child: T | undefined;
  sibling: T | undefined;
}

export interface Queue<T> {
  slices: (T | undefined)[];
  /** Those before it are empty. */
  current: number;
  /** Which of two with one time comes out first. */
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

/** Whether anything is left that comes by this time, which is only just after that of the last one taken. */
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

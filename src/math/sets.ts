// Union-find, over the numbers from 1 up to a capacity. Two are in one set if they have the same root.

/** By member, its parent, or 0 for a root. */
export type Sets = Int32Array;

export const createSets = (capacity: number): Sets => new Int32Array(capacity);

export function rootOf(parents: Sets, start: number): number {
  let member = start | 0;
  // Each is given its grandparent on the way, which keeps the paths short.
  while (parents[member] !== 0) {
    parents[member] = parents[parents[member]] || parents[member];
    member = parents[member];
  }
  return member;
}

export function join(parents: Sets, a: number, b: number): void {
  const rootOfA = rootOf(parents, a);
  const rootOfB = rootOf(parents, b);
  if (rootOfA !== rootOfB) parents[rootOfA] = rootOfB;
}

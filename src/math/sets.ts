// Union-find over the integers from 1 to capacity - 1. Two members are in the same set if they have the same root.

/** Each member's parent, or 0 for a root. */
export type Sets = Int32Array;

export const createSets = (capacity: number): Sets => new Int32Array(capacity);

export function rootOf(parents: Sets, start: number): number {
  let member = start | 0;
  // Path halving: pointing each member that is visited at its grandparent keeps later searches short.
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

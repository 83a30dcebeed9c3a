/** Union-find, over the numbers from 1 up to `capacity`. Two are in one set if they have the same root. */
export function createSets(capacity: number): { rootOf(member: number): number; join(a: number, b: number): void } {
  const parents = new Int32Array(capacity);
  const rootOf = (member: number): number => {
    parents[member] ||= member;
    for (; parents[member] !== member; member = parents[member]) parents[member] = parents[parents[member]];
    return member;
  };
  const join = (a: number, b: number): void => {
    parents[rootOf(a)] = rootOf(b);
  };
  return { rootOf, join };
}

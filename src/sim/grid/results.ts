/** The result of a search is the first `count` entries of `ids`. An id may appear twice. */
export interface Found {
  ids: Int32Array;
  count: number;
}

/** The balls `firsts[i]` and `ids[i]` make a pair. */
export interface Pairs extends Found {
  firsts: Int32Array;
}

export interface Results extends Found {
  /** Running total of the rectangles compared. */
  checks: number;
}

export const createResults = (): Results => ({ ids: new Int32Array(16), count: 0, checks: 0 });

/** Empties the results, and makes room for this many. */
export function clearResults(results: Results, most: number): void {
  results.count = 0;
  if (most > results.ids.length) results.ids = new Int32Array(2 * most);
}

/** A copy that the next search leaves alone. An ordinary array is far cheaper to make than a typed one. */
export function listOf({ ids, count }: Found): number[] {
  const list: number[] = [];
  for (let i = 0; i < count; i++) list.push(ids[i]);
  return list;
}

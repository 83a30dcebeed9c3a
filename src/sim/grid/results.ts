/** The result of a search: its first `count` ids. One may appear twice. */
export interface Results {
  ids: Int32Array;
  count: number;
  /** Running total of the rectangles compared. */
  checks: number;
}

export const createResults = (): Results => ({ ids: new Int32Array(16), count: 0, checks: 0 });

export function makeRoom(results: Results, extra: number): void {
  if (results.count + extra <= results.ids.length) return;
  const { ids } = results;
  results.ids = new Int32Array(2 * (results.count + extra));
  results.ids.set(ids);
}

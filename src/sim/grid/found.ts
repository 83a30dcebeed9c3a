/** The result of a search: its first `count` ids. One may appear twice. */
export interface Found {
  ids: Int32Array;
  count: number;
  /** Running total of the rectangles compared. */
  checks: number;
}

export const createFound = (): Found => ({ ids: new Int32Array(16), count: 0, checks: 0 });

export function makeRoom(found: Found, extra: number): void {
  if (found.count + extra <= found.ids.length) return;
  const { ids } = found;
  found.ids = new Int32Array(2 * (found.count + extra));
  found.ids.set(ids);
}

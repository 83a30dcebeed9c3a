/** For typed arrays only: if some callers passed ordinary arrays, V8 would run it several times slower. */
export function isSame<Numbers extends Float64Array | Int32Array>(a: Numbers, b: Numbers): boolean {
  if (a.length !== b.length) return false;
  let i = 0;
  // Unrolled because V8 rechecks both arrays on each iteration. Four numbers at a time is twice as fast as one.
  for (; i + 3 < a.length; i += 4)
    if (a[i] !== b[i] || a[i + 1] !== b[i + 1] || a[i + 2] !== b[i + 2] || a[i + 3] !== b[i + 3]) return false;
  for (; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

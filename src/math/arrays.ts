/** It takes typed arrays only: with ordinary ones among them, V8 would run it several times slower. */
export function isSame<Numbers extends Float64Array | Int32Array>(a: Numbers, b: Numbers): boolean {
  if (a.length !== b.length) return false;
  let i = 0;
  // V8 checks both arrays anew in each turn of a loop, so four numbers a turn are twice as fast as one.
  for (; i + 3 < a.length; i += 4)
    if (a[i] !== b[i] || a[i + 1] !== b[i + 1] || a[i + 2] !== b[i + 2] || a[i + 3] !== b[i + 3]) return false;
  for (; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** It takes typed arrays only: with ordinary ones among them, V8 would run it several times slower. */
export function isSame<Numbers extends Float64Array | Int32Array>(a: Numbers, b: Numbers): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export function isSame(a: Float64Array | Int32Array, b: Float64Array | Int32Array): boolean {
  let i = 0;
  if (a.length === b.length) while (i < a.length && a[i] === b[i]) i++;
  return i === a.length && i === b.length;
}

export function isSame(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  let i = 0;
  if (a.length === b.length) while (i < a.length && a[i] === b[i]) i++;
  return i === a.length && i === b.length;
}

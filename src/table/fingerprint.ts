/** Two 32-bit hashes in the manner of FNV, because `crypto.subtle` is absent on a page served over plain HTTP. */
export function fingerprint(text: string): string {
  let [a, b] = [0x811c9dc5, text.length];
  for (let i = 0; i < text.length; i++) {
    a = Math.imul(a ^ text.charCodeAt(i), 0x01000193);
    b = Math.imul(b ^ (b >>> 13) ^ text.charCodeAt(i), 0x5bd1e995);
  }
  return `${a >>> 0}-${b >>> 0}`;
}

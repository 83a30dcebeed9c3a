/** A table that cannot be used. The message names the place and the cause, in words for its author. */
export class TableError extends Error {
  override name = "TableError";
  /** The field at fault, if the message starts with one. A form replaces it with the label of its own input. */
  place: string;

  constructor(cause: string, place = "") {
    super(place ? `${place} ${cause}` : cause);
    this.place = place;
  }
}

export const formatCount = (count: number): string => count.toLocaleString("en-US");

export const formatRange = ([min, max]: readonly [number, number]): string =>
  `from ${formatLimit(min)} to ${formatLimit(max)}`;

const formatLimit = (value: number): string =>
  value !== 0 && (Math.abs(value) >= 1e10 || Math.abs(value) < 1e-4) ? value.toExponential() : formatCount(value);

/** A place in a file, such as walls[2].right. */
export const formatPath = (path: readonly unknown[]): string =>
  path.map((key, i) => (typeof key === "number" ? `[${key}]` : `${i ? "." : ""}${excerpt(String(key))}`)).join("");

/** The user's text, cut short, to quote in a message. */
export const excerpt = (text: string): string => printable(text.length > 40 ? `${text.slice(0, 40)}…` : text);

/** Replaces each character that is invisible, or that a terminal would obey, with its code point. */
export const printable = (text: string): string =>
  text.replace(
    /(?! )[\p{C}\p{Z}]/gu,
    (unseen) => `<U+${unseen.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`,
  );

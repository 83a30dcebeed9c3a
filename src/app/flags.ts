/** The options of the page's address. A link pasted from a sentence may end in its punctuation. */
export const options = (): URLSearchParams => new URLSearchParams(location.search.replace(/[.,;:!)\]]+$/, ""));

export const hasFlag = (name: "paused" | "debug" | "embed"): boolean =>
  !["0", "false", null].includes(options().get(name));

export const isEmbedded = (): boolean => hasFlag("embed");

// The options of the page's address. They may stand after the ?, or after a link's #t=….

/** A link pasted from a sentence may end in its punctuation. */
const trimmed = (text: string): string => text.replace(/[.,;:!)\]]+$/, "");

/** A fragment that starts with one of these holds only options. Any other is taken for a table, valid or not. */
const OPTION = /^(table|rules|balls|seed|paused|debug|embed|hint|numbers|charts|present|rule)\b/;

function splitFragment(): [link: string, options: string] {
  const fragment = location.hash.slice(1);
  const [link, ...rest] = fragment.split(/[&?]/);
  return OPTION.test(fragment) ? ["", fragment] : [link, rest.join("&")];
}

export const linkInAddress = (): string => splitFragment()[0];

export const optionsText = (): string =>
  [location.search.slice(1).replaceAll("?", "&"), splitFragment()[1]].map(trimmed).filter(Boolean).join("&");

export const options = (): URLSearchParams => new URLSearchParams(optionsText());

/** Each opens the section of the panel that has it as its `data-flag`. */
export const SECTION_FLAGS = ["rule", "charts", "numbers"] as const;

/** These say how the table is shown, and stay in the address for as long as that holds. */
export const VIEW_FLAGS = ["paused", "debug", "present", ...SECTION_FLAGS] as const;

export type ViewFlag = (typeof VIEW_FLAGS)[number];

export const hasFlag = (name: ViewFlag | "embed" | "hint"): boolean =>
  !["0", "false", null].includes(options().get(name));

export const isEmbedded = (): boolean => hasFlag("embed");

import { byId } from "./dom.ts";

/** A plain message is shown briefly, a problem for longer. An unseen one is only read out by screen readers. */
type Tone = "plain" | "problem" | "unseen";

let timer: number | undefined;

export function announce(text: string, tone: Tone = "plain"): void {
  const region = byId("message");
  region.replaceChildren(text);
  region.className = tone;
  clearTimeout(timer);
  const readingMs = (tone === "problem" ? 3000 : 1200) + 60 * text.length;
  timer = window.setTimeout(() => region.classList.add("unseen"), readingMs);
}

import type { Tone } from "../../tools/common/mode.ts";
import { byId } from "../../view/dom.ts";

let timer: number | undefined;

export function announce(text: string, tone: Tone = "plain"): void {
  const region = byId("message");
  region.replaceChildren(text);
  region.className = tone;
  clearTimeout(timer);
  const readingMs = (tone === "problem" ? 3000 : 1200) + 60 * text.length;
  timer = window.setTimeout(() => region.classList.add("unseen"), readingMs);
}

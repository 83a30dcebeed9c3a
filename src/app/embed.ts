// `&embed`: the table alone, for a frame in someone else's page.
import type { Table } from "../table/schema.ts";
import { byId, make } from "../view/dom.ts";
import type { View } from "../view/view.ts";
import { hasFlag, linkInAddress, options } from "./flags.ts";

/** Until the table is clicked, the wheel and swipes scroll the page around it. While off screen, it runs no ticks. */
export function setUpEmbed(view: View): void {
  document.body.className = "embed";
  document.body.classList.toggle("with-hint", hasFlag("hint"));
  const [query, link] = [options(), linkInAddress()];
  query.delete("embed");
  byId<HTMLAnchorElement>("full-page").href = `?${query}${link && `#${link}`}`;

  const setAwake = (isAwake: boolean): void => {
    Object.assign(view, { isPassive: !isAwake, dirty: true });
    document.body.classList.toggle("passive", !isAwake);
  };
  setAwake(false);
  addEventListener("click", () => setAwake(true));
  addEventListener("keydown", () => setAwake(true));
  addEventListener("blur", () => setAwake(false));

  let isOnScreen = true;
  new IntersectionObserver((entries) => (isOnScreen = !!entries.at(-1)?.isIntersecting)).observe(document.body);
  view.isSuspended = () => !isOnScreen;
}

/** Made as an element, so that the table's name is escaped. */
export function frameMarkup(address: string, { name = "A table" }: Table): string {
  const size = /&(numbers|charts)/.test(address) ? { width: "960", height: "540" } : { width: "600", height: "400" };
  const frame = make("template").content.ownerDocument.createElement("iframe");
  return Object.assign(frame, { src: address, title: `${name} – Carom`, ...size }).outerHTML;
}

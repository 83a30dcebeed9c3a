import { byId } from "../../view/dom.ts";
import { isEmbedded } from "../flags.ts";

export const isShowing = (section: string): boolean => !byId("panel").hidden && byId<HTMLDetailsElement>(section).open;

export function showSection(section: string): void {
  if (isEmbedded()) return;
  byId("panel").hidden = false;
  byId<HTMLDetailsElement>(section).open = true;
  byId(section).scrollIntoView({ block: "start" });
}

/** The next Tab goes into this element. The keys stay the table's meanwhile. */
export function tabInto(id: string): void {
  if (document.activeElement === document.body)
    Object.assign(byId(id), { tabIndex: -1 }).focus({ preventScroll: true });
}

/** After a choice in a dialog the keys go to the table, not back to the button that opened it. */
export function closeDialogs(): void {
  const dialog = document.querySelector<HTMLDialogElement>("dialog[open]");
  dialog?.close();
  if (dialog) (document.activeElement as HTMLElement).blur();
}

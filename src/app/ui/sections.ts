import { byId } from "../../view/dom.ts";

export const isShowing = (section: string): boolean => !byId("panel").hidden && byId<HTMLDetailsElement>(section).open;

export function showSection(section: string): void {
  byId("panel").hidden = false;
  byId<HTMLDetailsElement>(section).open = true;
  byId(section).scrollIntoView({ block: "start" });
}

/** After a choice in a dialog the keys go to the table, not back to the button that opened it. */
export function closeDialogs(): void {
  const dialog = document.querySelector<HTMLDialogElement>("dialog[open]");
  dialog?.close();
  if (dialog) (document.activeElement as HTMLElement).blur();
}

import { byId } from "../../view/dom.ts";
import type { View } from "../../view/view.ts";
import { isEmbedded, SECTION_FLAGS, type ViewFlag } from "../flags.ts";

export const isShowing = (section: string): boolean => !byId("panel").hidden && byId<HTMLDetailsElement>(section).open;

/** Of the sections that have this flag, the first that applies to the open table. */
export const sectionFor = (flag: string): string | undefined =>
  document.querySelector(`[data-flag=${flag}]:not(.off)`)?.id;

export const isPresenting = (): boolean => document.documentElement.classList.contains("present");

export function flagsOnShow({ running, debug }: View): ViewFlag[] {
  const states = { paused: !running, debug, present: isPresenting() };
  const sections = SECTION_FLAGS.filter((flag) => [sectionFor(flag)].some((id) => id && isShowing(id)));
  return [...(Object.keys(states) as (keyof typeof states)[]).filter((flag) => states[flag]), ...sections];
}

/** Opens a section of the panel. An embedded table does so only with `isAsking`, when its address names the section. */
export function showSection(section: string, isAsking = false): void {
  if (isEmbedded() && !isAsking) return;
  byId(section).classList.add("asked");
  byId("panel").hidden = false;
  byId<HTMLDetailsElement>(section).open = true;
  byId(section).scrollIntoView({ block: "start" });
}

/** Makes the next Tab go into this element. Until then, keys still go to the table. */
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

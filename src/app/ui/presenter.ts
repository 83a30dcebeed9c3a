// The presenter's view: light, large, and without the games' buttons.
import { useLightColors } from "../../render/palette.ts";
import { isPresenting } from "./sections.ts";

export function setPresenting(isOn: boolean): void {
  if (isOn === isPresenting()) return;
  document.documentElement.classList.toggle("present", isOn);
  useLightColors(isOn);
  if (!isOn) return;
  for (const section of document.querySelectorAll<HTMLDetailsElement>("#panel > details:not([data-flag])"))
    section.open = false;
}

// Labelled inputs that show a live value and commit a typed one.
import { Refusal } from "../../game/refusal.ts";
import { excerpt } from "../../table/error.ts";
import { type App, act } from "../app.ts";
import { byId, make, setChildren } from "./dom.ts";

export interface Field {
  label: string;
  /** Text for an input or a choice; true or false for a checkbox. */
  value: string | boolean;
  choices?: readonly string[];
  placeholder?: string;
  isWide?: boolean;
  /** Makes the edit, and returns its message. */
  commit: (text: string) => unknown;
}

export function numberField(label: string, value: number, commit: (value: number) => unknown): Field {
  return { label, value: String(value), commit: (text) => commit(parseNumber(label, text)) };
}

export function parseNumber(label: string, text: string): number {
  // "1,500" could be either of two numbers, so a comma is never guessed at.
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new Refusal(`${label} ("${excerpt(text)}") must be a number such as 2.5.`);
}

type Control = HTMLInputElement | HTMLSelectElement;

/** The inputs are made anew only when `key` changes. The one that has the focus keeps what is being typed. */
export function showFields(app: App, id: string, key: string, fields: Field[]): void {
  setChildren(id, key, () =>
    fields.map((field) => make("label", { className: field.isWide ? "full" : "" }, field.label, controlFor(field))),
  );
  for (const [i, control] of byId(id).querySelectorAll<Control>("input, select").entries()) {
    const { value, commit } = fields[i];
    const checkbox = typeof value === "boolean" ? (control as HTMLInputElement) : undefined;
    control.onchange = () => act(app, () => commit(checkbox ? String(checkbox.checked) : control.value));
    if (checkbox) checkbox.checked = value === true;
    else if (control !== document.activeElement) control.value = String(value);
    control.onblur = () => Object.assign(app, { dirty: true });
  }
}

function controlFor({ value, choices, placeholder = "" }: Field): Control {
  if (choices) return make("select", {}, ...choices.map((choice) => new Option(choice)));
  return make("input", {
    type: typeof value === "boolean" ? "checkbox" : "text",
    placeholder,
    autocomplete: "off",
    spellcheck: false,
  });
}

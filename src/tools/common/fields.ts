// Labelled inputs that show a live value and commit a typed one.

import { excerpt, formatCount, TableError } from "../../table/error.ts";
import { DECIMAL } from "../../table/particles.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { byId, make, setChildren } from "../../view/dom.ts";
import type { Host } from "./mode.ts";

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

/** Every number field is a text input parsed here, because a browser's own number input silently drops a comma. */
export function parseNumber(label: string, text: string): number {
  const typed = text.normalize("NFKC").trim().replace(/[−–]/, "-");
  const refuse = (cause: string): never => {
    throw new Refusal(`${label} ("${excerpt(text)}") ${cause}.`);
  };
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(typed)) {
    refuse(`could mean ${typed.replace(",", "")} or ${Number(typed.replace(",", "."))}. Type one of those`);
  }
  // Any one separator may group thousands, if that leaves no doubt. A comma that remains is the decimal sign.
  const [, whole, sign, rest] = typed.match(/^([+-]?[1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d*)?$/) ?? [];
  const plain = whole && !DECIMAL.test(typed) ? whole.replaceAll(sign, "") + (rest ?? "") : typed;
  const number = plain.replace(",", ".");
  return DECIMAL.test(number) && Number.isFinite(Number(number))
    ? Number(number)
    : refuse("must be a number such as 2.5");
}

export interface FormNumbers {
  number(name: string): number;
  whole(name: string, min: number, max: number): number;
}

/** Runs `submit` as a user's action. It can read the form's numbers by name, and errors name them by their labels. */
export function onSubmit(act: Host["act"], id: string, submit: (form: FormNumbers) => unknown): void {
  const form = byId<HTMLFormElement>(id);
  const inputNamed = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;
  const labelOf = (name: string): string => inputNamed(name).labels?.[0].textContent?.trim() ?? name;
  const number = (name: string): number => parseNumber(labelOf(name), inputNamed(name).value);
  const whole = (name: string, min: number, max: number): number => {
    const value = number(name);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new Refusal(`${labelOf(name)} (${value}) must be a whole number from ${min} to ${formatCount(max)}.`);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    act(() => submit({ number, whole }));
  };
}

/** Runs `action`. In any TableError, the name of the file's field is replaced by the label that the user sees. */
export function labelled<T>(label: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof TableError)) throw error;
    const cause = error.message.slice(error.place.length);
    throw new TableError(`${error.place ? label : ""}${cause}.`);
  }
}

/** Commits the text that is being typed, so that it goes to the table that it was typed for. */
export function commitTyping(): void {
  const control = document.activeElement;
  if (control instanceof HTMLInputElement && control.dataset.shown !== undefined)
    control.dispatchEvent(new Event("change"));
}

type Control = HTMLInputElement | HTMLSelectElement;

/** The inputs are made anew only when `key` changes. The one that is being typed in keeps its text. */
export function showFields({ act }: Host, id: string, key: string, fields: Field[]): void {
  setChildren(id, key, () =>
    fields.map((field) => make("label", { className: field.isWide ? "full" : "" }, field.label, controlFor(field))),
  );
  for (const [i, control] of byId(id).querySelectorAll<Control>("input, select").entries()) {
    const { label, value, commit } = fields[i];
    const checkbox = typeof value === "boolean" ? (control as HTMLInputElement) : undefined;
    const show = (): void => {
      if (checkbox) checkbox.checked = value === true;
      else if (control.value !== String(value)) control.value = String(value);
      control.dataset.shown = control.value;
    };
    control.onchange = () => {
      const text = checkbox ? String(checkbox.checked) : control.value;
      if (text === control.dataset.shown) return;
      // The next frame shows what the table has: the old value, if the edit was refused.
      Object.assign(control.dataset, { shown: text, isCommitted: "true" });
      act(() => labelled(label, () => commit(text)));
    };
    control.oninput = () => delete control.dataset.isCommitted;
    control.onkeydown = ({ key: pressed }) => {
      if (pressed === "Escape") show();
      // In a lesson the next key is meant for the table.
      if (pressed === "Enter" && control.closest(".lesson")) control.blur();
    };
    control.onblur = () => act(() => undefined);
    if (control !== document.activeElement || checkbox || control.dataset.isCommitted) show();
    if (control.dataset.isCommitted) delete control.dataset.isCommitted;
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

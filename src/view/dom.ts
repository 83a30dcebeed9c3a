// Text always goes in as text nodes, never as markup, so a table's name cannot become part of the page.

import { formatCount } from "../table/error.ts";

export const byId = <T extends HTMLElement = HTMLElement>(id: string): T => document.getElementById(id) as T;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const note = (text: string): HTMLElement => make("span", { className: "note" }, text);

export function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Rebuilds an element's children only when `key` changes, so that focus and clicks survive the frames between. */
export function setChildren(id: string, key: string, build: () => (Node | string)[]): void {
  const element = byId(id);
  if (element.dataset.key === key) return;
  element.dataset.key = key;
  element.replaceChildren(...build());
}

export const setRows = (id: string, rows: [string, string][]): void =>
  setChildren(id, String(rows), () => rows.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]));

/** For the page's own fixed markup, never for a user's text. */
export const fromMarkup = (html: string): DocumentFragment => make("template", { innerHTML: html }).content;

export const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

export const sentence = (text: string): string => text[0].toUpperCase() + text.slice(1);

/** A number shortened to five digits, for display only. */
export const rounded = (value: number): string => {
  const short = Number(value.toPrecision(5));
  return Math.abs(short) >= 1e9 ? short.toExponential() : String(short);
};

export function download(title: string | undefined, parts: BlobPart[], extension: string, type: string): string {
  const name = `${title?.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "table"}.${extension}`;
  const href = URL.createObjectURL(new Blob(parts, { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Downloaded ${name}.`;
}

/** A measurement, to three digits. */
export const reading = (value = Number.NaN): string =>
  Number.isFinite(value) ? rounded(Number(value.toPrecision(3))) : "–";

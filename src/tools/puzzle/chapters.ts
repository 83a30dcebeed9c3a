// The built-in puzzles, their stars, and the dialog that lists them.

import { clamp } from "../../math/rect.ts";
import { byId, make, note, setText } from "../../view/dom.ts";
import { starsText } from "../../view/screen.ts";
import type { Catalog } from "../common/mode.ts";
import { PAR } from "./daily.ts";
import { withDate } from "./index.ts";

/** A puzzle's file is named after its chapter and its place there, such as bank-1. */
const CHAPTERS = [
  { prefix: "bank", title: "Bank shots", idea: "Steer with plain walls." },
  { prefix: "gears", title: "Gears", idea: "Arrive at the right speed." },
  { prefix: "traffic", title: "Traffic", idea: "Each ball to its own pocket." },
  { prefix: "gravity", title: "Gravity", idea: "Balls fall, and rails slant." },
  { prefix: "loophole", title: "Loophole", idea: "The pocket is sealed. The rules are not." },
];

const puzzlesOf = ({ files }: Catalog, prefix: string): string[] =>
  [...files.keys()].filter((name) => name.startsWith(`${prefix}-`)).sort();

export const allPuzzles = (catalog: Catalog): string[] => CHAPTERS.flatMap(({ prefix }) => puzzlesOf(catalog, prefix));

/** Three at par or better, two for one wall more, and one for any other win. */
export const starsFor = (walls: number | undefined, par: number): number =>
  walls === undefined ? 0 : clamp(3 - (walls - par), 1, 3);

/** Stars are not stored. They follow from the best score, which is the fewest walls used. */
const starsOf = ({ best, files }: Catalog, name: string): number =>
  starsFor(best(name), files.get(name)?.puzzle?.par ?? PAR);

export function starsEarned(catalog: Catalog): string {
  const names = allPuzzles(catalog);
  return `${names.reduce((sum, name) => sum + starsOf(catalog, name), 0)} of ${3 * names.length} stars`;
}

export async function showPuzzles(catalog: Catalog): Promise<void> {
  await catalog.loadChapters();
  byId<HTMLDialogElement>("tables").close();
  const cardFor = (name: string): HTMLElement => {
    const stars = starsOf(catalog, name);
    const button = catalog.card(name, starsText(stars), { className: stars ? "solved" : "" });
    Object.assign(button.lastElementChild ?? {}, {
      role: "img",
      ariaLabel: stars ? `${stars} of 3 stars` : "Not solved",
    });
    return button;
  };
  const chapters = CHAPTERS.flatMap(({ prefix, title, idea }, i) => [
    make("h3", {}, `${i + 1}. ${title}`, note(idea)),
    make("div", { className: "cards" }, ...puzzlesOf(catalog, prefix).map(cardFor)),
  ]);
  const today = `Today's: ${starsText(starsOf(catalog, withDate("daily")))}`;
  const daily = catalog.card("daily", today, { title: "Daily puzzle", className: "own featured" });
  byId("chapters").replaceChildren(daily, ...chapters);
  setText("puzzles-title", `Puzzles: ${starsEarned(catalog)}`);
  byId<HTMLDialogElement>("puzzles").showModal();
  byId("chapters").querySelector<HTMLElement>(".cards button:not(.solved)")?.focus();
}

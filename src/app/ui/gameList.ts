// Every game, with its picture: beside the table, and at the top of the picker.
import pictures from "../../../assets/games.svg";
import { byId, make, note, plural, sentence } from "../../view/dom.ts";
import { type App, act } from "../app.ts";
import { GAMES, type Picked } from "../catalog.ts";
import { bestScore } from "../storage/progress.ts";
import { closeDialogs } from "./sections.ts";

/** The example games, each of which has a page of its own. */
const EXAMPLES: Picked[] = [
  { name: "merge", line: "Two of a kind become the next" },
  { name: "golf", line: "Six holes of minigolf" },
];

export function gameCards(app: App, withLines: boolean): HTMLElement[] {
  return [...GAMES, ...EXAMPLES].map((game) => {
    const { name, line, unit } = game;
    const best = withLines && unit ? bestScore(name) : undefined;
    const contents = [
      make("img", { src: `${pictures}#${name}`, alt: "" }),
      sentence(name),
      ...(withLines ? [note(unit && best !== undefined ? `Best: ${plural(best, unit)}` : line)] : []),
    ];
    const common = { title: line, ariaLabel: withLines ? null : `Play ${sentence(name)}` };
    if (EXAMPLES.includes(game)) return make("a", { ...common, href: `docs/examples/${name}/` }, ...contents);
    const open = (): void => {
      closeDialogs();
      act(app, () => app.host.open(name));
    };
    return make("button", { ...common, type: "button", onclick: open }, ...contents);
  });
}

export const setUpGameList = (app: App): void => byId("games").append(...gameCards(app, false));

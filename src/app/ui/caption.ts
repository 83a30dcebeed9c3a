// The line above the table, and the card that gives a result.

import { starsText } from "../../kit/game.ts";
import type { Result } from "../../kit/mode.ts";
import { byId, make, setChildren, setText } from "../../view/dom.ts";
import { isBusy, sideIn, worldIn } from "../../view/view.ts";
import { type App, gameOf, isLive, pagesOf } from "../app.ts";
import { isLeftOut } from "../commands.ts";
import { hintElement } from "./controls.ts";

export function resultOf(app: App): Result | undefined {
  const result = isBusy(app.view) ? undefined : pagesOf(app).flatMap((page) => page.result?.() ?? [])[0];
  return (
    result && { ...result, actions: result.actions.filter((hint) => !(Array.isArray(hint) && isLeftOut(hint[0]))) }
  );
}

export function showCaption(app: App): void {
  const { settings } = worldIn(app.view);
  const name = settings.name?.trim() || "Untitled";
  setText("table-name", name);
  setText("hint", settings.hint ?? "");
  setText(
    "score",
    pagesOf(app)
      .flatMap((page) => page.status?.(sideIn(app.view)) ?? [])
      .join(" · "),
  );
  byId("score").classList.toggle("live", isLive(app));
  document.body.classList.toggle("game", !!gameOf(app));
  if (document.title !== `${name} – Carom`) document.title = `${name} – Carom`;

  const result = resultOf(app);
  byId("result").hidden = !result;
  if (!result) return;
  byId("result").classList.toggle("won", !!result.won);
  byId("result").classList.toggle("beside", !!result.beside);
  setText("result-title", result.title);
  setText("result-text", result.text);
  setChildren("result-actions", JSON.stringify(result.actions), () =>
    result.actions.map((hint, i) => hintElement(hint, i === 0 ? "Enter" : undefined)),
  );
  byId("result-stars").ariaLabel = `${result.stars} of 3 stars`;
  byId("result-stars").hidden = !result.stars;
  setChildren("result-stars", String(result.stars), () =>
    [...starsText(result.stars ?? 0)].map((star) => make("span", {}, star)),
  );
  byId("result-actions").firstElementChild?.classList.add("primary");
}

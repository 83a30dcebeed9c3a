// The line above the table.

import { setText } from "../../view/dom.ts";
import { sideIn, worldIn } from "../../view/view.ts";
import { type App, pagesOf } from "../app.ts";

export function showCaption(app: App): void {
  const { settings } = worldIn(app.view);
  const name = settings.name?.trim() || "Untitled";
  setText("table-name", name);
  setText("hint", settings.hint ?? "");
  setText(
    "score",
    pagesOf(app)
      .flatMap((page) => (!page.screen && page.status?.(sideIn(app.view))) || [])
      .join(" · "),
  );
  if (document.title !== `${name} – Carom`) document.title = `${name} – Carom`;
}

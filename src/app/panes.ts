import { createPane } from "../render/pane.ts";
import type { App } from "./app.ts";
import { byId } from "./ui/dom.ts";

const requested = new Set<number>();

/** The second pane is made when the rules are first compared, and then kept. */
export async function addPane(app: App, index: 0 | 1): Promise<void> {
  if (requested.has(index)) return;
  requested.add(index);
  const redraw = (): void => {
    app.dirty = true;
  };
  app.panes[index] = await createPane(byId("panes"), redraw);
  new ResizeObserver(redraw).observe(app.panes[index].element);
  // A move to a screen of another density resizes no element.
  addEventListener("resize", redraw);
}

// Compare: both sets of rules, side by side. It can be on together with any other mode.

import { centre } from "../../math/rect.ts";
import { byId, setText } from "../../view/dom.ts";
import { areaIn, sideIn } from "../../view/view.ts";
import { rulesName } from "../common/actions.ts";
import { type Host, type Mode, PASS, type Page } from "../common/mode.ts";
import { swapSides, toggleComparison } from "./sides.ts";

export const mode: Mode = {
  isOn: () => true,
  commands: { compare: { label: "Compare", help: "Compare both rules side by side", keys: ["C"] } },
  panel: `<p data-before="edit-section" id="side" class="note"></p>`,
  open,
};

function open({ view }: Host): Page {
  const { timeline } = view;
  const isComparing = (): boolean => timeline.followers.length > 0;
  return {
    actions: {
      compare() {
        view.side = 0;
        return toggleComparison(timeline);
      },
      // Before the first tick the two sides differ only in their rules, so the usual switch swaps them.
      rules: () => (isComparing() && timeline.now.tick > 0 ? swapSides(timeline) : PASS),
    },
    pressed: { compare: isComparing },
    note: () => (isComparing() ? `on the side with ${rulesName(sideIn(view)).toLowerCase()}` : undefined),

    showPanel() {
      byId("side").hidden = !isComparing();
      setText("side", `${rulesName(sideIn(view))}. Tap the other side for its figures.`);
    },
    draw(paint, world) {
      if (!isComparing()) return;
      const { outcome = "playing", reason } = world.stats;
      const y = Math.max(areaIn(view).outline.top - paint.pixels(14), paint.viewport.top + paint.pixels(10));
      paint.label(
        { x: centre(paint.viewport).x, y },
        rulesName(world) + (outcome === "playing" ? "" : `: ${reason ?? outcome}`),
      );
    },
  };
}

// Momentum and energy on a table of a few balls. The figures and the drawing are loaded when they are first opened.
import { loadLater, type Mode, type Page } from "../common/mode.ts";
import { isSmall, lastHitPlugin } from "./lastHit.ts";

const panel = `
<details data-before="readout-section" id="momentum-section" class="lesson" data-flag="numbers">
  <summary>Momentum</summary>
  <details open><summary>The start</summary><div id="momentum-setup" class="fields"></div></details>
  <div id="momentum-tables"></div>
  <p class="note">
    The thin arrow is velocity v, and the broad one momentum p. The cross is the centre of mass. E is ½mv², the kinetic
    energy without any spin. y points down.
  </p>
</details>`;

export const mode: Mode = {
  plugins: [lastHitPlugin],
  isOn: isSmall,
  sitsOutGames: true,
  panel,
  open(host) {
    const page: Page = {
      actions: {},
      hints: () => (host.isLesson() ? [["nextBounce"], ["restart"]] : []),
      showPanel() {
        if (!host.isShowing("momentum-section")) return;
        page.showPanel = undefined;
        host.act(async () => Object.assign(page, (await loadLater(import("./views.ts"))).momentumViews(host)));
      },
    };
    return page;
  },
};

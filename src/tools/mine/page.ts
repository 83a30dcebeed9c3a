// A student's rule: from the editor in the panel, or from the file that `carom --mine` serves. No link or table can
// bring code here. The folder's other files are loaded only when there is a rule.

import { byId } from "../../view/dom.ts";
import { type Host, loadLater, type Mode, type Page } from "../common/mode.ts";
import type { Race } from "./race.ts";

const panel = `
<details data-before="share-section" id="rule-section" data-flag="rule">
  <summary>Write the rule yourself</summary>
  <div id="rule-editor"></div>
</details>`;

export const mode: Mode = { isOn: () => true, sitsOutGames: true, panel, open };

function open(host: Host): Page {
  const page: Page = { actions: {} };
  const isOpen = (): boolean => host.view.layers.includes(page);
  let race: Promise<Race> | undefined;
  const loadRace = (): Promise<Race> => {
    race ??= loadLater(import("./race.ts")).then(({ createRace }) => {
      const created = createRace(host, isOpen);
      Object.assign(page, created.page);
      return created;
    });
    return race;
  };

  if ("ownRule" in document.documentElement.dataset) {
    host.act(async () => {
      const [{ watchRule }, { start }] = await Promise.all([loadLater(import("./served.ts")), loadRace()]);
      // Another table may have been opened while those were loading.
      if (isOpen()) watchRule((file) => host.act(() => start(file, "Save the file to try again.")));
    });
  }

  let isEditing = false;
  page.showPanel = () => {
    if (isEditing || !host.isShowing("rule-section")) return;
    isEditing = true;
    host.act(async () => (await loadLater(import("./editor.ts"))).showEditor(host, byId("rule-editor"), loadRace));
  };
  return page;
}

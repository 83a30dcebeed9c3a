// What the commands do by default. A mode that is on may override any of them.

import { centre, clamp } from "../math/rect.ts";
import { isBounce } from "../sim/events.ts";
import { undoOrRedo } from "../timeline/edit.ts";
import { restart, startTable } from "../timeline/restart.ts";
import { stepToEvent, switchRules } from "../tools/common/actions.ts";
import type { Action } from "../tools/common/mode.ts";
import { fittedCamera, zoomAbout } from "../view/camera.ts";
import { SPEEDS } from "../view/clock.ts";
import { byId } from "../view/dom.ts";
import { stepOnce } from "../view/loop.ts";
import { isBusy, pause, resume, viewportIn } from "../view/view.ts";
import { type App, makeRoomForGame } from "./app.ts";
import { saveAndRewind } from "./autosave.ts";
import { MODES } from "./modes.ts";
import { copyLink, downloadTable, laterEditsNote, presentTable } from "./share.ts";
import { wakeSound } from "./sound.ts";
import { setPreferences } from "./storage/preferences.ts";
import { showHelp } from "./ui/help.ts";
import { announce } from "./ui/message.ts";
import { showPanel } from "./ui/panel.ts";
import { showTables } from "./ui/pickers.ts";
import { setPresenting } from "./ui/presenter.ts";
import { offerReadout } from "./ui/readout.ts";
import { closeDialogs, isPresenting, isShowing, sectionFor, showSection, tabInto } from "./ui/sections.ts";

function toggleSection(section: string): void {
  const [{ top, bottom }, panel] = [section, "panel"].map((id) => byId(id).getBoundingClientRect());
  const isInView = top >= panel.top - 2 && (bottom <= panel.bottom + 2 || top < panel.top + 60);
  if (!isShowing(section) || !isInView) return void showSection(section);
  byId<HTMLDetailsElement>(section).open = false;
  byId("panel").hidden = true;
}

export function pageActions(app: App): Record<string, Action> {
  const { view } = app;
  const zoom = (factor: number): void => zoomAbout(view.camera, viewportIn(view), centre(viewportIn(view)), factor);
  const changeSpeed = (by: number): string => {
    view.clock.speed = SPEEDS[clamp(SPEEDS.indexOf(view.clock.speed) + by, 0, SPEEDS.length - 1)];
    return `Speed ×${view.clock.speed}.`;
  };
  const start = (): void => {
    resume(view);
    makeRoomForGame(app);
    app.knownRun = view.timeline.run;
  };

  return {
    ...Object.assign({}, ...MODES.map((mode) => mode.entrances?.(app.host))),
    undo: () => undoOrRedo(view.timeline, "undo"),
    redo: () => undoOrRedo(view.timeline, "redo"),
    start,
    run() {
      if (isBusy(view)) pause(view);
      else start();
      announce(view.running ? "Running." : "Paused.", "unseen");
    },
    forward: () => stepOnce(view),
    back: () => saveAndRewind(app, view.timeline.now.tick - 1),
    nextBounce: () => stepToEvent(view, isBounce, announce),
    slower: () => changeSpeed(-1),
    faster: () => changeSpeed(1),
    restart() {
      restart(view.timeline);
      return "Restarted.";
    },

    debug() {
      view.debug = !view.debug;
      offerReadout(app);
      return `Debug boxes ${view.debug ? "on" : "off"}.`;
    },
    rules: () => switchRules(view.timeline),
    charts: () => toggleSection("charts-section"),
    numbers() {
      showPanel(app, true);
      toggleSection(sectionFor("numbers") as string);
    },
    present: () => setPresenting(!isPresenting()),
    zoomIn: () => zoom(1.4),
    zoomOut: () => zoom(1 / 1.4),
    zoomFit: () => Object.assign(view.camera, fittedCamera()),
    mute() {
      view.isMuted = !view.isMuted;
      if (!view.isMuted) wakeSound();
      setPreferences({ muted: view.isMuted });
      return `Sound ${view.isMuted ? "off" : "on"}.`;
    },

    tables: () => showTables(app),
    panel() {
      if (!byId("panel").toggleAttribute("hidden")) tabInto("panel");
    },
    help: () => showHelp(app),

    link: async () => (await copyLink(view, presentTable(view))) + laterEditsNote(view),
    embed: () => app.host.embed(startTable(view.timeline)),
    download: () => downloadTable(presentTable(view)) + laterEditsNote(view),
    open() {
      closeDialogs();
      byId("file").click();
    },
  };
}

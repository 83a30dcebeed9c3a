import { isEdit } from "../timeline/run.ts";
import type { Host } from "../tools/common/mode.ts";
import { celebrate } from "../view/flashes.ts";
import { pause, worldIn } from "../view/view.ts";
import { type App, act, gameOf } from "./app.ts";
import { saveOnLeaving } from "./autosave.ts";
import { FILES, loadChapters } from "./catalog.ts";
import { runCommand } from "./commands.ts";
import { openBuiltIn } from "./open.ts";
import { copyFrame, copyLine, copyLink, downloadTable } from "./share.ts";
import { playResult } from "./sound.ts";
import { bestScore, recordScore } from "./storage/progress.ts";
import { announce } from "./ui/message.ts";
import { showPanel } from "./ui/panel.ts";
import { builtInCard } from "./ui/pickers.ts";
import { resultOf } from "./ui/screen.ts";
import { isPresenting, isShowing, showSection, tabInto } from "./ui/sections.ts";

export function createHost(app: App): Host {
  const { view } = app;
  const keptItsRules = (): boolean => {
    const switches = view.timeline.run.log.filter(isEdit).filter(({ fields, tick }) => fields?.rules && tick > 0);
    const isSwitchedBack = (tick: number): boolean => switches.filter((each) => each.tick === tick).length % 2 === 0;
    return (
      app.source.builtIn?.rules === worldIn(view).settings.rules && switches.every(({ tick }) => isSwitchedBack(tick))
    );
  };
  return {
    view,
    get builtIn() {
      const { builtIn } = app.source;
      return builtIn && { ...builtIn, keptItsRules, best: () => bestScore(builtIn.name) };
    },
    catalog: { files: FILES, loadChapters, best: bestScore, card: (...given) => builtInCard(app, ...given) },
    open: (name) => openBuiltIn(app, name),
    act: (action) => act(app, action),
    announce,
    finish(message, result) {
      pause(view);
      announce(message, "unseen");
      if (!view.isMuted) playResult(result);
      if (result === "won") celebrate(view);
    },
    record(score, better) {
      const { builtIn, game } = app.source;
      const counts = builtIn && keptItsRules() && game === gameOf(app);
      if (counts) act(app, () => recordScore(builtIn.name, score, better));
    },
    save: () => void saveOnLeaving(app),
    run: (command) => runCommand(app, command),
    showsResult: () => !!resultOf(app),
    isShowing,
    isLesson: () => isPresenting() || !!document.querySelector("#panel:not([hidden]) > .lesson[open]:not(.off)"),
    showSection(section, focus) {
      showSection(section);
      if (!focus) return;
      // Tab may come before the next frame, and must find the fields.
      showPanel(app, true);
      tabInto(focus);
    },
    share: (table) => copyLink(view, table),
    embed: (table) => copyFrame(view, table, app.source),
    shareLine: (text, name) => copyLine(view, text, name),
    download: downloadTable,
  };
}

import type { Host } from "../modes/mode.ts";
import { celebrate } from "../view/flashes.ts";
import { pause, worldIn } from "../view/view.ts";
import { type App, act, gameOf } from "./app.ts";
import { PUZZLES } from "./catalog.ts";
import { runCommand } from "./commands.ts";
import { openBuiltIn } from "./open.ts";
import { copyLink, downloadTable } from "./share.ts";
import { playResult } from "./sound.ts";
import { bestScore, recordScore } from "./storage/progress.ts";
import { resultOf } from "./ui/caption.ts";
import { announce } from "./ui/message.ts";
import { isShowing, showSection } from "./ui/sections.ts";

export function createHost(app: App): Host {
  const { view } = app;
  return {
    view,
    get builtIn() {
      const { builtIn } = app.source;
      if (!builtIn) return undefined;
      const next = PUZZLES.includes(builtIn.name) ? PUZZLES[PUZZLES.indexOf(builtIn.name) + 1] : undefined;
      return {
        rules: builtIn.rules,
        best: () => bestScore(builtIn.name),
        openNext: next ? () => openBuiltIn(app, next) : undefined,
      };
    },
    act: (action) => act(app, action),
    announce,
    finish(message, score, better = Math.min) {
      const { builtIn, game } = app.source;
      pause(view);
      announce(message, "unseen");
      if (!app.muted) playResult(score === undefined ? "lost" : "won");
      if (score === undefined) return;
      celebrate(view);
      const counts = builtIn?.rules === worldIn(view).settings.rules && game === gameOf(app);
      if (counts) act(app, () => recordScore(builtIn.name, score, better));
    },
    run: (command) => runCommand(app, command),
    showsResult: () => !!resultOf(app),
    isShowing,
    showSection,
    share: (table) => copyLink(view, table),
    download: downloadTable,
  };
}

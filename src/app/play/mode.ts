// How the site plays a built-in game. It knows no more about the game than `mount` knows about anyone's plugin.

import { Refusal } from "../../timeline/refusal.ts";
import { restart, restartWith, startTable } from "../../timeline/restart.ts";
import { entitiesWith, OPENS_IN_EDITOR } from "../../tools/common/game.ts";
import type { GameEntry } from "../../tools/common/gameEntry.ts";
import { openInEditor } from "../../tools/common/gameTables.ts";
import { type Action, type Host, type Mode, openerOf, PASS, type Page } from "../../tools/common/mode.ts";
import { createGame, type Game, layerOf, randomSeed, replayOf } from "../../view/game.ts";
import type { Looks } from "../../view/looks.ts";
import { isBusy, pause } from "../../view/view.ts";
import { builtInTable } from "../catalog.ts";
import { gameProgress } from "./progress.ts";

const LOOKS = import.meta.glob<Looks & { name: string }>("../../games/*/looks.ts", { import: "plugin" });

export function modeOf(entry: GameEntry): Mode {
  const addLooks = openerOf(async () => {
    const layer = await layerOf(await LOOKS[`../../games/${entry.name}/looks.ts`]());
    return () => layer;
  });
  return {
    isOn: (world) => entitiesWith(world, entry.marker).length > 0,
    isExclusive: true,
    progress: entry.isLesson ? undefined : gameProgress,
    commands: { ...OPENS_IN_EDITOR.commands, pause: { label: "Pause a game", keys: ["Escape", "P"], keyLabel: "Esc" } },
    panel: `${OPENS_IN_EDITOR.panel}<button data-before="download" type="button" data-command="startLink"></button>`,
    open: (host) => addLooks(host, entry.isLesson ? lessonPage(entry, host) : gamePage(entry, host)),
  };
}

function lessonPage(entry: GameEntry, { view, share }: Host): Page {
  const page: Page = {
    actions: { edit: () => openInEditor(view.timeline, entry), startLink: () => share(startTable(view.timeline)) },
    hints() {
      const [byKeys, touch] = [false, true].map((isTouch) => page.help?.(view.timeline.main.world, isTouch) ?? "");
      const keys = byKeys.split("\n").map((line) => line.split(": "));
      return [...keys.map(([key, label = ""]) => ({ key, label })), { touch }, ["charts"], ["run"], ["restart"]];
    },
  };
  return page;
}

function gamePage(entry: GameEntry, host: Host): Page {
  const { view } = host;
  const { timeline } = view;

  /** Starts the player's own game, with a new seed. A game that generates its table is opened afresh after a link. */
  function newGame(): unknown {
    const { builtIn } = host;
    if (!builtIn && entry.isGenerated) return host.open(entry.name);
    const seed = randomSeed();
    const fresh = builtIn && { ...builtInTable(builtIn.name, seed), rules: timeline.main.world.settings.rules };
    restartWith(timeline, "New game", (table) => fresh ?? { ...table, seed }, { isMove: true });
    return host.run("start");
  }

  const game: Game = createGame(view, {
    get records() {
      const { builtIn } = host;
      const whyNot = (): string | undefined =>
        builtIn?.keptItsRules() ? undefined : `Only a game under ${builtIn?.rules} rules throughout counts.`;
      return builtIn && { best: builtIn.best, keep: host.record, whyNot };
    },
    newGame,
    share: host.share,
    finish: ({ title, result = "lost" }) => host.finish(`${title}.`, result),
  });
  const refuseOtherRules: Action = () => {
    if (entry.isSeeded) throw new Refusal("This game is played under exact rules only.");
    return PASS;
  };
  const isReplay = (): boolean => !host.builtIn && timeline.run.end <= (timeline.run.start.replay?.ticks ?? -1);

  return {
    isLive: true,
    screen: game.screen,
    afterTick: game.afterTick,
    gesture() {
      if (!isBusy(view) && !game.isOver()) host.run("start");
      return undefined;
    },
    leavesKey: (key) => game.isOver() || (key === "Space" && !isBusy(view)),
    actions: {
      place: () => (game.isOver() ? game.confirm() : undefined),
      pause: () => (isBusy(view) ? pause(view) : game.isOver() || host.run("start")),
      run: () => (game.isOver() && !isBusy(view) ? game.confirm() : PASS),
      restart() {
        if (isReplay()) return game.watch();
        // An earlier release may have stored the game without its start.
        if (timeline.run.start.stats.ticks > 0) return newGame();
        restart(timeline);
        return host.run("start");
      },
      edit() {
        host.save();
        return openInEditor(timeline, entry);
      },
      link: () => (entry.isGenerated ? host.share(replayOf(timeline)) : PASS),
      startLink: () => host.share(startTable(timeline)),
      rules: refuseOtherRules,
      compare: refuseOtherRules,
    },
  };
}

// What stands around the table and over it: a game's score and buttons, and any mode's card.
import type { Result } from "../../tools/common/mode.ts";
import { byId } from "../../view/dom.ts";
import { createScreen, ICONS, type Screen, type ScreenButton, type ScreenCard } from "../../view/screen.ts";
import { isBusy, worldIn } from "../../view/view.ts";
import { type App, act, isLive, loadingOf, pagesOf } from "../app.ts";
import { COMMANDS, isLeftOut, runCommand } from "../commands.ts";
import { isEmbedded } from "../flags.ts";

export function setUpScreen(): Screen {
  const screen = createScreen(byId("stage"), byId("panes"), () => (document.activeElement as HTMLElement).blur());
  screen.parts.card.id = "result";
  screen.parts.top.id = "scoreboard";
  return screen;
}

export function resultOf(app: App): Result | undefined {
  const result = isBusy(app.view) ? undefined : pagesOf(app).flatMap((page) => page.result?.() ?? [])[0];
  return result && { ...result, actions: result.actions.filter(([command]) => !isLeftOut(command)) };
}

export function showScreen(app: App): void {
  const { view, screen } = app;
  const button = (command: string, label = COMMANDS[command].label, icon?: string): ScreenButton => ({
    label,
    icon,
    press: () => act(app, () => runCommand(app, command)),
  });
  const cardOf = ({ title, text, won, stars, actions }: Result): ScreenCard => ({
    title,
    text,
    stars,
    isWon: won,
    isLow: true,
    buttons: actions.map(([command, label]) => button(command, label)),
  });
  const [own, result] = [
    pagesOf(app)
      .find((page) => page.screen)
      ?.screen?.(),
    resultOf(app),
  ];
  const isAlone = !!own && byId("panel").hidden && !isEmbedded();
  const pauser = isBusy(view) ? button("run", "Pause", ICONS.pause) : button("run", "Play", ICONS.run);
  const chrome = [
    button("tables", "Games", ICONS.games),
    ...(isLive(app) ? [pauser] : []),
    button("panel", "Panel", ICONS.more),
  ];
  document.body.classList.toggle("game", !!own);
  document.body.classList.toggle("alone", isAlone);
  document.body.classList.toggle("loading", !!loadingOf(app));
  screen.show({
    ...own,
    ...(isAlone && { title: worldIn(view).settings.name, chrome }),
    ...(result && { card: cardOf(result) }),
  });
  if (!view.fault) screen.alert(undefined);
}

// The frame that `mount` puts into someone's page: a game's screen, with its buttons and its keys.
import type { Table } from "../table/schema.ts";
import { restart, restartWith } from "../timeline/restart.ts";
import type { Timeline } from "../timeline/timeline.ts";
import { addControls } from "./controls.ts";
import { make } from "./dom.ts";
import { createGame, type GameHost } from "./game.ts";
import { hasGame, type Layer } from "./layer.ts";
import { mount } from "./mount.ts";
import { recordsUnder, type SavedGame } from "./savedGame.ts";
import { createScreen, ICONS, type ScreenButton } from "./screen.ts";
import { freshFor, isPlayingBack, nothingHeld, pause, resume, type View, waitForPlayer, worldIn } from "./view.ts";

interface Setup {
  layers: Layer[];
  paused?: boolean;
  debug?: boolean;
  controls?: boolean;
  storageKey?: string;
  /** Someone's run, to show before the player's own game. */
  replay?: Timeline;
  nextSeed(): number | undefined;
  linkTo?(replay: Table): Promise<string>;
}

const FRAME =
  "position: relative; display: flex; flex-direction: column; width: 100%; height: 100%; aspect-ratio: 4 / 3; outline: none; background: #0b1018; color: #e8eef7; font: 15px / 1.35 system-ui, sans-serif";

/** Shows why a table could not be mounted. A later `showGame` in the same element removes the message. */
export function showRefusal(element: HTMLElement, text: string): void {
  const alert = element.appendChild(make("p", { role: "alert", className: "carom-refusal" }, `Carom: ${text}`));
  alert.style.cssText =
    "margin: 0; padding: 16px; background: #141c29; color: #ffb4a8; font: 15px system-ui, sans-serif";
}

export async function showGame(
  element: HTMLElement,
  saved: SavedGame,
  setup: Setup,
): Promise<{ view: View; destroy(): void }> {
  const { layers, controls, replay, linkTo } = setup;
  const isGame = hasGame(layers);
  element.querySelector(":scope > .carom-refusal")?.remove();
  const [stage, surface] = [make("div"), make("div")];
  const frame = element.appendChild(make("div", { tabIndex: 0, role: "group", ariaLabel: "Carom" }, stage));
  frame.style.cssText = FRAME;
  stage.style.cssText = "position: relative; flex: 1";
  surface.style.cssText = `position: absolute; inset: 0; display: flex`;
  if (layers.some(({ pointer, touches }) => pointer || touches)) surface.style.touchAction = "none";
  const focus = (): void => frame.focus({ preventScroll: true });
  const screen = createScreen(stage, surface, focus);
  if (!isGame) screen.parts.status.role = "status";
  if (saved.notice) console.warn(`Carom: ${saved.notice}`);
  screen.alert(saved.notice);
  saved.timeline.main.world.onWarning = screen.alert;

  const view = await mount(surface, replay ?? saved.timeline, frame, {
    layers,
    movingTakesOver: !isGame,
    act(action) {
      action();
      view.dirty = true;
    },
    leavesKey: () => game.isOver(),
    onFault: screen.alert,
    afterFrame() {
      const state = game.screen();
      const status =
        !isGame && isPlayingBack(view)
          ? [state.status, "Replaying: play to take over"].filter(Boolean).join(" · ")
          : state.status;
      screen.show({ ...state, status, title: isGame ? worldIn(view).settings.name : undefined, chrome: chrome() });
      frame.style.background = state.color ?? "#0b1018";
      // A game keeps its timeline out of sight until it is paused.
      showControls?.(!!controls || (!view.running && !game.isOver()));
    },
  });

  const records = recordsUnder(setup.storageKey);
  const host: GameHost = {
    get records() {
      return view.timeline === saved.timeline ? records : undefined;
    },
    newGame() {
      const seed = setup.nextSeed();
      if (view.timeline !== saved.timeline) {
        // The player's own game has been waiting behind the replay.
        Object.assign(view, freshFor(saved.timeline));
        history.replaceState(history.state, "", location.href.split("#")[0]);
      } else if (seed === undefined) restart(view.timeline);
      else restartWith(view.timeline, "Restart", (table) => ({ ...table, seed }));
      Object.assign(view, { held: nothingHeld(), focus: undefined });
      screen.alert(undefined);
      if (isGame) resume(view);
    },
    share:
      linkTo &&
      (async (run) => {
        const link = await linkTo(run).catch(({ message }: Error) => void screen.alert(`No link: ${message}.`));
        if (!link) return;
        const copying = (async () => navigator.clipboard.writeText(link))();
        await copying.then(
          () => screen.alert("Link copied. It plays this game again."),
          () => prompt("Copy this link. It plays this game again.", link),
        );
      }),
  };
  const game = createGame(view, host);
  view.layers = [...layers, { afterTick: game.afterTick }];
  const showControls = controls || isGame ? addControls(view, frame, host.newGame, !!controls) : undefined;

  function chrome(): ScreenButton[] {
    const button = (label: string, icon: string, action: () => unknown): ScreenButton => ({
      label,
      icon,
      press: () => view.act(action),
    });
    const mute = button(view.isMuted ? "Sound on" : "Mute", view.isMuted ? ICONS.muted : ICONS.sound, () =>
      Object.assign(view, { isMuted: !view.isMuted }),
    );
    const sound = layers.some(({ sounds }) => sounds) ? [mute] : [];
    if (!isGame || controls) return sound;
    return [
      view.running ? button("Pause", ICONS.pause, () => pause(view)) : button("Play", ICONS.run, () => resume(view)),
      ...sound,
    ];
  }

  frame.addEventListener("keydown", ({ key, target, repeat }) => {
    if (key === "Enter" && target === frame && !repeat && game.isOver()) view.act(game.confirm);
  });
  // A resumed game waits for the player, who would not be ready for it to carry on at full speed.
  const isResumed = isGame && !replay && view.timeline.now.tick > 0;
  Object.assign(view, { running: !setup.paused && !(controls && saved.wasPaused) && !isResumed, debug: !!setup.debug });
  view.isWaitingForPlayer = isResumed && !setup.paused;
  if (isGame)
    surface.addEventListener("pointerdown", () => !view.running && !game.isOver() && !view.fault && resume(view));
  if ((showControls || layers.some(({ keys }) => keys)) && document.activeElement === document.body) focus();

  // A phone may close a hidden page without any further event, so the game is saved as soon as the page is hidden.
  const leave = (): void => {
    if (isGame && view.running) waitForPlayer(view);
    saved.save(!view.running);
  };
  document.addEventListener("visibilitychange", () => document.hidden && leave(), view.life);

  function destroy(): void {
    view.life.abort();
    const hadFocus = frame.contains(document.activeElement);
    frame.remove();
    // React's strict mode mounts twice, and the second table may be there before the first one goes.
    if (hadFocus) element.querySelector<HTMLElement>("[role=group][aria-label=Carom]")?.focus({ preventScroll: true });
    saved.save(!view.running);
  }
  return { view, destroy };
}

import { worldsOf } from "../timeline/timeline.ts";
import { byId } from "../view/dom.ts";
import { mount } from "../view/mount.ts";
import { type View, waitForPlayer } from "../view/view.ts";
import { pageActions } from "./actions.ts";
import { followFlags, followReload, noteForReload } from "./address.ts";
import { type App, act, isLive, loadingOf, pagesOf } from "./app.ts";
import { autosave, saveOnLeaving, showSaveStatus } from "./autosave.ts";
import { builtInTable } from "./catalog.ts";
import { consoleFor } from "./console.ts";
import { timelineFor } from "./document.ts";
import { setUpEmbed } from "./embed.ts";
import { hasFlag, isEmbedded } from "./flags.ts";
import { createHost } from "./host.ts";
import { listenToKeys } from "./keys.ts";
import { openAddress, openFile } from "./open.ts";
import { endFrame, timerFor } from "./readings/timings.ts";
import { hideStaleLink } from "./share.ts";
import { playBounces, wakeSound } from "./sound.ts";
import { readPreferences } from "./storage/preferences.ts";
import { showCaption } from "./ui/caption.ts";
import { setUpControls, showControls } from "./ui/controls.ts";
import { setUpGameList } from "./ui/gameList.ts";
import { setUpPanel, showPanel } from "./ui/panel.ts";
import { setUpScreen, showScreen } from "./ui/screen.ts";
import { closeDialogs, isShowing } from "./ui/sections.ts";
import { explainPause, showStatus } from "./ui/status.ts";

async function start(): Promise<void> {
  const app = { source: { savedChanges: 0 }, pages: new Map(), timings: new Map() } as App;
  const view: View = await mount(byId("panes"), timelineFor(builtInTable("lab3")), window, {
    layers: [],
    hasCamera: true,
    act: (action) => act(app, action),
    onSlowTick: (ms, isGivenUp) => explainPause(view, ms, isGivenUp),
    onFault: (text) => app.screen.alert(text),
    isSuspended: () => !!document.querySelector("dialog[open]") || !!loadingOf(app),
    leavesKey: (key) => pagesOf(app).some((page) => page.leavesKey?.(key)),
    // Reading the clock around every system costs more than a contact does, so it is done only for the readout.
    timer: () => (isShowing("readout-section") ? timerFor(app.timings) : undefined),
  });
  app.view = view;
  app.host = createHost(app);
  app.actions = pageActions(app);
  app.screen = setUpScreen();
  const hasOwnSounds = (): boolean => view.layers.some((layer) => layer.sounds);
  app.layer = { afterTick: () => view.isMuted || hasOwnSounds() || playBounces(worldsOf(view.timeline)[0]) };
  if (isEmbedded()) setUpEmbed(view);
  setUpPanel(app);
  setUpControls(app);
  setUpGameList(app);

  const startsPaused = hasFlag("paused");
  act(app, () => Object.assign(view, { isMuted: readPreferences().muted ?? false }));
  followReload();
  const opening = openAddress(app);
  act(app, () => opening);
  await Promise.allSettled([opening]);
  await Promise.allSettled([loadingOf(app)]);

  listenToKeys(app);
  listenToFiles(app);
  listenToLeaving(app);
  for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => view.isMuted || wakeSound());
  view.dirty = true;
  view.afterFrame = (changedByUser) => {
    afterFrame(app, changedByUser);
    window.carom ??= consoleFor(app, startsPaused);
  };
}

function afterFrame(app: App, changedByUser: boolean): void {
  endFrame(app.timings);
  autosave(app);
  showSaveStatus(app);
  followFlags(app.view);
  hideStaleLink(app.view);
  showControls(app);
  showStatus(app);
  showCaption(app);
  showScreen(app);
  showPanel(app, changedByUser || !app.view.running);
}

function listenToFiles(app: App): void {
  const open = (file?: File): void => {
    closeDialogs();
    if (file) act(app, () => openFile(app, file));
  };
  const picker = byId<HTMLInputElement>("file");
  picker.onchange = () => {
    open(picker.files?.[0]);
    picker.value = "";
  };
  const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => carriesFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
}

function listenToLeaving(app: App): void {
  addEventListener("popstate", () => act(app, () => openAddress(app)));
  // A phone may close a hidden page without any further event, so the work is saved as soon as the page is hidden.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && isLive(app) && app.view.running) waitForPlayer(app.view);
    if (document.hidden) saveOnLeaving(app);
  });
  addEventListener("beforeunload", (event) => {
    const [hadPlace, isSafe] = [!!app.source.place, saveOnLeaving(app)];
    if (!hadPlace && app.source.place) noteForReload(app.source.place.id);
    if (isSafe) return;
    event.preventDefault();
    // Chrome before 119 asks only if this is set.
    event.returnValue = true;
  });
}

// Not awaited: Pixi's lazily loaded renderer imports this module's chunk, and would wait for it for ever.
void start();

import { createGame } from "../game/game.ts";
import type { Table } from "../table/schema.ts";
import { snapshot } from "../table/simulation.ts";
import { hasFlag } from "./address.ts";
import { act, createApp } from "./app.ts";
import { saveOnLeaving, saveWork } from "./autosave.ts";
import { builtInTable } from "./catalog.ts";
import { listenToKeys } from "./input/keys.ts";
import { listenToPointer } from "./input/pointer.ts";
import { startLoop, stepTicks } from "./loop.ts";
import { openAddress, openFile, openText } from "./open.ts";
import { addPane } from "./panes.ts";
import { wakeSound } from "./sound.ts";
import { readPreferences } from "./storage/preferences.ts";
import { showCaption } from "./ui/caption.ts";
import { setUpControls, showControls } from "./ui/controls.ts";
import { byId, closeDialogs } from "./ui/dom.ts";
import { setUpPanel, showPanel } from "./ui/panel.ts";
import { offerReadout } from "./ui/readout.ts";

declare global {
  interface Window {
    /** For the console and for tests. `load` throws a TableError, and the open table then stays. */
    carom?: { snapshot(): Table; load(text: string): void; step(ticks?: number): void };
  }
}

const app = createApp(createGame(builtInTable("lab3")));
app.game.running = !hasFlag("paused");
app.debug = hasFlag("debug");

function listenToFiles(): void {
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

function afterFrame(changedByUser: boolean): void {
  if (app.triedWork !== app.game.work) act(app, () => saveWork(app));
  showControls(app);
  showCaption(app);
  showPanel(app, changedByUser || !app.game.running);
  window.carom ??= {
    snapshot: () => snapshot(app.game.world),
    load: (text) => openText(app, text),
    step: (ticks = 1) => stepTicks(app, ticks),
  };
}

async function start(): Promise<void> {
  act(app, () => Object.assign(app, { muted: readPreferences().muted ?? false }));
  const opening = openAddress(app);
  act(app, () => opening);
  await Promise.all([addPane(app, 0), Promise.allSettled([opening])]);
  offerReadout(app);

  setUpControls(app);
  setUpPanel(app);
  listenToKeys(app);
  listenToPointer(app);
  listenToFiles();
  addEventListener("hashchange", () => location.hash && act(app, () => openAddress(app)));
  // A phone may close a hidden page without another word.
  document.addEventListener("visibilitychange", () => document.hidden && act(app, () => saveOnLeaving(app)));
  for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => app.muted || wakeSound());
  startLoop(app, afterFrame);
}

// Not awaited: Pixi's lazily loaded renderer imports this module's chunk, and would wait for it for ever.
void start();

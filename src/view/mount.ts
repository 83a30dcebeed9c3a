import { createPane, destroyPane } from "../render/pane.ts";
import { renderTable } from "../render/renderTable.ts";
import { type Timeline, worldsOf } from "../timeline/timeline.ts";
import { listenToFingers, listenToHeldKeys } from "./input.ts";
import { startLoop } from "./loop.ts";
import { listenToPointer } from "./pointer.ts";
import { freshFor, type View, type ViewOptions } from "./view.ts";

/** Draws and runs a timeline in the element. Held keys count while the focus is within `keysFrom`. */
export async function mount(
  element: HTMLElement,
  timeline: Timeline,
  keysFrom: HTMLElement | Window,
  options: ViewOptions,
): Promise<View> {
  const view: View = {
    ...options,
    ...freshFor(timeline),
    element,
    panes: [],
    running: false,
    debug: false,
    clock: { owed: 0, speed: 1 },
    isMuted: false,
    life: new AbortController(),
  };
  const redraw = (): void => {
    view.dirty = true;
  };
  const sizes = new ResizeObserver(redraw);
  let panesAskedFor = 0;
  // A second pane is made when a second world first needs it, and then kept.
  const addPanes = async (): Promise<void> => {
    if (panesAskedFor >= worldsOf(view.timeline).length) return;
    panesAskedFor++;
    const pane = await createPane(element, redraw);
    view.panes.push({ element: pane.element, render: (scene) => renderTable(pane, scene) });
    view.life.signal.addEventListener("abort", () => destroyPane(pane));
    sizes.observe(pane.element);
  };
  await addPanes();

  // Moving the window to a screen of another pixel density resizes no element, so it is watched separately.
  const watchDensity = (): void => {
    redraw();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchDensity, {
      once: true,
      signal: view.life.signal,
    });
  };
  watchDensity();
  view.life.signal.addEventListener("abort", () => sizes.disconnect());
  listenToHeldKeys(view, keysFrom);
  // The fingers come first, because they must see that a game is paused before a gesture resumes it.
  listenToFingers(view);
  listenToPointer(view);
  startLoop(view, addPanes);
  return view;
}

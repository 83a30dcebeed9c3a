// "carom/view": a table, drawn and running in any page.
import { checkFullTable } from "./builtIn.ts";
import type { Plugin as HeadlessPlugin, Merged, World } from "./index.ts";
import { pluginsFor } from "./simulation.ts";
import type { TableInput } from "./table/schema.ts";
import { catchUp, seek } from "./timeline/timeline.ts";
import { addControls } from "./view/controls.ts";
import { make } from "./view/dom.ts";
import type { Layer } from "./view/layer.ts";
import { stepTicks } from "./view/loop.ts";
import { mount as mountTimeline } from "./view/mount.ts";
import { openGame } from "./view/savedGame.ts";
import { isPlayingBack, pause, resume } from "./view/view.ts";

export type { Painter } from "./render/painter.ts";

/** A plugin, with its part on the page. */
export type Plugin<D = Record<never, never>> = HeadlessPlugin<D> &
  Pick<Layer<World<D>>, "keys" | "pointer" | "status" | "draw" | "drawUnder">;

export interface MountOptions<All extends readonly unknown[] = []> {
  plugins?: readonly [...{ [I in keyof All]: Plugin<All[I]> }];
  paused?: boolean;
  debug?: boolean;
  /** Adds a bar, and keys, to pause, restart, rewind and show the debug boxes. */
  controls?: boolean;
  /** Keeps the game in localStorage under this key, and carries on from there the next time. */
  storageKey?: string;
}

export interface Mounted<D = Record<never, never>> {
  world: World<D>;
  /** Runs this many ticks at once. After a `seek` they repeat the input that was logged. */
  step(ticks?: number): void;
  /** Goes back or forward to a tick. */
  seek(tick: number): void;
  pause(): void;
  run(): void;
  destroy(): void;
}

/** Draws and runs the table inside the element, which it fills. Rejects with a TableError if the table is unsound. */
export async function mount<All extends readonly unknown[] = []>(
  element: HTMLElement,
  table: TableInput,
  options: MountOptions<All> = {},
): Promise<Mounted<Merged<All>>> {
  if (!(element instanceof HTMLElement)) throw new Error(`mount needs an element to draw in, and got ${element}`);
  const { paused = false, debug = false, controls, storageKey } = options;
  const plugins = (options.plugins ?? []) as Plugin[];
  const start = checkFullTable(table);
  const { timeline, notice, wasPaused, save } = openGame(start, pluginsFor(start, plugins), storageKey);
  const { world } = timeline.main;

  const [status, surface] = [make("div", { role: "status" }), make("div")];
  const frame = element.appendChild(make("div", { tabIndex: 0, role: "group", ariaLabel: "Carom" }, status, surface));
  frame.style.cssText = `display: flex; flex-direction: column; width: 100%; height: 100%; aspect-ratio: 4 / 3; outline: none; background: #0b1018; color: #e8eef7; font: 15px system-ui, sans-serif`;
  status.style.cssText = "padding-top: 8px; text-align: center; font-weight: 600";
  status.hidden = !plugins.some((plugin) => plugin.status);
  if (notice) {
    console.warn(`Carom: ${notice}`);
    const alert = make("div", { role: "alert", onclick: () => alert.remove() }, notice);
    alert.style.cssText = "padding: 8px; text-align: center; color: #ffd166";
    frame.prepend(alert);
  }
  surface.style.cssText =
    "position: relative; display: flex; flex: 1; min-height: 0; -webkit-user-select: none; user-select: none";
  const playback = surface.appendChild(make("div", { hidden: true }, "Replaying. Play to take over."));
  playback.style.cssText =
    "position: absolute; z-index: 1; inset: 45% 0 auto; text-align: center; color: #ffd166; pointer-events: none";
  if (plugins.some((plugin) => plugin.pointer)) surface.style.touchAction = "none";

  const view = await mountTimeline(surface, timeline, frame, {
    layers: plugins,
    movingTakesOver: true,
    act(action) {
      action();
      view.dirty = true;
    },
    afterFrame() {
      const text = plugins.flatMap((plugin) => plugin.status?.(world) ?? []).join(" · ");
      if (status.textContent !== text) status.textContent = text;
      playback.hidden = !isPlayingBack(view);
      showControls?.();
    },
  });
  const showControls = controls ? addControls(view, frame) : undefined;
  Object.assign(view, { running: !paused && !(controls && wasPaused), debug });
  const takesKeys = controls || plugins.some((plugin) => plugin.keys);
  if (takesKeys && document.activeElement === document.body) frame.focus({ preventScroll: true });

  // A phone may close a hidden page without another word.
  document.addEventListener("visibilitychange", () => document.hidden && save(!view.running), view.life);

  return {
    world: world as unknown as World<Merged<All>>,
    step: (ticks = 1) => stepTicks(view, ticks),
    seek(tick) {
      if (!Number.isInteger(tick)) throw new Error(`seek needs a whole number of ticks, and got ${tick}`);
      seek(timeline, tick);
      catchUp(timeline);
      stepTicks(view, tick - timeline.now.tick);
    },
    pause: () => pause(view),
    run: () => resume(view),
    destroy() {
      view.life.abort();
      const hadFocus = frame.contains(document.activeElement);
      frame.remove();
      // React's strict mode mounts twice, and the second table may be there before the first one goes.
      if (hadFocus)
        element.querySelector<HTMLElement>("[role=group][aria-label=Carom]")?.focus({ preventScroll: true });
      save(!view.running);
    },
  };
}

import { height, type Point, type Rect, width } from "../math/rect.ts";
import type { Viewport } from "../render/painter.ts";
import type { Scene } from "../render/scene.ts";
import type { Input, World } from "../sim/world.ts";
import { type Area, areaOf } from "../table/area.ts";
import { isEdit } from "../timeline/run.ts";
import { isCaughtUp, settle, type Timeline, worldsOf } from "../timeline/timeline.ts";
import { type Camera, fittedCamera, viewportOf } from "./camera.ts";
import type { Clock } from "./clock.ts";
import type { Layer } from "./layer.ts";

/** One canvas. Only mount.ts knows Pixi, so all else here, and every mode, loads without a page. */
export interface Pane {
  element: HTMLElement;
  render(scene: Scene): void;
}

/** A timeline on the screen. */
export interface View extends ViewOptions {
  element: HTMLElement;
  timeline: Timeline;
  /** One for each of the timeline's worlds. */
  panes: Pane[];
  /** The pane that was pressed last. */
  side: number;
  camera: Camera;
  /** Use `areaIn`. */
  area?: Area & { key: string };

  running: boolean;
  debug: boolean;
  clock: Clock;
  /** While set, ticks run as fast as they can, for as long as it returns true. */
  hurry?: () => boolean;
  /** The tick being played: when it began, and the timeline's revision then. */
  playing?: { since: number; revision: number };
  /** The revision at which the clock last ran a tick. Until it changes, the picture can be drawn between ticks. */
  smoothAt?: number;
  /** The share of the asked pace that the ticks achieve. */
  pace: number;
  /** Something has changed that the next frame must show. */
  dirty: boolean;

  /** By `code`, the name of each bound key that is down. One that is let go stays until a tick has seen it. */
  keys: Map<string, { name: string; isDown: boolean; isSeen: boolean }>;
  /** Input that is to last one tick, such as that of a button. Each tick takes the first. */
  pressed: Input[];
  pointer?: Point & { down: boolean };
  /** The pointer went down after the last tick. The next one sees that, however short the tap. */
  wasTapped?: boolean;
  hasPointerMoved?: boolean;
  flashes: Flash[];
  /** By world, where its balls were after each of the last few ticks. */
  wakes: Map<World, Wake>;
  /** Aborting it removes every listener, and ends the loop. */
  life: AbortController;
}

export interface ViewOptions {
  layers: Layer[];
  /** Whether the wheel, two fingers and the other mouse buttons move the camera. */
  hasCamera?: boolean;
  /** Whether moving the pointer, like a press, ends the playback of logged input. */
  movingTakesOver?: boolean;
  /** While set, the pointer and the wheel are left to the page around. */
  isPassive?: boolean;
  /** Runs what the user does with the pointer. */
  act(action: () => unknown): void;
  /** While true, the clock stands still. */
  isSuspended?(): boolean;
  /** If it returns a function, each system, and rendering, is run through that. */
  timer?(): (<T>(system: object | "render", work: () => T) => T) | undefined;
  /** A tick under the lab's rules has held the page up for this long, and the table is now paused. */
  onSlowTick?(ms: number, isGivenUp: boolean): void;
  afterFrame?(changedByUser: boolean): void;
}

export interface Flash extends Point {
  world: World;
  color: number;
  /** CSS pixels. */
  size: number;
  /** From 0 to 1. A negative age is a flash still to come. */
  age: number;
  lifeMs: number;
  /** A spark flies this way, in radians. Without it, the flash is a ring that spreads. */
  heading?: number;
  /** Instead of either, this lights up. */
  lights?: Rect;
}

export interface Wake {
  revision: number;
  ticks: Map<number, Point>[];
}

/** All that belongs to the table on show, and starts afresh with another. */
export const freshFor = (timeline: Timeline) =>
  ({
    timeline,
    side: 0,
    camera: fittedCamera(),
    area: undefined,
    hurry: undefined,
    playing: undefined,
    smoothAt: undefined,
    pace: 1,
    pressed: [],
    flashes: [],
    wakes: new Map(),
    dirty: true,
  }) satisfies Partial<View>;

export const worldIn = ({ timeline }: View): World => timeline.main.world;

/** The world of the pane that was pressed last. */
export const sideIn = (view: View): World => worldsOf(view.timeline)[view.side] ?? worldIn(view);

export function areaIn(view: View): Area {
  const { revision, main } = view.timeline;
  const key = `${revision} ${main.at.applied}`;
  if (view.area?.key !== key) view.area = { ...areaOf(main.world, view.area), key };
  return view.area;
}

export function viewportIn(view: View, { element }: Pane = view.panes[0]): Viewport {
  const { outline } = areaIn(view);
  const { clientWidth: across, clientHeight: down } = element;
  const isTurned =
    down > 1.2 * across && width(outline) > height(outline) && view.layers.some((layer) => layer.turnsUpright);
  return { ...viewportOf(view.camera, outline, isTurned ? down : across, isTurned ? across : down), isTurned };
}

/** Whether ticks are being run, by the clock or otherwise. */
export const isBusy = (view: View): boolean => view.running || !!view.hurry || !isCaughtUp(view.timeline);

/** Whether logged input is being played back, which the player's own would replace. */
export const isPlayingBack = ({ timeline: { run, now }, running }: View): boolean =>
  running && now.tick < run.end && run.log.some((entry) => !isEdit(entry));

/** Keys that were tapped during the pause are for stepping, and do not all fire now. */
export function resume(view: View): void {
  if (!view.running) for (const [code, { isDown }] of view.keys) if (!isDown) view.keys.delete(code);
  view.running = true;
}

/** Stops at a whole tick. A slow one that is under way is given up. */
export function pause(view: View): void {
  view.running = false;
  view.hurry = undefined;
  view.dirty = true;
  settle(view.timeline);
}

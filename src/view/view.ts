import { height, type Point, type Rect, width } from "../math/rect.ts";
import type { Viewport } from "../render/painter.ts";
import type { Scene } from "../render/scene.ts";
import type { World } from "../sim/world.ts";
import { type Area, areaOf } from "../table/area.ts";
import { isEdit } from "../timeline/run.ts";
import { isCaughtUp, settle, type Timeline, worldsOf } from "../timeline/timeline.ts";
import { around, type Camera, fittedCamera, viewportOf } from "./camera.ts";
import type { Clock } from "./clock.ts";
import type { Held } from "./input.ts";
import type { Layer } from "./layer.ts";
import type { Shot } from "./looks.ts";

/** One canvas. Only mount.ts imports the Pixi code behind it, so the other modules can load without a page. */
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
  /** A cache. Read it through `areaIn`. */
  area?: Area & { key: string };

  running: boolean;
  /** Set while the page, and not the player, has paused a game. Any of the game's keys then sets it going. */
  isWaitingForPlayer?: boolean;
  debug: boolean;
  clock: Clock;
  /** While set, ticks run as fast as they can, for as long as it returns true. */
  hurry?: () => boolean;
  /** The tick being played: when it began, and the timeline's revision then. */
  playing?: { since: number; revision: number };
  /** The revision at which the clock last ran a tick. Until it changes, the picture can be drawn between ticks. */
  smoothAt?: number;
  /** The share of the chosen speed that is really achieved: 1 if the ticks keep up. */
  pace: number;
  /** Something has changed that the next frame must show. */
  dirty: boolean;

  held: Held;
  /** The middle of the view while it follows a ball, and by how many pixels the picture is shaking. */
  focus?: Point;
  shake: number;
  /** The length of the last frame. */
  frameMs: number;
  /** The clock stands still until this time, so that the player can find their bearings. */
  waitsUntil: number;
  isMuted: boolean;
  /** What a plugin has thrown. It is shown over the table until the game is run again. */
  fault?: string;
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
  /** Runs an action of the user's. The page may announce its result. */
  act(action: () => unknown): void;
  /** While true, the clock stands still. */
  isSuspended?(): boolean;
  /** Whether a key that the game binds goes to the page for now, as all keys do once the game is over. */
  leavesKey?(key: string): boolean;
  /** If this returns a function, each system and the rendering are run through it, to time them. */
  timer?(): (<T>(system: object | "render", work: () => T) => T) | undefined;
  /** Called when a tick under lab rules has held the page up for `ms`, and the table has been paused. */
  onSlowTick?(ms: number, isGivenUp: boolean): void;
  onFault?(text: string): void;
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
  /** In place of a spark or a ring: a wall to light up, or a text to float up. */
  lights?: Rect;
  text?: string;
}

export interface Wake {
  revision: number;
  ticks: Map<number, Point>[];
}

export const nothingHeld = (): Held => ({ keys: new Map(), fingers: new Map(), hasMoved: false, before: [] });

/** The fields of a view that belong to one table, with the values that they start with. */
export const freshFor = (timeline: Timeline) =>
  ({
    timeline,
    side: 0,
    camera: fittedCamera(),
    area: undefined,
    isWaitingForPlayer: false,
    hurry: undefined,
    playing: undefined,
    smoothAt: undefined,
    pace: 1,
    held: nothingHeld(),
    focus: undefined,
    shake: 0,
    frameMs: 0,
    waitsUntil: 0,
    fault: undefined,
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

export const shotIn = (view: View): Shot | undefined =>
  view.layers.findLast((layer) => layer.camera)?.camera?.(worldIn(view));

/** The part of the table that the view is fitted to. */
export const outlineIn = (view: View): Rect => shotIn(view) ?? areaIn(view).outline;

export function viewportIn(view: View, { element }: Pane = view.panes[0]): Viewport {
  const shot = shotIn(view);
  const outline = shot ?? areaIn(view).outline;
  const { clientWidth, clientHeight } = element;
  const isTurned = !!shot?.turns && clientHeight > 1.1 * clientWidth && width(outline) > height(outline);
  const [across, down] = isTurned ? [clientHeight, clientWidth] : [clientWidth, clientHeight];
  const shown = shot?.span && view.focus ? around(view.focus, shot.span, shot, across / down) : outline;
  return { ...viewportOf(view.camera, shown, across, down), isTurned };
}

/** The point of the table that is at this point of the window. */
export function onTable(view: View, { x, y }: Point, pane: Pane = view.panes[0]): Point {
  const { left, top, scale, isTurned } = viewportIn(view, pane);
  const { clientWidth, clientHeight } = pane.element;
  const frame = pane.element.getBoundingClientRect();
  // The page around may scale the pane with CSS.
  const inPane = {
    x: ((x - frame.left) * clientWidth) / frame.width,
    y: ((y - frame.top) * clientHeight) / frame.height,
  };
  const [across, down] = isTurned ? [clientHeight - inPane.y, inPane.x] : [inPane.x, inPane.y];
  return { x: left + across / scale, y: top + down / scale };
}

/** Whether ticks are being run, by the clock or otherwise. */
export const isBusy = (view: View): boolean => view.running || !!view.hurry || !isCaughtUp(view.timeline);

/** Whether logged input is being played back, which the player's own would replace. */
export const isPlayingBack = ({ timeline: { run, now }, running }: View): boolean =>
  running && now.tick < run.end && run.log.some((entry) => !isEdit(entry));

/** Sets the clock going. Taps made during the pause were meant for single steps, so they are dropped. */
export function resume(view: View): void {
  for (const all of view.running ? [] : [view.held.keys, view.held.fingers]) {
    for (const [code, { isDown }] of all) if (!isDown) (all as Map<unknown, unknown>).delete(code);
  }
  Object.assign(view, { running: true, isWaitingForPlayer: false, fault: undefined, dirty: true });
}

export function waitForPlayer(view: View): void {
  pause(view);
  view.isWaitingForPlayer = true;
}

/** Stops at a whole tick. A slow tick that is under way is abandoned. */
export function pause(view: View): void {
  view.running = view.isWaitingForPlayer = false;
  view.hurry = undefined;
  view.dirty = true;
  settle(view.timeline);
}

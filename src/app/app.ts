import type { Rules } from "../sim/settings.ts";
import { TableError } from "../table/error.ts";
import { Refusal } from "../timeline/refusal.ts";
import type { Entry, Run } from "../timeline/run.ts";
import type { Action, Host, Mode, Page } from "../tools/common/mode.ts";
import { byId } from "../view/dom.ts";
import type { Layer } from "../view/layer.ts";
import type { Screen } from "../view/screen.ts";
import { nothingHeld, pause, type View, worldIn } from "../view/view.ts";
import type { Contents } from "./document.ts";
import { gameOn, modesOn } from "./modes.ts";
import type { Timings } from "./readings/timings.ts";
import type { Place } from "./storage/ownTables.ts";
import { announce } from "./ui/message.ts";

/** The state of the page. */
export interface App {
  view: View;
  source: Source;
  /** The modes that are on, in the order of their list. */
  pages: Map<Mode, Page>;
  host: Host;
  /** The page's default actions, and its own layer, which plays the sound of bounces. */
  actions: Record<string, Action>;
  layer: Layer;
  /** The run as of the last action. `updateModes` compares it with the present run to notice an edit or an undo. */
  knownRun?: Run;
  timings: Timings;
  screen: Screen;
}

/** Where the open table came from, and what of it is stored. */
export interface Source {
  /** For a built-in table. `asked` may be an alias, such as "daily", that stands for another `name` tomorrow. */
  builtIn?: { name: string; asked: string; rules: Rules };
  /** What `builtIn` was in each run of a game, so that an undo out of the editor brings it back. */
  builtInAt?: WeakMap<Run, Source["builtIn"]>;
  /**
   * For a file or a link: the storage id derived from its contents, and the link's text. A file on the page's own site
   * has its path instead.
   */
  given?: { id?: string; link?: string; path?: string };
  /** The game that the table was opened as. While it is still that game, the user is playing it, not editing it. */
  game?: Mode;
  /** For a replay: the last entry that the log had when it was opened. */
  openedWith?: Entry;
  /** Set once the table has become one of the user's own. */
  place?: Place;
  /** The timeline's `changes`, and its moment, as of the last save that succeeded. */
  savedChanges: number;
  landedMoment?: string;
  /** The last attempt to save: where the timeline stood, what was written, and the promise of its end. */
  tried?: { changes: number; moment: string };
  contents?: Contents;
  landing?: Promise<void>;
  hasFailed?: boolean;
}

/** The modes that are on, last first, which is the order in which they are offered a command. */
export const pagesOf = ({ pages }: App): Page[] => [...pages.values()].reverse();

export const gameOf = ({ view }: App): Mode | undefined => gameOn(worldIn(view));

export const isLive = (app: App): boolean => pagesOf(app).some((page) => page.isLive);

/** A promise to wait for, while any mode that is on is still loading. */
export const loadingOf = (app: App): Promise<unknown> | undefined => pagesOf(app).find((page) => page.loading)?.loading;

/** On a phone the panel takes half of the table's room, which a game against the clock needs. */
export function makeRoomForGame(app: App): void {
  if (isLive(app) && (innerWidth <= 700 || innerHeight <= 480)) byId("panel").hidden = true;
}

export const waits = (app: App): boolean => pagesOf(app).some((page) => page.waits?.());

/** Opens the modes that an edit or another table has turned on, and closes the others. */
export function updateModes(app: App): void {
  const { view, pages, host } = app;
  const on = modesOn(worldIn(view));
  app.pages = new Map(on.map((mode) => [mode, pages.get(mode) ?? mode.open(host)]));
  view.layers = [...app.pages.values(), app.layer];
  // A game gets the whole window as it comes on.
  if ([...app.pages].some(([mode, page]) => page.screen && !pages.has(mode))) byId("panel").hidden = true;
  if (app.knownRun !== view.timeline.run) {
    view.held = nothingHeld();
    if (waits(app)) pause(view);
  }
  app.knownRun = view.timeline.run;
}

/** Does something for the user, and announces the message that it returns, or why it was refused. */
export function act(app: App, action: () => unknown): void {
  const finish = (): void => {
    app.view.dirty = true;
    updateModes(app);
  };
  const succeed = (result: unknown): void => {
    finish();
    if (typeof result === "string") announce(result);
  };
  const fail = (error: unknown): void => {
    finish();
    if (!(error instanceof Refusal || error instanceof TableError)) throw error;
    announce(error.message, "problem");
  };
  try {
    const result = action();
    if (result instanceof Promise) result.then(succeed, fail);
    else succeed(result);
  } catch (error) {
    fail(error);
  }
}

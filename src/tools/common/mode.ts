// The half of a game or a tool that needs a page. The page asks every mode that is on, in the order of builtIn.ts.
import type { Rules } from "../../sim/settings.ts";
import type { World } from "../../sim/world.ts";
import type { Table, TableInput } from "../../table/schema.ts";
import type { TablePlugin } from "../../table/section.ts";
import { Refusal } from "../../timeline/refusal.ts";
import type { Run } from "../../timeline/run.ts";
import type { Timeline } from "../../timeline/timeline.ts";
import type { Layer } from "../../view/layer.ts";
import type { ScreenState } from "../../view/screen.ts";
import type { View } from "../../view/view.ts";

export interface Mode {
  /** Plugins that every world of the page gets, whatever its table. */
  plugins?: TablePlugin[];
  isOn(world: World): boolean;
  /** Whether the mode takes over the keys and the pointer. Of several such modes, only the last is on. */
  isExclusive?: boolean;
  /** Whether it stays off during a game. */
  sitsOutGames?: boolean;
  /** For a game: how to save an attempt that is under way, and to resume it. Other tables are stored whole. */
  progress?: {
    save(timeline: Timeline): Progress | undefined;
    resume(table: Table, progress: Progress, isSeeded: boolean): Opened | undefined;
  };
  /** Whether a stored table opens at its start, and not at the moment that it had run to. */
  opensAtStart?: boolean;
  /** The commands that it adds to those of the page, by name. */
  commands?: Record<string, Command>;
  /** The actions that work even while the mode is off, such as opening the mode's own table. */
  entrances?(host: Host): Record<string, Action>;
  /**
   * Markup for the side panel. Each top element goes before the one that its `data-before` names. A section with a
   * `data-flag` opens when the address has that option.
   */
  panel?: string;
  /** Called whenever the mode comes on, and for each table that is opened. */
  open(host: Host): Page;
}

/** A run, and for a replay the moment of it at which to open. */
export interface Opened {
  run: Run;
  now?: Table;
}

export type Progress = Record<string, unknown>;

/** A mode while it is on. */
export interface Page<W = World> extends Layer<W> {
  /** What its commands do. */
  actions: Record<string, Action>;
  /** For commands that toggle: whether each one's button shows as pressed. */
  pressed?: Record<string, () => boolean>;
  hints?(): Hint[];
  result?(): Result | undefined;
  /** For the line under the table. */
  note?(): string | undefined;
  /** Whether the table is to stand still for the player, when it is opened and after an edit. */
  waits?(): boolean;
  /** Whether it is played against the clock, and so pauses when the tab is hidden. */
  isLive?: boolean;
  /** For a game: what stands around the table while the panel is closed, in place of the page's frame. */
  screen?(): ScreenState;
  /** Set until the rest of the mode has been loaded. */
  loading?: Promise<unknown>;
  /** Whether a key that the game binds is left to the page for now. */
  leavesKey?(key: string): boolean;
  showPanel?(): void;
  /** Rows for the readout. */
  readings?(world: W): [name: string, value: string][];
}

/** May return a message for the user, or a promise of one, or PASS to leave it to an earlier mode or the page. */
export type Action = (key: string, withShift: boolean) => unknown;
export const PASS = Symbol("pass");

export interface Command {
  label: string;
  /** For the help, where the label says too little. */
  help?: string;
  /** `keys` are named as by `keyNames`. The first is shown to the user, unless there is a `keyLabel`. */
  keys?: string[];
  keyLabel?: string;
  /** Whether holding the key repeats it. */
  repeats?: boolean;
  /** Whether an embedded table goes without it. */
  needsFullPage?: boolean;
}

/** A command with the label to show, a key that has no button, or what a touch screen says in place of such keys. */
export type Hint = CommandHint | { key: string; label: string } | { touch: string };
export type CommandHint = [command: string, label?: string];

/** The card over the table. */
export interface Result {
  title: string;
  text: string;
  won?: boolean;
  /** How many stars, out of three. */
  stars?: number;
  /** The first action is the default, which Enter runs. */
  actions: CommandHint[];
}

/** A plain message is shown briefly, a problem for longer. An unseen one is only read out by screen readers. */
export type Tone = "plain" | "problem" | "unseen";

/** The built-in tables. */
export interface Catalog {
  /** The built-in tables that are files, by name, once they have been loaded. */
  files: Map<string, TableInput>;
  loadChapters(): Promise<void>;
  best(name: string): number | undefined;
  /** A button for a dialog, which opens the table. Without a title it has the table's own, and its picture. */
  card(name: string, detail: string, options?: { title?: string; className?: string }): HTMLElement;
}

/** What the page does for a mode. */
export interface Host {
  view: View;
  /** Set if the open table is a built-in one. `rules` are those that it comes with. */
  builtIn?: {
    name: string;
    rules: Rules;
    best(): number | undefined;
    /** Whether every tick so far was played under those rules. */
    keptItsRules(): boolean;
  };
  catalog: Catalog;
  /** Opens a built-in table. */
  open(name: string): unknown;
  /** Does something for the user, and announces the message that it returns, or why it was refused. */
  act(action: () => unknown): void;
  announce(text: string, tone?: Tone): void;
  /** At the end of a game: pauses, plays a tune, and tells a screen reader. */
  finish(message: string, result: "won" | "lost"): void;
  /** Keeps a built-in game's score, if `better` prefers it. A score counts only under the game's own rules. */
  record(score: number, better: (a: number, b: number) => number): void;
  /** Stores the present moment. A game that is running is otherwise stored only when the user leaves it. */
  save(): void;
  /** Runs a command. "start" sets the table running. */
  run(command: string): unknown;
  showsResult(): boolean;
  isShowing(section: string): boolean;
  /** Whether a class is looking: the presenter's view is on, or the table's numbers are on show. */
  isLesson(): boolean;
  /** Opens a section of the panel. The next Tab then goes into the element whose id is `focus`. */
  showSection(section: string, focus?: string): void;
  /** Copies a link to this table. */
  share(table: Table): Promise<string>;
  /** Copies the markup of a frame that shows this table. */
  embed(table: Table): Promise<string>;
  /** Copies a line of text, followed by the address of this built-in table. */
  shareLine(text: string, name: string): Promise<string>;
  download(table: Table): string;
}

/** Wraps the import of code that is loaded on demand, so that a failure becomes a message for the user. */
export const loadLater = <Module>(loading: Promise<Module>): Promise<Module> =>
  loading.catch(() => {
    throw new Refusal("A part of the page could not be loaded. Check the connection, and reload the page.");
  });

/** For a mode that is loaded on demand. Its `page` is on at once, and gains the other members when they arrive. */
export function openerOf(load: () => Promise<(host: Host) => Partial<Page>>): (host: Host, page: Page) => Page {
  let rest: Awaited<ReturnType<typeof load>> | undefined;
  return (host, page) => {
    if (rest) return Object.assign(page, rest(host));
    const { timeline } = host.view;
    page.loading = loadLater(load())
      .then((loaded) => {
        rest = loaded;
        if (host.view.timeline === timeline) Object.assign(page, rest(host));
      })
      .finally(() => Object.assign(page, { loading: undefined }));
    // `act` opens any mode that is on and has no page yet, so it must wait until this page has been returned.
    queueMicrotask(() => host.act(() => page.loading));
    return page;
  };
}

// "carom/view": a table, drawn and running in any page.
import type { Plugin } from "./kit/looks.ts";
import type { TableInput, World } from "./kit/rules.ts";
import { checkPlugins, type Merged } from "./plugins.ts";
import { checkTable } from "./table/check.ts";
import { decodeLink, encodeLink } from "./table/link.ts";
import { listedIn } from "./table/load.ts";
import { readTable } from "./table/parse.ts";
import type { Table } from "./table/schema.ts";
import { sectionsOf, type TablePlugin } from "./table/section.ts";
import { runFrom } from "./timeline/run.ts";
import { catchUp, createTimeline, seek } from "./timeline/timeline.ts";
import { layerOf, randomSeed } from "./view/game.ts";
import { showGame, showRefusal } from "./view/gameFrame.ts";
import type { Looks } from "./view/looks.ts";
import { stepTicks } from "./view/loop.ts";
import { openGame } from "./view/savedGame.ts";
import { pause, resume } from "./view/view.ts";

export type * from "./kit/looks.ts";

export interface MountOptions<All extends readonly unknown[] = []> {
  // biome-ignore lint/suspicious/noExplicitAny: each plugin has an input of its own.
  plugins?: readonly [...{ [I in keyof All]: Plugin<All[I], any, any> }];
  paused?: boolean;
  debug?: boolean;
  /** Adds a bar, and keys, to pause, restart, rewind and show the debug boxes. */
  controls?: boolean;
  /** Keeps the game and its best score in localStorage under this key, and carries on from there the next time. */
  storageKey?: string;
  /** Offers a link to the replay at the end of a game, and plays one that is in the page's address. */
  replayLinks?: boolean;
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

/**
 * Draws and runs the table inside the element, which it fills. If the table or a plugin is invalid, the error is shown
 * in the element and the promise rejects.
 */
export async function mount<All extends readonly unknown[] = []>(
  element: HTMLElement,
  table: TableInput,
  options: MountOptions<All> = {},
): Promise<Mounted<Merged<All>>> {
  if (!(element instanceof HTMLElement)) throw new Error(`mount needs an element to draw in, and got ${element}`);
  const { storageKey, replayLinks } = options;
  const { view, destroy } = await (async () => {
    const own = checkPlugins(options.plugins ?? []);
    const { start, plugins } = await withBuiltIns(table, own);
    const layers = await Promise.all(((options.plugins ?? []) as (Looks & { name: string })[]).map(layerOf));
    // A game with a score or a card gets a new random seed each time, unless its table gives one.
    const isSeeded = start.seed === undefined && layers.some(({ score, card }) => score || card);
    const nextSeed = (): number | undefined => (isSeeded ? randomSeed() : undefined);
    const game = openGame(start, plugins, storageKey, nextSeed());
    const link = replayLinks && location.hash.startsWith("#t=") ? location.hash.slice(1) : undefined;
    const replay = await (link ? decodeLink(link) : Promise.resolve(undefined))
      .then((text) => (text ? createTimeline(runFrom(readTable(text, sectionsOf(plugins))), plugins) : undefined))
      .catch(({ message }: Error) => void Object.assign(game, { notice: `The replay cannot be played: ${message}` }));
    const linkTo = async (run: Table): Promise<string> => `${location.href.split("#")[0]}#${await encodeLink(run)}`;
    return showGame(element, game, { ...options, layers, nextSeed, replay, linkTo: replayLinks ? linkTo : undefined });
  })().catch((error: Error) => {
    showRefusal(element, error.message);
    throw error;
  });

  return {
    get world() {
      return view.timeline.main.world as unknown as World<Merged<All>>;
    },
    step: (ticks = 1) => stepTicks(view, ticks),
    seek(tick) {
      if (!Number.isInteger(tick)) throw new Error(`seek needs a whole number of ticks, and got ${tick}`);
      seek(view.timeline, tick);
      catchUp(view.timeline);
      stepTicks(view, tick - view.timeline.now.tick);
    },
    pause: () => pause(view),
    run: () => resume(view),
    destroy,
  };
}

/** Loads the built-in games only if the table needs more than the engine and the caller's own plugins. */
async function withBuiltIns(table: TableInput, own: TablePlugin[]): Promise<{ start: Table; plugins: TablePlugin[] }> {
  try {
    const start = checkTable(table);
    const named = [start, ...listedIn(start)].flatMap(({ components = {} }) => Object.keys(components));
    if (named.every((name) => own.some(({ components = {} }) => name in components))) return { start, plugins: own };
  } catch {
    // The full check, below, gives the message.
  }
  const [{ builtInPlugins, checkFullTable }, { ALL_GAMES }] = await Promise.all([
    import("./builtIn.ts"),
    import("./allGames.ts"),
  ]);
  const start = checkFullTable(table);
  return { start, plugins: [...own, ...builtInPlugins(start, ALL_GAMES, own)] };
}

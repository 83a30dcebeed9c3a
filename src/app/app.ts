import type { Clock } from "../game/clock.ts";
import type { Game, Mode, Selection } from "../game/game.ts";
import { Refusal } from "../game/refusal.ts";
import type { Thing } from "../game/things.ts";
import { type Camera, fittedCamera } from "../render/camera.ts";
import type { Pane } from "../render/pane.ts";
import type { Rules } from "../sim/settings.ts";
import { TableError } from "../table/error.ts";
import type { EnergyRecord } from "./energy.ts";
import type { Timings } from "./timings.ts";
import { announce } from "./ui/message.ts";
import { createWatch, type Watch } from "./watch.ts";

/** The state of the page. */
export interface App {
  game: Game;
  source: Source;
  /** `game.work` at the last save, and at the last try. */
  savedWork: number;
  triedWork: number;

  clock: Clock;
  /** Whether the last tick was run by the clock, and so can be drawn part of the way through. */
  interpolating: boolean;
  /** The share of the asked pace that the ticks achieve. */
  pace: number;
  timings: Timings;

  panes: Pane[];
  camera: Camera;
  debug: boolean;
  muted: boolean;
  tool: Tool;
  /** What a drag would make, until the pointer is released. */
  draft?: Thing;
  /** One for the world and one for its twin. */
  watches: Watch[];
  /** While the charts are open. */
  energy?: EnergyRecord;
  /** Something has changed that the next frame must show. */
  dirty: boolean;
}

export type Tool = Selection["kind"] | "pan";

/** Where the open table came from. One with no `saved` gets a place of its own at the first edit. */
export interface Source {
  builtIn?: { name: string; rules: Rules; mode: Mode };
  saved?: { id: string; revision: string };
}

export const createApp = (game: Game): App => ({
  game,
  source: {},
  savedWork: 0,
  triedWork: 0,
  clock: { owed: 0, speed: 1 },
  interpolating: false,
  pace: 1,
  timings: new Map(),
  panes: [],
  camera: fittedCamera(),
  debug: false,
  muted: false,
  tool: "wall",
  watches: [createWatch(), createWatch()],
  dirty: true,
});

/** Does something for the user, and announces the message that it returns, or why it was refused. */
export function act(app: App, action: () => unknown): void {
  const succeed = (result: unknown): void => {
    app.dirty = true;
    if (typeof result === "string") announce(result);
  };
  const fail = (error: unknown): void => {
    app.dirty = true;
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

// The global `carom`, for the browser's console and for tests.
import { parseTable } from "../builtIn.ts";
import type { Table } from "../table/schema.ts";
import { stepTicks } from "../view/loop.ts";
import { type App, loadingOf } from "./app.ts";
import { loadTable } from "./open.ts";
import { loadGamesOf } from "./play/code.ts";
import { presentTable } from "./share.ts";

interface Console {
  snapshot(): Table;
  /** Throws a TableError, and the open table then stays. Returns a promise if a game must be loaded first. */
  load(text: string): unknown;
  step(ticks?: number): void;
}

declare global {
  interface Window {
    carom?: Console;
  }
}

export function consoleFor(app: App, startsPaused: boolean): Console {
  let isLoading = false;
  // Otherwise a script that forgot to wait would quietly work on the table that was open before.
  const refuseEarlyCall = (): void => {
    if (isLoading) throw new Error("A game is still loading. Write `await carom.load(text)`.");
  };
  return {
    snapshot() {
      refuseEarlyCall();
      return presentTable(app.view);
    },
    load(text) {
      refuseEarlyCall();
      const table = parseTable(text);
      const open = (): unknown => {
        loadTable(app, table, startsPaused);
        return loadingOf(app);
      };
      const loading = loadGamesOf(table);
      if (!loading) return open();
      isLoading = true;
      const stopRefusing = (): void => {
        isLoading = false;
      };
      return loading.finally(stopRefusing).then(open);
    },
    step(ticks = 1) {
      refuseEarlyCall();
      stepTicks(app.view, ticks);
    },
  };
}

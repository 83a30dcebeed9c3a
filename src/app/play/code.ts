// Loads a game's rules when a table first needs them, so that the first page does not pay for any game.
import { declaredPlugins, type Games } from "../../builtIn.ts";
import type { Table } from "../../table/schema.ts";
import type { GameCode } from "../../tools/common/gameEntry.ts";
import { loadLater } from "../../tools/common/mode.ts";

const LOADERS = import.meta.glob<GameCode>("../../games/*/rules.ts");

export const LOADED_GAMES: Games = {};

/** Returns undefined if there is nothing to wait for. */
export function loadGames(names: string[]): Promise<unknown> | undefined {
  const missing = names.filter((name) => !LOADED_GAMES[name]);
  if (missing.length === 0) return undefined;
  const load = async (name: string): Promise<void> => {
    LOADED_GAMES[name] = await LOADERS[`../../games/${name}/rules.ts`]();
  };
  return loadLater(Promise.all(missing.map(load)));
}

/** Call it before making a timeline of the table. */
export const loadGamesOf = (table: Table): Promise<unknown> | undefined =>
  loadGames(declaredPlugins(table).flatMap(({ name, game }) => (game ? name : [])));

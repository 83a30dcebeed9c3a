// The code of every built-in game, for the library and the command. The page loads one game at a time instead.
import type { Games } from "./builtIn.ts";
import type { GameCode } from "./tools/common/gameEntry.ts";

const files = import.meta.glob<GameCode>("./games/*/rules.ts", { eager: true });

export const ALL_GAMES: Games = Object.fromEntries(Object.values(files).map((code) => [code.rules.name, code]));

import { EXTENSIONS } from "../builtIn.ts";
import type { World } from "../sim/world.ts";
import type { Mode } from "../tools/common/mode.ts";
import { modeOf } from "./play/mode.ts";

const pages = import.meta.glob<Mode>("../tools/*/page.ts", { eager: true, import: "mode" });
const byFolder = new Map(Object.entries(pages).map(([path, mode]) => [path.split("/").at(-2), mode]));

/** The page's half of each game and tool, in the order of their list. */
export const MODES: Mode[] = EXTENSIONS.map(({ name, game }) => (game ? modeOf(game) : (byFolder.get(name) as Mode)));

export function modesOn(world: World): Mode[] {
  const all = MODES.filter((mode) => mode.isOn(world));
  const on = all.some(({ progress }) => progress) ? all.filter(({ sitsOutGames }) => !sitsOutGames) : all;
  return on.filter((mode) => !mode.isExclusive || mode === on.findLast(({ isExclusive }) => isExclusive));
}

/** The game that the table is, if it is one. */
export const gameOn = (world: World): Mode | undefined => modesOn(world).find(({ progress }) => progress);

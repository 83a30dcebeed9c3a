import { EXTENSIONS } from "../builtIn.ts";
import type { Mode } from "../kit/mode.ts";
import type { World } from "../sim/world.ts";

const pages = import.meta.glob<Mode>("../{games,tools}/*/page.ts", { eager: true, import: "mode" });
const byFolder = new Map(Object.entries(pages).map(([path, mode]) => [path.split("/").at(-2), mode]));

/** The page's half of each game and tool, in the order of their list. */
export const MODES: Mode[] = EXTENSIONS.map(({ name }) => byFolder.get(name) as Mode);

export function modesOn(world: World): Mode[] {
  const all = MODES.filter((mode) => mode.isOn(world));
  const on = all.some(({ progress }) => progress) ? all.filter(({ sitsOutGames }) => !sitsOutGames) : all;
  return on.filter((mode) => !mode.isExclusive || mode === on.findLast(({ isExclusive }) => isExclusive));
}

/** The game that the table is, if it is one. */
export const gameOn = (world: World): Mode | undefined => modesOn(world).find(({ progress }) => progress);

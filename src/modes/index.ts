import type { World } from "../sim/world.ts";
import { billiards } from "./billiards/page.ts";
import { compare } from "./compare/page.ts";
import { counters } from "./counters/page.ts";
import { editor } from "./editor/page.ts";
import { fence } from "./fence/page.ts";
import { mine } from "./mine/page.ts";
import type { Mode } from "./mode.ts";
import { pachinko } from "./pachinko/page.ts";
import { piston } from "./piston/page.ts";
import { puzzle } from "./puzzle/page.ts";
import { tunnelling } from "./tunnelling/page.ts";

/** Where two that are on share a command or show a card, the later one is asked first. */
export const MODES: Mode[] = [editor, piston, pachinko, billiards, puzzle, counters, compare, tunnelling, mine, fence];

export function modesOn(world: World): Mode[] {
  const all = MODES.filter((mode) => mode.isOn(world));
  const on = all.some(({ progress }) => progress) ? all.filter(({ sitsOutGames }) => !sitsOutGames) : all;
  return on.filter((mode) => !mode.isExclusive || mode === on.findLast(({ isExclusive }) => isExclusive));
}

/** The game that the table is, if it is one. */
export const gameOn = (world: World): Mode | undefined => modesOn(world).find(({ progress }) => progress);

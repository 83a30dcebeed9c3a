// Puzzles: steer every ball into a pocket with a small stock of walls.
import { checkTable } from "../../table/check.ts";
import { startTable } from "../../timeline/restart.ts";
import { runFrom } from "../../timeline/run.ts";
import { OPENS_IN_EDITOR } from "../common/game.ts";
import { GHOST_COMMANDS } from "../common/ghost.ts";
import { loadLater, type Mode, openerOf } from "../common/mode.ts";
import { PUZZLE_PLUGINS } from "./rules.ts";
import { isPuzzle } from "./section.ts";
import { playerWalls } from "./stock.ts";
import { withStoredWalls } from "./stored.ts";

const addPlay = openerOf(async () => (await import("./play.ts")).open);

export const mode: Mode = {
  isExclusive: true,
  // The editor can make any table a puzzle.
  plugins: PUZZLE_PLUGINS,
  isOn: isPuzzle,
  opensAtStart: true,
  progress: {
    save: (timeline) => ({
      walls: playerWalls(startTable(timeline)),
      tookHint: timeline.run.tookHint,
    }),
    resume: (table, { walls, tookHint }) => ({
      run: { ...runFrom(walls ? withStoredWalls(table, checkTable({ walls }).walls) : table), tookHint: !!tookHint },
    }),
  },
  commands: {
    ...GHOST_COMMANDS,
    jump: { label: "Jump to path", help: "Puzzles: jump the ghost along the path", keys: ["J"], repeats: true },
    nextPuzzle: { label: "Next puzzle", keys: ["K"] },
    hint: { label: "Hint", help: "Puzzles: show one wall of a solution", keys: ["H"] },
    another: { label: "Another like this" },
    resultLine: { label: "Copy my result", needsFullPage: true },
    replayExact: { label: "Same shot, exact rules", help: "Puzzles: run the same shot under exact rules", keys: ["E"] },
    ...OPENS_IN_EDITOR.commands,
    solutionLink: { label: "Copy link with my solution", needsFullPage: true },
    daily: { label: "Daily", help: "Today's puzzle" },
    puzzles: { label: "Puzzles", keys: ["L"], needsFullPage: true },
  },
  entrances: (host) => ({
    daily: () => host.open("daily"),
    puzzles: async () => (await loadLater(import("./chapters.ts"))).showPuzzles(host.catalog),
  }),
  panel: `${OPENS_IN_EDITOR.panel}<button data-before="download" type="button" data-command="solutionLink"></button>`,
  open: (host) => addPlay(host, { actions: {}, screen: () => ({}), waits: () => host.view.timeline.now.tick === 0 }),
};

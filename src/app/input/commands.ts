// The one table of commands. It drives the keys, the buttons, the hints and the help.

import { openInEditor } from "../../game/authoring.ts";
import { SPEEDS } from "../../game/clock.ts";
import { restart, toggleCompare, travel } from "../../game/edit.ts";
import { type Mode, modeOf } from "../../game/game.ts";
import { kindOf, type WallKind } from "../../game/ghost.ts";
import { jumpGhost } from "../../game/ghostOnPath.ts";
import { switchRules } from "../../game/setup.ts";
import { addRandomBall, dropObstacle } from "../../game/things.ts";
import { seek } from "../../game/time.ts";
import { centre, clamp } from "../../math/rect.ts";
import { fittedCamera, zoomAbout } from "../../render/camera.ts";
import { type App, act, type Tool } from "../app.ts";
import { stepTicks } from "../loop.ts";
import { addPane } from "../panes.ts";
import { copyLink, downloadTable } from "../share.ts";
import { wakeSound } from "../sound.ts";
import { setPreferences } from "../storage/preferences.ts";
import { byId, closeDialogs, isShowing, sentence, showSection } from "../ui/dom.ts";
import { showPuzzles, showTables } from "../ui/pickers.ts";
import { offerReadout } from "../ui/readout.ts";
import * as actions from "./actions.ts";

export interface Command {
  label: string;
  /** For the help, where the label says too little. */
  help?: string;
  /** As `keyName` gives them, and as they are shown if that is not the first of those. */
  keys?: string[];
  keyLabel?: string;
  /** All, if not given. */
  modes?: Mode[];
  /** Whether holding the key repeats it. */
  repeats?: boolean;
  isOn?: (app: App) => boolean;
  /** May return a message for the user, or a promise of one. */
  run: (app: App, key: string, withShift: boolean) => unknown;
}

const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const EDITOR: Mode[] = ["editor"];
const WITH_GHOST: Mode[] = ["editor", "puzzle"];

const kind = (name: WallKind, key: string, help: string): Command => ({
  label: sentence(name),
  help,
  keys: [key],
  modes: WITH_GHOST,
  isOn: ({ game }) => kindOf(game.ghost.factor) === name,
  run: (app) => actions.chooseKind(app, name),
});

const tool = (name: Tool, label: string): Command => ({
  label,
  modes: EDITOR,
  isOn: (app) => app.tool === name,
  run: (app) => Object.assign(app, { tool: name }),
});

function zoom({ camera, panes: [{ view }] }: App, factor: number): void {
  zoomAbout(camera, view, centre(view), factor);
}

function changeSpeed({ clock }: App, by: number): string {
  clock.speed = SPEEDS[clamp(SPEEDS.indexOf(clock.speed) + by, 0, SPEEDS.length - 1)];
  return `Speed ×${clock.speed}.`;
}

function step(app: App, forward: boolean): void {
  app.game.running = false;
  if (forward) stepTicks(app, 1);
  else seek(app.game, app.game.world.stats.ticks - 1);
}

/** Paused at a tunnelling, the comparison replays it from this many ticks before. */
const RUN_UP_TICKS = 5;

function compare(app: App): string {
  const { game } = app;
  act(app, () => addPane(app, 1));
  if (app.watches[0].tunnel && !game.twin) {
    seek(game, game.world.stats.ticks - RUN_UP_TICKS);
    game.running = true;
  }
  return toggleCompare(game);
}

function toggleSection(section: string): void {
  if (isShowing(section)) byId("panel").hidden = true;
  else showSection(section);
}

function toggleDebug(app: App): string {
  app.debug = !app.debug;
  offerReadout(app);
  return `Debug boxes ${app.debug ? "on" : "off"}.`;
}

export const COMMANDS = {
  move: {
    label: "Move",
    help: "Move the ghost wall or the selection; aim the cue",
    keys: Object.keys(ARROWS),
    keyLabel: "←↑↓→",
    repeats: true,
    run: (app, key, withShift) => actions.pressArrow(app, ARROWS[key as keyof typeof ARROWS], withShift),
  },
  turn: { label: "Turn", help: "Turn the ghost a quarter", keys: ["R"], modes: WITH_GHOST, run: actions.turn },
  plain: kind("plain", "1", "Plain wall"),
  red: kind("red", "2", "Red wall: faster"),
  blue: kind("blue", "3", "Blue wall: slower"),
  place: { label: "Place", help: "Place the ghost; shoot; next puzzle", keys: ["Enter"], run: actions.pressEnter },
  remove: {
    label: "Remove",
    help: "Remove the obstacle under the ghost, or the selection",
    keys: ["Delete", "Backspace"],
    keyLabel: "Del",
    modes: WITH_GHOST,
    run: actions.pressDelete,
  },
  drop: {
    label: "Random wall",
    keys: ["O"],
    modes: EDITOR,
    repeats: true,
    run: ({ game }) => dropObstacle(game, Math.random),
  },
  ball: {
    label: "Ball",
    help: "Random ball",
    keys: ["B"],
    modes: EDITOR,
    repeats: true,
    run: ({ game }) => addRandomBall(game, Math.random),
  },
  ballHere: {
    label: "Ball at the ghost",
    keys: ["A"],
    modes: EDITOR,
    run: ({ game }) => actions.addBall(game, actions.restingBall(game, centre(game.ghost))),
  },
  pocketHere: {
    label: "Pocket at the ghost",
    keys: ["P"],
    modes: EDITOR,
    run: ({ game }) => actions.addPocket(game, centre(game.ghost)),
  },
  select: {
    label: "Select next",
    help: "Select the next thing; with Shift, the one before",
    keys: ["S"],
    modes: EDITOR,
    repeats: true,
    run: (app, _, withShift) => actions.selectNext(app, withShift ? -1 : 1),
  },
  deselect: {
    label: "Deselect",
    keys: ["Escape"],
    keyLabel: "Esc",
    run: ({ game }) => Object.assign(game, { selection: undefined }),
  },
  jump: {
    label: "Jump to path",
    help: "Puzzles: jump the ghost along the path",
    keys: ["J"],
    modes: ["puzzle"],
    repeats: true,
    run: ({ game }, _, withShift) => {
      actions.takeGhost(game);
      jumpGhost(game, withShift ? -1 : 1);
    },
  },
  nextPuzzle: { label: "Next puzzle", keys: ["K"], modes: ["puzzle"], run: actions.openNextPuzzle },
  replayExact: {
    label: "Same shot, exact rules",
    help: "Puzzles: run the same shot under exact rules",
    keys: ["E"],
    modes: ["puzzle"],
    run: ({ game }) => {
      if (game.world.settings.rules === "lab") switchRules(game);
      else restart(game);
      game.running = true;
    },
  },
  undo: { label: "Undo", keys: ["Ctrl+Z"], repeats: true, run: ({ game }) => travel(game, "undo") },
  redo: { label: "Redo", keys: ["Ctrl+Shift+Z"], repeats: true, run: ({ game }) => travel(game, "redo") },

  run: { label: "Pause or run", keys: ["Space"], run: actions.pressSpace },
  forward: { label: "One tick forward", keys: ["."], repeats: true, run: (app) => step(app, true) },
  back: { label: "One tick back", keys: [","], repeats: true, run: (app) => step(app, false) },
  nextBounce: {
    label: "Next bounce",
    help: "Step to the next bounce",
    keys: ["X"],
    repeats: true,
    run: actions.stepToBounce,
  },
  slower: { label: "Slower", keys: ["["], run: (app) => changeSpeed(app, -1) },
  faster: { label: "Faster", keys: ["]"], run: (app) => changeSpeed(app, 1) },
  restart: { label: "Restart", keys: ["N"], run: ({ game }) => restart(game) },

  debug: { label: "Boxes", help: "Debug bounding boxes", keys: ["D"], isOn: (app) => app.debug, run: toggleDebug },
  rules: {
    label: "Switch rules",
    help: "Switch between lab and exact rules",
    keys: ["M"],
    run: ({ game }) => switchRules(game),
  },
  compare: {
    label: "Compare",
    help: "Compare both rules side by side",
    keys: ["C"],
    isOn: ({ game }) => game.twin !== undefined,
    run: compare,
  },
  charts: { label: "Charts", keys: ["G"], run: () => toggleSection("charts-section") },
  zoomIn: { label: "Zoom in", keys: ["+", "="], repeats: true, run: (app) => zoom(app, 1.4) },
  zoomOut: { label: "Zoom out", keys: ["-"], repeats: true, run: (app) => zoom(app, 1 / 1.4) },
  zoomFit: {
    label: "Fit",
    help: "Fit the table to the window",
    keys: ["F"],
    run: (app) => Object.assign(app.camera, fittedCamera()),
  },
  mute: {
    label: "Mute",
    keys: ["V"],
    isOn: (app) => app.muted,
    run: (app) => {
      app.muted = !app.muted;
      if (!app.muted) wakeSound();
      setPreferences({ muted: app.muted });
      return `Sound ${app.muted ? "off" : "on"}.`;
    },
  },

  puzzles: { label: "Puzzles", keys: ["L"], run: showPuzzles },
  tables: { label: "Tables", keys: ["T"], run: showTables },
  panel: {
    label: "Side panel",
    keys: ["I"],
    isOn: () => !byId("panel").hidden,
    run: () => byId("panel").toggleAttribute("hidden"),
  },
  help: { label: "Help", keys: ["?"], run: () => byId<HTMLDialogElement>("help").showModal() },

  wallTool: tool("wall", "Walls"),
  ballTool: tool("ball", "Balls"),
  pocketTool: tool("pocket", "Pockets"),
  panTool: tool("pan", "Pan"),
  edit: { label: "Open in the editor", modes: ["puzzle", "cue"], run: ({ game }) => openInEditor(game) },
  link: { label: "Copy link", run: ({ game }) => copyLink(game, "present") },
  startLink: { label: "Copy link to the start", modes: EDITOR, run: ({ game }) => copyLink(game, "start") },
  solutionLink: { label: "Copy link with my walls", modes: ["puzzle"], run: ({ game }) => copyLink(game, "solution") },
  download: { label: "Download file", run: ({ game }) => downloadTable(game) },
  open: {
    label: "Open file…",
    run: () => {
      closeDialogs();
      byId("file").click();
    },
  },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof COMMANDS;

export const commandNamed = (name: CommandName): Command => COMMANDS[name];

export function runCommand(app: App, command: Command, key = "", withShift = false): void {
  if (command.modes?.includes(modeOf(app.game)) ?? true) act(app, () => command.run(app, key, withShift));
}

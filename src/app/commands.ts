// The one table of commands: the page's own, and every mode's. It drives the keys, the buttons, the hints and the help.
import { ARROWS } from "../tools/common/actions.ts";
import { type Command, PASS } from "../tools/common/mode.ts";
import { type App, loadingOf, pagesOf } from "./app.ts";
import { isEmbedded } from "./flags.ts";
import { MODES } from "./modes.ts";

export const COMMANDS: Record<string, Command> = {
  move: {
    label: "Move",
    help: "Move the ghost wall or the selection",
    keys: Object.keys(ARROWS),
    keyLabel: "←↑↓→",
    repeats: true,
  },
  place: { label: "Place", help: "Place the ghost; a card's first button", keys: ["Enter"] },
  ...Object.assign({}, ...MODES.map(({ commands }) => commands)),
  undo: { label: "Undo", keys: ["Ctrl+Z"], repeats: true },
  redo: { label: "Redo", keys: ["Ctrl+Shift+Z"], repeats: true },

  run: { label: "Pause or run", keys: ["Space"] },
  forward: { label: "One tick forward", keys: ["."], repeats: true },
  back: { label: "One tick back", keys: [","], repeats: true },
  nextBounce: { label: "Next bounce", help: "Step to the next bounce", keys: ["X"], repeats: true },
  slower: { label: "Slower", keys: ["["] },
  faster: { label: "Faster", keys: ["]"] },
  restart: { label: "Restart", keys: ["N"] },

  debug: { label: "Boxes", help: "Debug bounding boxes", keys: ["D"] },
  rules: { label: "Switch rules", help: "Switch between lab and exact rules", keys: ["M"] },
  charts: { label: "Charts", keys: ["G"], needsFullPage: true },
  numbers: { label: "Numbers", help: "Numbers: momentum, or a gas's controls", keys: ["U"], needsFullPage: true },
  present: { label: "Presenter's view", keys: ["Z"], needsFullPage: true },
  zoomIn: { label: "Zoom in", keys: ["+", "="], repeats: true },
  zoomOut: { label: "Zoom out", keys: ["-"], repeats: true },
  zoomFit: { label: "Fit", help: "Fit the table to the window", keys: ["F"] },
  mute: { label: "Mute", keys: ["V"] },

  tables: { label: "Tables", keys: ["T"], needsFullPage: true },
  panel: { label: "Side panel", keys: ["I"], needsFullPage: true },
  help: { label: "Help", keys: ["?"], needsFullPage: true },

  link: { label: "Copy link", needsFullPage: true },
  embed: { label: "Copy <iframe>" },
  download: { label: "Download file" },
  open: { label: "Open file…", needsFullPage: true },
};

export const keyLabel = ({ keyLabel, keys }: Command): string | undefined => keyLabel ?? keys?.[0];

export const isLeftOut = (name: string): boolean => isEmbedded() && !!COMMANDS[name]?.needsFullPage;

/** Offers the command to the modes that are on, last first, and then to the page, until one does not return PASS. */
export function runCommand(app: App, name: string, key = "", withShift = false): unknown {
  if (isLeftOut(name)) return "That is on the full page.";
  const loading = loadingOf(app);
  if (loading) return loading.then(() => runCommand(app, name, key, withShift));
  for (const { actions } of [...pagesOf(app), app]) {
    const result = Object.hasOwn(actions, name) ? actions[name](key, withShift) : PASS;
    if (result !== PASS) return result;
  }
  return undefined;
}

/** The command for a key. If several share the key, one that an active mode implements is preferred. */
export function commandFor(app: App, key: string): string | undefined {
  const names = Object.keys(COMMANDS).filter((name) => COMMANDS[name].keys?.includes(key));
  return names.find((name) => pagesOf(app).some(({ actions }) => name in actions)) ?? names[0];
}

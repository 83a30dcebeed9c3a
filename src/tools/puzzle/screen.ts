// What stands around a puzzle's table.
import { height, width } from "../../math/rect.ts";
import { startTable } from "../../timeline/restart.ts";
import { plural, sentence } from "../../view/dom.ts";
import type { ScreenButton, ScreenState } from "../../view/screen.ts";
import { isBusy, outlineIn, sideIn } from "../../view/view.ts";
import { kindOf } from "../common/ghost.ts";
import type { Host } from "../common/mode.ts";
import type { Attempt } from "./attempt.ts";
import { bouncesLeft } from "./rules.ts";
import { type Puzzled, puzzleOf } from "./section.ts";
import { stockLeft } from "./stock.ts";

export const BACKGROUND = { color: "#1b1640", floor: "#0f0c29" };

const KEYS =
  "Drag or ←↑↓→: move the wall\nJ: jump to the path\nR: turn\nEnter: place\nDelete: pick up\nSpace: shoot\nN: retry";

export function puzzleScreen(host: Host, { timeline, ghost }: Attempt): ScreenState {
  const { view } = host;
  const [world, outline] = [sideIn(view), outlineIn(view)];
  const button = (command: string, label: string): ScreenButton => ({
    label,
    press: () => host.act(() => host.run(command)),
  });
  const stock = stockLeft(startTable(timeline));
  const kinds = [...new Set(stock.map(({ factor }) => kindOf(factor)))].map((kind) => ({
    kind,
    left: stock.reduce((sum, { factor, count }) => sum + (kindOf(factor) === kind ? count : 0), 0),
  }));
  const [bounces, par] = [Math.max(bouncesLeft(world as Puzzled), 0), puzzleOf(world)?.par];
  // A stock of one wall needs no choosing. Otherwise each kind gets a button, which takes its next wall.
  const hasChoice = stock.length > 1 || (puzzleOf(world)?.stock[0]?.count ?? 0) > 1;
  const isTouch = matchMedia("(pointer: coarse)").matches;
  return {
    color: BACKGROUND.color,
    aspect: timeline.followers.length === 0 ? width(outline) / height(outline) : undefined,
    score: { value: String(bounces), note: `bounce${bounces === 1 ? "" : "s"} left` },
    status: par === undefined ? undefined : `Par: ${plural(par, "wall")}`,
    help: [world.settings.hint, isTouch ? "Drag a wall into the path, and shoot." : KEYS].filter(Boolean).join("\n"),
    buttons: [
      { ...(isBusy(view) ? button("restart", "Retry") : button("run", "Shoot")), isPrimary: true },
      button("turn", "Turn"),
      button("hint", "Hint"),
      ...(hasChoice ? kinds : []).map(({ kind, left }) =>
        button(kind, `${kinds.length > 1 && kindOf(ghost.factor) === kind ? "✓ " : ""}${sentence(kind)}: ${left} left`),
      ),
    ],
  };
}

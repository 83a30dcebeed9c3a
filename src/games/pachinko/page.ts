import { hasComponent } from "bitecs";
import { entitiesWith, momentAsProgress, OPENS_IN_EDITOR, openInEditorWithout, uncounted } from "../../kit/game.ts";
import type { Host, Mode, Page } from "../../kit/mode.ts";
import { COLORS } from "../../render/palette.ts";
import { pocketsOf } from "../../sim/queries.ts";
import { formatCount } from "../../table/error.ts";
import { restart } from "../../timeline/restart.ts";
import { plural } from "../../view/dom.ts";
import { worldIn } from "../../view/view.ts";
import { isOver, isPachinko, type Parlour } from "./rules.ts";

export const mode: Mode = {
  isOn: (world) => entitiesWith(world, "Pachinko").length > 0 && isPachinko(world as Parlour),
  isExclusive: true,
  progress: momentAsProgress((world) => !isOver(world as Parlour)),
  ...OPENS_IN_EDITOR,
  open,
};

function open(host: Host): Page<Parlour> {
  const { view } = host;
  const world = worldIn(view) as Parlour;
  const scoreOf = ({ components, table }: Parlour): number => components.Pachinko.score[table];
  const again = (): unknown => {
    restart(view.timeline);
    return host.run("start");
  };
  return {
    actions: {
      edit: () => openInEditorWithout(view.timeline, "Pachinko"),
      restart: again,
    },
    get keys() {
      return { left: ["ArrowLeft"], right: ["ArrowRight"], drop: isOver(world) ? [] : ["ArrowDown", "Enter"] };
    },
    pointer: true,
    isLive: true,
    colors: { floor: 0x171433 },
    hints: () => [
      { key: "← →", label: "Aim" },
      { key: "↓", label: "Drop" },
      { touch: "Slide to aim, and let go to drop" },
      ["run"],
      ["restart", "New game"],
    ],
    status: (shown) =>
      `${plural(scoreOf(shown), "point")} · ${plural(shown.components.Pachinko.balls[shown.table], "ball")} left`,

    afterTick() {
      if (!isOver(world)) return;
      host.record(scoreOf(world), Math.max);
      host.finish(`${plural(scoreOf(world), "point")}.`, "won");
    },
    result() {
      if (!isOver(world)) return undefined;
      const best = host.builtIn?.best();
      const text = (best === undefined ? "" : `Your best: ${formatCount(best)}.`) + uncounted(host);
      return {
        title: plural(scoreOf(world), "point"),
        text,
        won: true,
        beside: true,
        actions: [["restart", "Play again"]],
      };
    },

    draw(paint, shown) {
      const { Pachinko: game, Prize, Position } = shown.components;
      const [x, y, r] = [game.x[shown.table], game.y[shown.table], game.radius[shown.table]];
      paint.line({ x: game.left[shown.table], y }, { x: game.right[shown.table], y }, COLORS.accent, 1, 0.25);
      paint.ring({ x, y }, 1.7 * r, COLORS.accent, 2);
      if (game.balls[shown.table] >= 1) paint.disc(x, y, r, COLORS.mark);
      for (const pocket of pocketsOf(shown).filter((each) => hasComponent(shown, each, Prize))) {
        paint.label({ x: Position.x[pocket], y: Position.y[pocket] }, String(Prize.points[pocket]));
      }
    },
  };
}

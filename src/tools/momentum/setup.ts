// The fields that set an experiment up. Each changes the table's start, and restarts it.

import { centre, height, type Rect, width } from "../../math/rect.ts";
import { tidy } from "../../math/round.ts";
import type { Ball } from "../../sim/bodies.ts";
import { checkBody, checkTable } from "../../table/check.ts";
import type { Table } from "../../table/schema.ts";
import { overlapWarning } from "../../table/warnings.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { restartWith, startTable } from "../../timeline/restart.ts";
import { areaIn, pause, type View } from "../../view/view.ts";
import { type Field, numberField } from "../common/fields.ts";

const COUNTS = ["2", "3", "4", "5"];
const [LINE, PLANE] = ["on a line", "in the plane"];
const COLORS = ["#ffd166", "#8fd3ff", "#f79ad3", "#7ee0a3", "#c3a6ff"];

/** There are fields only for two to five balls. Other tables are set up in the editor. */
export function setupFields(view: View): Field[] {
  const { balls, restitution = 1 } = startTable(view.timeline);
  if (!COUNTS.includes(String(balls.length))) return [];
  const change = (changed: (table: Table) => Partial<Table>): string => {
    const message = restartWith(view.timeline, "Changed the start.", (table) => ({
      ...table,
      ...changed(table),
      loads: undefined,
    }));
    pause(view);
    return message;
  };
  const isOnALine = balls.every(({ y, vy }) => y === balls[0].y && vy === 0);
  const arrange = (count: number, onALine: boolean): string =>
    change((table) => {
      const arranged = arrangedIn(areaIn(view).inside, table.balls, count, onALine);
      if (overlapWarning({ ...table, balls: arranged }))
        throw new Refusal("The balls have no room to stand in a row there.");
      return { balls: arranged };
    });
  const ofBall = (index: number, key: "mass" | "vx" | "vy", label: string): Field =>
    numberField(`${label} of ${index}`, tidy(balls[index][key] as number), (value) =>
      change((table) => ({
        balls: table.balls.with(index, checkBody("ball", { ...table.balls[index], [key]: value })),
      })),
    );
  return [
    {
      label: "Balls",
      value: String(balls.length),
      choices: COUNTS,
      commit: (count) => arrange(Number(count), isOnALine),
    },
    {
      label: "Start",
      value: isOnALine ? LINE : PLANE,
      choices: [LINE, PLANE],
      commit: (layout) => arrange(balls.length, layout === LINE),
    },
    numberField("Restitution e", restitution, (value) =>
      change(() => ({ restitution: checkTable({ restitution: value }).restitution })),
    ),
    ...balls.flatMap((_, i) => [ofBall(i, "mass", "Mass"), ofBall(i, "vx", "vx"), ofBall(i, "vy", "vy")]),
  ];
}

/** Spreads balls evenly across the table. In the plane, every other one is off the line, so that they hit at 30°. */
function arrangedIn(inside: Rect, balls: Ball[], count: number, onALine: boolean): Ball[] {
  return Array.from({ length: count }, (_, i) => {
    const ball = balls[i] ?? { vx: 0, vy: 0, r: balls[0].r, mass: balls[0].mass, color: COLORS[i] };
    const offset = onALine || i % 2 === 0 ? 0 : Math.min((balls[0].r + ball.r) / 2, height(inside) / 4);
    const place = { x: tidy(inside.left + (width(inside) * (i + 1)) / (count + 1)), y: centre(inside).y + offset };
    return { ...ball, ...place, vy: onALine ? 0 : ball.vy };
  });
}

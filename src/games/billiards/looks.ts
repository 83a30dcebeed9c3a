import { hasComponent } from "bitecs";
import type { Card, Plugin } from "../../kit/looks.ts";
import caps from "./art/caps.svg";
import cue from "./art/cue.svg";
import pocket from "./art/pocket.svg";
import shine from "./art/shine.svg";
import table from "./art/table.svg";
import type { components } from "./components.ts";
import { dialOf, keys, translate } from "./controls.ts";
import { boundsOf } from "./cue.ts";
import { drawAim, drawBall, drawDial, drawShadows } from "./draw.ts";
import { FOULS, groupOf, isPersonsTurn } from "./eightBall.ts";
import { rules } from "./rules.ts";
import { ballsOf, type Controls, cueBallOf, has, isAtRest, numberOf, objectBalls, type Pool } from "./state.ts";

const CAPS = ["solid", "stripe"].flatMap((kind) =>
  Array.from({ length: 10 }, (_, tilt) => [kind + tilt, `${caps}#${kind}${tilt}`]),
);

const isCleared = (world: Pool): boolean => objectBalls(world) === 0 && isAtRest(world);

export const plugin: Plugin<typeof components, Controls, typeof keys> = {
  ...rules,
  keys,
  pointer: true,
  translate,
  sounds: {
    cue: [1, 0.05, 420, 0, 0, 0.04, 1, 2, -30, 0, 0, 0, 0, 0.3],
    click: [1, 0.06, 2100, 0, 0, 0.025, 1, 3],
    cushion: [0.9, 0.05, 120, 0, 0.01, 0.07],
    pocket: [0.9, 0.05, 190, 0, 0.04, 0.2, 0, 1, -6, 0, -50, 0.07],
    foul: [0.5, 0, 200, 0, 0.15, 0.15, 2, 1, 0, 0, -50, 0.12],
  },
  images: { cue, pocket, shine, table, ...Object.fromEntries(CAPS) },
  background: { color: "#101a17" },
  isTeaching: false,
  camera(world) {
    const { x, r } = dialOf(world);
    return { ...boundsOf(world), left: x - 1.2 * r, turns: true };
  },
  lookOf(world, entity) {
    const is = (component: object): boolean => hasComponent(world, entity, component);
    const { Radius, Pocket, Border } = world.components;
    return is(Pocket) ? "pocket" : is(Radius) || (is(Border) && has(world, "Cloth")) ? false : undefined;
  },
  drawUnder(paint, world) {
    const bounds = boundsOf(world);
    const { left, top, right, bottom } = bounds;
    if (has(world, "Cloth"))
      paint.image("table", { x: (left + right) / 2, y: (top + bottom) / 2 }, right - left, bottom - top);
    else paint.fill(bounds, "#178457");
    drawShadows(paint, world);
  },
  draw(paint, world) {
    for (const ball of ballsOf(world)) drawBall(paint, world, ball);
    const ball = cueBallOf(world);
    if (ball !== undefined && isAtRest(world) && !cardOf(world)) drawAim(paint, world, ball);
    drawDial(paint, world);
  },

  score: {
    of: (world) => (has(world, "EightBall") ? undefined : world.components.Cue.shots[world.table]),
    unit: "shots",
    lowestWins: true,
    counts: isCleared,
  },
  status(world) {
    const par = world.components.Cue.par[world.table];
    return has(world, "EightBall") ? standingOf(world) : `${objectBalls(world)} to sink${par ? ` · Par ${par}` : ""}`;
  },
  help(world, isTouch) {
    const { foul, isInHand } = world.components.EightBall;
    // Keep this text to two lines: help of another height would resize the table.
    if (isInHand[world.table] && isPersonsTurn(world)) {
      return `A foul, as ${FOULS[foul[world.table]]}.\nPut the white ball anywhere${isTouch ? "" : ". Click, or use the arrows and Enter"}.`;
    }
    if (isTouch) return "Drag towards your aim, further for harder.\nLet go to shoot, or on the white to cancel.";
    return "Drag towards your aim, further for harder, and let go to shoot. Letting go on the white ball cancels.\n← →: aim\n↑ ↓: power\nShift: finely\nW S Q E: spin\nEnter: shoot";
  },
  card: cardOf,
};

const nameOf = (world: Pool, player: number): string =>
  world.components.EightBall.people[world.table] === 2 ? `Player ${player + 1}` : ["You", "Computer"][player];

function standingOf(world: Pool): string {
  const { turn, stripes } = world.components.EightBall;
  const lines = [0, 1].map((player) => {
    const left = ballsOf(world).filter((ball) => groupOf(world, player) & (1 << numberOf(world, ball))).length;
    const group = stripes[world.table] === player ? "stripe" : "solid";
    const task =
      stripes[world.table] < 0 ? "any but the 8" : left > 0 ? `${left} ${group}${left > 1 ? "s" : ""}` : "the 8";
    return `${turn[world.table] === player ? "▶ " : ""}${nameOf(world, player)}: ${task}`;
  });
  return lines.join(" · ");
}

function cardOf(world: Pool): Card | undefined {
  const { EightBall, Cue } = world.components;
  if (!has(world, "EightBall")) {
    return isCleared(world)
      ? { title: "Table cleared!", text: `Shots: ${Cue.shots[world.table]}.`, result: "won" }
      : undefined;
  }
  const [people, winner] = [EightBall.people[world.table], EightBall.winner[world.table]];
  if (!people) {
    const buttons = [
      { label: "Play the computer", input: "alone" },
      { label: "Two players", input: "together" },
    ];
    return { title: "Eight-ball", text: "Sink your own seven, solids or stripes, and then the 8.", buttons };
  }
  if (winner < 0) return undefined;
  const text = winner === EightBall.turn[world.table] ? "The 8 is down." : "The 8 was sunk too soon, or with a foul.";
  return { title: `${nameOf(world, winner)} won`, text, result: people === 1 && winner === 1 ? "lost" : "won" };
}

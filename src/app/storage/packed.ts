// Balls as bare numbers, 56 bytes each, for tables that are too large to store as text.

import { type Ball, colorText, colorValue } from "../../sim/bodies.ts";
import { NO_COLOR } from "../../sim/components.ts";
import type { Table } from "../../table/schema.ts";

const FIELDS = 7;

export interface PackedTable {
  layout: Table;
  balls: Float64Array;
  /** By index, for the balls that have any. */
  components?: [number, Ball["components"]][];
}

export function pack(table: Table): PackedTable {
  const balls = new Float64Array(FIELDS * table.balls.length);
  let at = 0;
  for (const { x, y, vx, vy, r, mass, color } of table.balls) {
    balls[at++] = x;
    balls[at++] = y;
    balls[at++] = vx;
    balls[at++] = vy;
    balls[at++] = r;
    balls[at++] = mass ?? r * r;
    balls[at++] = colorValue(color);
  }
  const components: PackedTable["components"] = table.balls.flatMap((ball, i) =>
    ball.components ? [[i, ball.components]] : [],
  );
  return { layout: { ...table, balls: [] }, balls, components };
}

export function unpack({ layout, balls: numbers, components = [] }: PackedTable): Table {
  const balls: Ball[] = [];
  for (let at = 0; at < numbers.length; at++) {
    const ball: Ball = {
      x: numbers[at++],
      y: numbers[at++],
      vx: numbers[at++],
      vy: numbers[at++],
      r: numbers[at++],
      mass: numbers[at++],
    };
    if (numbers[at] !== NO_COLOR) ball.color = colorText(numbers[at]);
    balls.push(ball);
  }
  for (const [i, own] of components) balls[i].components = own;
  return { ...layout, balls };
}

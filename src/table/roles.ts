// A table file tells an entity's role by convention. Loading turns each into a tag, here and nowhere else.
import { addComponent } from "bitecs";
import { ballsOf, defineQuery, wallsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";
import { borderTest } from "./border.ts";
import type { Table } from "./schema.ts";

export const CUE_COLOR = "#ffffff";

export const playerWallsOf = defineQuery("WallRect", "PlayerWall");

/** The world holds the table's contents, followed by its scattered balls. */
export function giveRoles(world: World, table: Table): void {
  const { Border, CueBall, PlayerWall, Scattered } = world.components;
  const fixedWalls = table.walls.slice(0, table.puzzle?.fixedWalls);
  const isBorder = borderTest(fixedWalls);
  for (const [i, wall] of wallsOf(world).entries()) {
    if (i >= fixedWalls.length) addComponent(world, wall, PlayerWall);
    else if (isBorder(table.walls[i]) && !table.walls[i].vx && !table.walls[i].vy) addComponent(world, wall, Border);
  }
  const balls = ballsOf(world);
  const cueBall = table.cue ? table.balls.findIndex(({ color }) => color === CUE_COLOR) : -1;
  if (cueBall >= 0) addComponent(world, balls[cueBall], CueBall);
  for (const ball of balls.slice(table.balls.length)) addComponent(world, ball, Scattered);
}

// A table file tells an entity's role by convention. Loading turns each into a tag, here and nowhere else.
import { addComponent } from "bitecs";
import { defineQuery } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";
import { borderTest } from "./border.ts";
import type { Table } from "./schema.ts";

export const CUE_COLOR = "#ffffff";

export const playerWallsOf = defineQuery("WallRect", "PlayerWall");

/** `walls` and `balls` are the entities of the table's two lists. */
export function giveRoles(world: World, table: Table, { walls, balls }: Record<string, number[]>): void {
  const { Border, CueBall, PlayerWall } = world.components;
  const fixedWalls = table.walls.slice(0, table.puzzle?.fixedWalls);
  const isBorder = borderTest(fixedWalls);
  for (const [i, wall] of walls.entries()) {
    if (i >= fixedWalls.length) addComponent(world, wall, PlayerWall);
    else if (isBorder(table.walls[i]) && !table.walls[i].vx && !table.walls[i].vy) addComponent(world, wall, Border);
  }
  const cueBall = table.cue ? table.balls.findIndex(({ color }) => color === CUE_COLOR) : -1;
  if (cueBall >= 0) addComponent(world, balls[cueBall], CueBall);
}

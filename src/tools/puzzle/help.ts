// What the solver does on the page: a hint for the player, and a par for the author.

import { overlap } from "../../math/rect.ts";
import type { Wall } from "../../sim/bodies.ts";
import { countChange } from "../../timeline/edit.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { restartWith, startTable } from "../../timeline/restart.ts";
import { within } from "../../timeline/timeline.ts";
import { plural } from "../../view/dom.ts";
import type { Host } from "../common/mode.ts";
import type { Attempt } from "./attempt.ts";
import { solve } from "./solve.ts";
import { playerWalls, withPlayerWalls } from "./stock.ts";

const SLICE_MS = 25;

/** Searches in slices, and gives up if another table is opened. The answer is kept until the puzzle changes. */
function solutionOf({ view, announce }: Host, attempt: Attempt): Promise<Wall[] | undefined> {
  const table = withPlayerWalls(startTable(attempt.timeline), []);
  const key = JSON.stringify({ ...table, puzzle: { ...table.puzzle, par: 0 } });
  const search = async (): Promise<Wall[] | undefined> => {
    const work = solve(table);
    for (let slices = 0; view.timeline === attempt.timeline; slices++) {
      for (const isOutOfTime = within(SLICE_MS); !isOutOfTime(); ) {
        const { done, value } = work.next();
        if (done) return value;
      }
      if (slices % 40 === 8) announce("Looking for a way to win…");
      await new Promise((resume) => setTimeout(resume));
    }
    return undefined;
  };
  if (attempt.solution?.key !== key) attempt.solution = { key, walls: search() };
  return attempt.solution.walls;
}

/** Marks the first wall of a solution. */
export async function giveHint(host: Host, attempt: Attempt): Promise<string | undefined> {
  const walls = await solutionOf(host, attempt);
  if (host.view.timeline !== attempt.timeline) return undefined;
  if (!walls) throw new Refusal("No way to win was found.");
  [attempt.hint] = walls;
  attempt.timeline.run.tookHint = true;
  countChange(attempt.timeline, true);
  if (!attempt.hint) return "It needs no wall at all.";
  const isCovered = playerWalls(startTable(attempt.timeline)).some((wall) => overlap(wall, walls[0]));
  return `The gold outline is ${walls.length > 1 ? `the first of ${walls.length} walls that win` : "a wall that wins"}.${isCovered ? " One of yours is there." : ""}`;
}

/** The par is written into the table only if the user has not changed or run it during the search. */
export async function findPar(host: Host, attempt: Attempt): Promise<string | undefined> {
  const { timeline } = attempt;
  const { run } = timeline;
  const walls = await solutionOf(host, attempt);
  if (host.view.timeline !== timeline) return undefined;
  if (!walls) throw new Refusal("No way to win was found. Allow more bounces or more walls, unless you know one.");
  if (timeline.run === run && run.end === 0) {
    restartWith(timeline, "Set the par.", (table) => ({
      ...table,
      puzzle: table.puzzle && { ...table.puzzle, par: walls.length },
    }));
  }
  return `It can be won with ${plural(walls.length, "wall")}.`;
}

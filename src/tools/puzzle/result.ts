// The card at the end of a shot.

import type { World } from "../../sim/world.ts";
import { plural, sentence } from "../../view/dom.ts";
import { starsText } from "../../view/screen.ts";
import { worldIn } from "../../view/view.ts";
import type { CommandHint, Host, Result } from "../common/mode.ts";
import { allPuzzles, starsEarned, starsFor } from "./chapters.ts";
import { isStuck } from "./rules.ts";
import { playerWallsOf, puzzleOf } from "./section.ts";

/** Why the shot is lost. The page does not wait for the time to run out on balls that have stopped. */
export function lossOf(world: World): string | undefined {
  if (world.stats.outcome === "lost") return sentence(world.stats.reason ?? "lost");
  return world.stats.outcome === "playing" && isStuck(world) ? "Nothing moves any more" : undefined;
}

export const isDecided = (world: World): boolean => world.stats.outcome === "won" || !!lossOf(world);

function starsIn(world: World): number | undefined {
  const par = puzzleOf(world)?.par;
  return par === undefined ? undefined : starsFor(playerWallsOf(world).length, par);
}

/** The line to share. It gives the score without giving away the solution. */
export function resultLine(world: World, hadHint: boolean): string {
  const walls = plural(playerWallsOf(world).length, "wall");
  return `Carom ${world.settings.name}: ${starsText(starsIn(world) ?? 0)} ${walls}${hadHint ? ", with a hint" : ""}.`;
}

/** Undefined unless the open puzzle belongs to a chapter. */
export function seriesOf({ builtIn, catalog }: Host): { next?: string } | undefined {
  const names = allPuzzles(catalog);
  return builtIn && names.includes(builtIn.name) ? { next: names[names.indexOf(builtIn.name) + 1] } : undefined;
}

export function resultOf(host: Host): Result | undefined {
  const { view, builtIn } = host;
  const world = worldIn(view);
  const [{ rules }, puzzle, series] = [world.settings, puzzleOf(world), seriesOf(host)];
  const hasOtherRules = !!builtIn && builtIn.rules !== rules;
  const back: CommandHint = ["rules", `Back to ${builtIn?.rules} rules`];
  const title = lossOf(world);
  if (title && hasOtherRules) {
    const text =
      rules === "exact"
        ? "The exact rules follow the whole path, so the loophole is closed."
        : "This puzzle is for exact rules.";
    return { title, text, actions: [back, [series?.next ? "nextPuzzle" : "puzzles"]] };
  }
  if (title) return { title, text: "Move a wall and run it again.", actions: [["restart", "Try again"], ["hint"]] };
  if (world.stats.outcome !== "won") return undefined;

  const walls = `With ${plural(playerWallsOf(world).length, "wall")}${puzzle?.par === undefined ? "" : `; par is ${puzzle.par}`}.`;
  const card = { title: "Solved!", won: true };
  if (hasOtherRules)
    return {
      ...card,
      title: "Solved, but it does not count",
      text: `${walls} This puzzle is for ${builtIn.rules} rules.`,
      actions: [back],
    };

  const twist: CommandHint[] = rules === "lab" && view.timeline.followers.length === 0 ? [["replayExact"]] : [];
  const rest: CommandHint[] = [...twist, ["restart", "Again"], ["solutionLink", "Share my solution"]];
  const won = { ...card, stars: starsIn(world), text: walls };
  if (!series)
    return { ...won, actions: builtIn ? [["another"], ["resultLine"], ["restart", "Again"]] : [["puzzles"], ...rest] };
  if (series.next) return { ...won, actions: [["nextPuzzle"], ...rest] };
  const text = `${walls} You have ${starsEarned(host.catalog)}. There is a new puzzle every day.`;
  return {
    ...won,
    title: "Solved, and that was the last!",
    text,
    actions: [["daily", "Today's puzzle"], ["puzzles"], ...rest],
  };
}

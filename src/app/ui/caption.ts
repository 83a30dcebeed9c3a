// The line above the table, and the card that gives a result.
import { isAtRest, objectBalls } from "../../game/cue.ts";
import { playerWalls } from "../../game/puzzle.ts";
import { explainTunnel } from "../../game/tunnelling.ts";
import { bouncesLeft } from "../../sim/systems/judgePuzzle.ts";
import { layoutOf } from "../../table/simulation.ts";
import type { App } from "../app.ts";
import { nextPuzzle } from "../input/actions.ts";
import { bestScore } from "../storage/progress.ts";
import { type Hint, hintElement } from "./controls.ts";
import { byId, plural, sentence, setChildren, setText } from "./dom.ts";

interface Result {
  title: string;
  text: string;
  won?: boolean;
  /** The first is the one to take. */
  actions: Hint[];
}

export function showCaption(app: App): void {
  const { name = "Untitled", hint = "" } = app.game.world.settings;
  setText("table-name", name);
  setText("hint", hint);
  setText("score", scoreOf(app));
  if (document.title !== `${name} – Carom`) document.title = `${name} – Carom`;

  const result = app.game.running ? undefined : resultOf(app);
  byId("result").hidden = !result;
  if (!result) return;
  byId("result").className = result.won ? "won" : "";
  setText("result-title", result.title);
  setText("result-text", result.text);
  setChildren("result-actions", JSON.stringify(result.actions), () => result.actions.map(hintElement));
  byId("result-actions").firstElementChild?.classList.add("primary");
}

function scoreOf({ game: { world, aim } }: App): string {
  const { puzzle, cue } = world.settings;
  if (puzzle) return `${plural(Math.max(bouncesLeft(world, puzzle), 0), "bounce")} left`;
  return cue
    ? `${plural(cue.shots, "shot")} · ${objectBalls(world)} to sink · power ${Math.round(aim.power * 100)}%`
    : "";
}

function resultOf(app: App): Result | undefined {
  const { game, source, watches } = app;
  const { settings, stats } = game.world;
  const tunnel = watches[0].tunnel ?? (game.twin && watches[1].tunnel);
  if (tunnel) {
    const actions: Hint[] = [
      ["run", "Go on"],
      ["back", "Tick back"],
    ];
    if (!game.twin) actions.push(["compare", "Compare with exact rules"]);
    return {
      title: `Tunnelled through a ${tunnel.through}`,
      text: `No box touched it: ${explainTunnel(tunnel)}.`,
      actions,
    };
  }
  const isBorrowed = source.builtIn && source.builtIn.rules !== settings.rules;
  if (stats.outcome === "lost") {
    const title = sentence(stats.reason ?? "lost");
    const retry: Hint = ["restart", "Try again"];
    if (!isBorrowed || settings.rules === "lab")
      return { title, text: "Move a wall and run it again.", actions: [retry] };
    const text = "The exact rules follow the whole path, so the loophole is closed.";
    return {
      title,
      text,
      actions: nextPuzzle(app)
        ? [["nextPuzzle"], ["rules", "Back to lab rules"]]
        : [["puzzles"], ["rules", "Back to lab rules"]],
    };
  }
  const won = (title: string, score: string, actions: Hint[]): Result => {
    const best = source.builtIn && bestScore(source.builtIn.name);
    return { title, text: best === undefined ? `${score}.` : `${score}. Your best: ${best}.`, won: true, actions };
  };
  if (stats.outcome === "won") {
    const walls = playerWalls(layoutOf(game.world)).length;
    const onward: Hint = nextPuzzle(app) ? ["place", "Next puzzle"] : ["puzzles"];
    const twist: Hint[] = settings.rules === "lab" && !game.twin ? [["replayExact"]] : [];
    return won("Solved!", `With ${plural(walls, "wall")}`, [
      onward,
      ...twist,
      ["restart", "Again"],
      ["solutionLink", "Share"],
    ]);
  }
  if (settings.cue && objectBalls(game.world) === 0 && isAtRest(game.world)) {
    return won("Table cleared!", `In ${plural(settings.cue.shots, "shot")}`, [["restart", "New rack"]]);
  }
  return undefined;
}

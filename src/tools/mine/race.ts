// A student's rule beside the lab's, on the open table. It stops where the two part.

import { entityExists } from "bitecs";
import { centre } from "../../math/rect.ts";
import { COLORS } from "../../render/palette.ts";
import { ballBox, startBox } from "../../sim/bodies.ts";
import type { BallEvent } from "../../sim/events.ts";
import type { LabRule } from "../../sim/lab/rule.ts";
import { obstacleBox, obstaclesOf } from "../../sim/obstacles.ts";
import { ballsOf } from "../../sim/queries.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { restart } from "../../timeline/restart.ts";
import { addFollower, momentKey, worldsOf } from "../../timeline/timeline.ts";
import { rounded } from "../../view/dom.ts";
import { pause, worldIn } from "../../view/view.ts";
import { switchRules } from "../common/actions.ts";
import { type Host, PASS, type Page, type Result } from "../common/mode.ts";
import { orItsError } from "./marking.ts";
import { sandboxFor } from "./pageSandbox.ts";
import { findParting, mayBothBeRight, type Parting } from "./parting.ts";
import { RuleError, type RuleFile } from "./ruleFile.ts";

export interface Race {
  page: Page;
  /** Restarts the table with this rule on the second side. `retry` tells the student what to do after a fault. */
  start(file: RuleFile | { fault: string }, retry: string): Promise<string | undefined>;
}

/** `isOpen` tells whether the race's table is still the one on show. */
export function createRace(host: Host, isOpen: () => boolean): Race {
  const { view } = host;
  const { timeline } = view;
  let rule: LabRule | undefined;
  let fault: string | undefined;
  let advice = "";
  let starts = 0;
  let parted: (Parting & { at: string }) | undefined;
  const shown = (): Parting | undefined =>
    parted?.at === momentKey(timeline) && timeline.followers.length > 0 ? parted : undefined;

  /** An error must not break off the tick. It is noted, and the ball flies on. */
  const safely =
    <T>(call: LabRule[keyof LabRule], fallback: (...input: Parameters<LabRule["reflect"]>) => T) =>
    (...input: Parameters<LabRule["reflect"]>): T => {
      try {
        return call(...input) as T;
      } catch (error) {
        if (!(error instanceof RuleError)) throw error;
        fault ??= error.message;
        return fallback(...input);
      }
    };

  function compare(own: LabRule): void {
    if (worldIn(view).settings.rules !== "lab") switchRules(timeline);
    const ownRule = {
      collides: safely(own.collides, () => false),
      reflect: safely(own.reflect, ({ vx, vy }) => ({ vx, vy })),
    };
    addFollower(timeline, (world) => Object.assign(world, { ownRule }));
  }

  async function start(file: RuleFile | { fault: string }, retry: string): Promise<string | undefined> {
    const turn = ++starts;
    const loaded = "fault" in file ? new Error(file.fault) : orItsError(await sandboxFor(file, console.log));
    if (turn !== starts || !isOpen()) return undefined;
    const wasStopped = !!(fault || shown()) || host.showsResult();
    timeline.followers = [];
    [rule, fault] = loaded instanceof Error ? [undefined, loaded.message] : [loaded, undefined];
    advice = retry;
    restart(timeline);
    if (!rule) return void pause(view);
    compare(rule);
    if (wasStopped) host.run("start");
    return "Your rule runs beside the lab's.";
  }

  const page: Page = {
    actions: {
      compare() {
        if (!rule || timeline.followers.length > 0) return PASS;
        pause(view);
        compare(rule);
        return "Your rule beside the lab's, from this moment.";
      },
      rules() {
        if (rule && timeline.followers.length > 0)
          throw new Refusal("Your rule is a part of the lab rules. Close the comparison first.");
        return PASS;
      },
      restart() {
        if (rule) fault = undefined;
        return PASS;
      },
    },
    afterTick() {
      const [lab, own] = worldsOf(timeline);
      const parting = own?.ownRule && findParting(lab, own);
      if (parting) parted = { ...parting, at: momentKey(timeline) };
      if (parting || (fault && own?.ownRule)) pause(view);
    },
    result(): Result | undefined {
      if (fault)
        return {
          title: "Your rule has a fault",
          text: `${fault} ${advice}`,
          actions: rule ? [["restart"]] : [],
        };
      const parting = shown();
      return (
        parting && {
          title: `The rules part in tick ${timeline.now.tick}`,
          text: explain(parting),
          actions: [
            ["run", "Go on"],
            ["back", "Tick back"],
          ],
        }
      );
    },
    draw(paint, world) {
      const { ball, other } = shown() ?? {};
      if (!ball || !other || !entityExists(world, ball)) return;
      const before = startBox(world, ball);
      const obstacle = ballsOf(world).includes(other) ? startBox(world, other) : obstacleBox(world, other);
      paint.outline(obstacle, COLORS.debugHit, 3);
      paint.outline(before, COLORS.debugNow, 2);
      paint.ring(centre(before), paint.pixels(10) + before.right - before.left, COLORS.debugHit, 2);
      const [from, to] = [centre(before), centre(ballBox(world, ball))];
      paint.arrow(from, { x: from.x + 8 * (to.x - from.x), y: from.y + 8 * (to.y - from.y) }, COLORS.mark, 2);
    },
  };
  return { page, start };

  function explain(parting: Parting): string {
    const { ball, other, lab, mine: own } = parting;
    const world = worldIn(view);
    const pair = (x: number, y: number): string => `(${rounded(x)}, ${rounded(y)})`;
    const verdict = (event?: BallEvent): string => (event ? `gives ${pair(event.vx, event.vy)}` : "lets it fly on");
    const { x, y, vxBefore, vyBefore } = (lab ?? own) as BallEvent;
    const [balls, walls] = [ballsOf(world), obstaclesOf(world)];
    const obstacle = balls.includes(other) ? `ball ${balls.indexOf(other)}` : `wall ${walls.indexOf(other)}`;
    return `Ball ${balls.indexOf(ball)}, at ${pair(x, y)} with velocity ${pair(vxBefore, vyBefore)}, and ${obstacle}: the lab's rule ${verdict(lab)}, and yours ${verdict(own)}.${mayBothBeRight(world, parting) ? " At a corner or in an overlap, both can be right." : ""}`;
  }
}

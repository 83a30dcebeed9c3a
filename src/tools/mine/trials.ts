// The three questions that a student's rule is asked, and what a wrong answer to each usually means.
import type { Body } from "../../math/impact.ts";
import { collides, type LabRule, type Obstacle } from "../../sim/lab/rule.ts";
import { callText, show } from "./ruleFile.ts";

export interface Mistake {
  call: string;
  expected: string;
  got: string;
  /** What usually causes it. */
  advice: string;
}

export type Trial = (rule: LabRule) => Mistake | undefined;
type Velocity = Pick<Body, "vx" | "vy">;

export const WALL = { left: 100, top: 100, right: 200, bottom: 200, factor: 1 };
export const ballAt = (x: number, y: number, vx: number, vy: number, r = 5): Body => ({ x, y, vx, vy, r });
const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9;
const isSame = (a: Velocity, b: Velocity): boolean => isNear(a.vx, b.vx) && isNear(a.vy, b.vy);

/** The lab's own `collides` gives the right answer: the handout leaves no choice there. */
export const asks =
  (ball: Body, advice: string, wall: Obstacle = WALL): Trial =>
  (rule) => {
    const [expected, got] = [collides(ball, wall), rule.collides(ball, wall)];
    if (got === expected) return undefined;
    const moved = { ...ball, x: ball.x + ball.vx, y: ball.y + ball.vy, vx: 0, vy: 0 };
    const looksAtNow = got === collides({ ...ball, vx: 0, vy: 0 }, wall) && rule.collides(moved, wall) === expected;
    const why = looksAtNow ? "It tests where the ball is. Test where it will be: at x + vx, y + vy." : advice;
    return { call: callText("collides", ball, wall), expected: `${expected}`, got: `${got}`, advice: why };
  };

/** Each of `turns` says which parts of the velocity one right answer reverses. */
export const reflects =
  (ball: Body, turns: ("x" | "y" | "xy")[], wall: Obstacle = WALL): Trial =>
  (rule) => {
    const right = turns.map((turn) => turned(ball, turn, wall.factor));
    // `collides` is called first, as in the game, so a rule may note the face there and use it in `reflect`.
    rule.collides(ball, wall);
    const { vx, vy } = rule.reflect(ball, wall);
    if (right.some((each) => isSame(each, { vx, vy }))) return undefined;
    const expected = right.map((each) => show(each)).join(" or ");
    return {
      call: callText("reflect", ball, wall),
      expected,
      got: show({ vx, vy }),
      advice: diagnose(ball, wall, right[0], { vx, vy }),
    };
  };

const turned = ({ vx, vy }: Velocity, turn: string, factor: number): Velocity => ({
  vx: (turn.includes("x") ? -vx : vx) * factor + 0,
  vy: (turn.includes("y") ? -vy : vy) * factor + 0,
});

function diagnose(ball: Body, { factor }: Obstacle, right: Velocity, got: Velocity): string {
  const isTurned = (turn: string): boolean => isSame(got, turned(ball, turn, factor));
  if (isSame(got, ball) || isTurned(""))
    return "The ball flies on into the wall. Reverse the part of the velocity that goes into this face.";
  if (isTurned("xy"))
    return "Both parts are reversed, so the ball goes back the way it came. A face reverses only one: vx on the left and right, vy on the top and bottom.";
  if (isTurned("x") || isTurned("y")) {
    return "That is the wrong face. Neither the larger part of the velocity nor the wall's middle tells the face: look at which side of the wall the ball's square is on before it moves.";
  }
  const isRounded = (part: keyof Velocity): boolean =>
    Number.isInteger(got[part]) && Math.abs(got[part] - right[part]) < 1;
  const scales = (["vx", "vy"] as const).map((part) => got[part] / right[part]).filter((scale) => !Number.isNaN(scale));
  if (factor !== 1 && scales.every((scale) => isNear(scale, 1 / factor)))
    return "The wall's factor is missing. Multiply the velocity by it.";
  if (factor !== 1 && scales.some((scale) => isNear(scale, 1 / factor)))
    return "The factor is on one part only. It multiplies the whole velocity, vx and vy.";
  if (factor !== 1 && scales.some((scale) => isNear(scale, factor)))
    return "The factor is applied twice. Apply it once, after choosing the face.";
  if (isRounded("vx") && isRounded("vy"))
    return "The velocity is rounded, and a slow ball would stop for ever. Only the drawing needs whole numbers.";
  return "A bounce changes only the signs of vx and vy, and then multiplies both by the wall's factor.";
}

const FREEING_TICKS = 200;

/** The handout does not say how a ball is to leave a wall that it is already in. Any way out will do. */
export const frees =
  (start: Body, wall: Obstacle = WALL): Trial =>
  (rule) => {
    const ball = { ...start };
    for (let tick = 0; tick < FREEING_TICKS; tick++) {
      const { vx, vy } = rule.collides(ball, wall) ? rule.reflect(ball, wall) : ball;
      Object.assign(ball, { x: ball.x + vx, y: ball.y + vy, vx, vy });
      if (!collides({ ...ball, vx: 0, vy: 0 }, wall)) return undefined;
    }
    return {
      call: callText("reflect", start, wall),
      expected: "a ball that gets out of the wall",
      got: `one that is still in it after ${FREEING_TICKS} ticks`,
      advice:
        "It is turned again on every tick, and so shakes in place. Reverse only a velocity that goes deeper into the wall.",
    };
  };

/** A trial's advice holds only if the rule passes an easier trial. Otherwise the easier mistake is reported. */
export const after =
  (easier: Trial, trial: Trial): Trial =>
  (rule) => {
    const mistake = trial(rule);
    return mistake && (easier(rule) ?? mistake);
  };

// What a student's rule is tried on, in teaching order. Within a case the simplest input comes first.

import type { Body } from "../../math/impact.ts";
import type { LabRule, Obstacle } from "../../sim/lab/rule.ts";
import { collides } from "../../sim/lab/rule.ts";
import { callText, show } from "./guard.ts";

export interface Mistake {
  call: string;
  expected: string;
  got: string;
  /** What usually causes it. */
  advice: string;
}

type Trial = (rule: LabRule) => Mistake | undefined;
type Velocity = Pick<Body, "vx" | "vy">;

const WALL = { left: 100, top: 100, right: 200, bottom: 200, factor: 1 };
const ballAt = (x: number, y: number, vx: number, vy: number, r = 5): Body => ({ x, y, vx, vy, r });
const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9;
const isSame = (a: Velocity, b: Velocity): boolean => isNear(a.vx, b.vx) && isNear(a.vy, b.vy);

/** The lab's own `collides` gives the right answer: the handout leaves no choice there. */
const asks =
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
const reflects =
  (ball: Body, turns: ("x" | "y" | "xy")[], wall: Obstacle = WALL): Trial =>
  (rule) => {
    const right = turns.map((turn) => turned(ball, turn, wall.factor));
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
const frees =
  (start: Body): Trial =>
  (rule) => {
    const ball = { ...start };
    for (let tick = 0; tick < FREEING_TICKS; tick++) {
      const { vx, vy } = rule.collides(ball, WALL) ? rule.reflect(ball, WALL) : ball;
      Object.assign(ball, { x: ball.x + vx, y: ball.y + vy, vx, vy });
      if (!collides({ ...ball, vx: 0, vy: 0 }, WALL)) return undefined;
    }
    return {
      call: callText("reflect", start, WALL),
      expected: "a ball that gets out of the wall",
      got: `one that is still in it after ${FREEING_TICKS} ticks`,
      advice:
        "It is turned again on every tick, and so shakes in place. Reverse only a velocity that goes deeper into the wall.",
    };
  };

/** A scene at the left face, as it is at each of the four. */
const FACES = {
  left: (ball: Body): Body => ball,
  right: (ball: Body): Body => ({ ...ball, x: 300 - ball.x, vx: 0 - ball.vx }),
  top: ({ x, y, vx, vy, r }: Body): Body => ballAt(y, x, vy, vx, r),
  bottom: ({ x, y, vx, vy, r }: Body): Body => ballAt(y, 300 - x, vy, 0 - vx, r),
};
type Face = keyof typeof FACES;
const atEachFace = (trial: (face: Face) => Trial): Trial[] => (Object.keys(FACES) as Face[]).map(trial);
const axisOf = (face: Face): ["x" | "y"] => [face === "left" || face === "right" ? "x" : "y"];

const APART = "The boxes are apart. They meet only if they overlap on both axes, x and y.";

function faceCase(face: Face): [string, Trial[]] {
  const [at, axis] = [FACES[face], axisOf(face)];
  const long = { ...WALL, ...(axis[0] === "x" ? { top: -900, bottom: 240 } : { left: -900, right: 240 }) };
  return [
    `the ${face} face`,
    [
      asks(
        at(ballAt(94, 150, 12, 0)),
        "The ball's next square, around (x + vx, y + vy), lies inside the wall. Compare its four edges with the wall's. y points down, so top is less than bottom.",
      ),
      asks(at(ballAt(50, 150, 4, 0)), APART),
      asks(at(ballAt(150, 40, 4, 0)), APART),
      ...[at(ballAt(94, 150, 4, 0)), at(ballAt(94, 150, 4, 1)), at(ballAt(94, 150, 2, -7))].map((ball) =>
        reflects(ball, axis),
      ),
      reflects(at(ballAt(94, 200, 3, 2)), axis, long),
    ],
  ];
}

const CORNERS = [
  [94, 94, 1, 1],
  [206, 94, -1, 1],
  [94, 206, 1, -1],
  [206, 206, -1, -1],
];

export const CASES: [name: string, trials: Trial[]][] = [
  ...(Object.keys(FACES) as Face[]).map(faceCase),
  [
    "the next position",
    [
      ...atEachFace((face) =>
        asks(
          FACES[face](ballAt(94, 150, 4, 0)),
          "Only the ball's edge reaches the wall. Its square goes from x - r to x + r, and from y - r to y + r, at the next position.",
        ),
      ),
      ...atEachFace((face) =>
        asks(
          FACES[face](ballAt(92, 150, 2, 0)),
          "The ball stops short of the wall. Look one tick ahead and no further, and r to each side.",
        ),
      ),
      ...atEachFace((face) =>
        asks(
          FACES[face](ballAt(97, 150, -4, 0)),
          "The ball is leaving, and its next square is clear. Test where it will be, not where it is.",
        ),
      ),
      asks(ballAt(70, 150, 12, 0, 20), "This ball is larger. Use its own radius."),
      asks(
        ballAt(150, 150, 0, 1, 80),
        "The whole wall is inside the ball's square, though no corner of the square is in the wall. Compare edges, not corners.",
      ),
    ],
  ],
  [
    "touching",
    [
      ...atEachFace((face) =>
        asks(
          FACES[face](ballAt(92, 150, 3, 0)),
          "The boxes just touch, and that counts. One of your < or > needs an =.",
        ),
      ),
      ...atEachFace((face) => reflects(FACES[face](ballAt(92, 150, 3, 1)), axisOf(face))),
    ],
  ],
  [
    "a corner",
    [
      ...CORNERS.map(([x, y, vx, vy]) =>
        asks(ballAt(x, y, 2 * vx, 2 * vy), "A circle would miss this corner, but in the lab a ball is its square."),
      ),
      ...CORNERS.map(([x, y, vx, vy]) => reflects(ballAt(x, y, 3 * vx, 3 * vy), ["xy", "x", "y"])),
    ],
  ],
  [
    "the speed factor",
    [
      ...[1.5, 0.5].flatMap((factor) =>
        atEachFace((face) => reflects(FACES[face](ballAt(94, 150, 4, 2)), axisOf(face), { ...WALL, factor })),
      ),
      reflects(ballAt(94, 94, 4, 4), ["xy", "x", "y"], { ...WALL, factor: 1.5 }),
    ],
  ],
  [
    "slow balls",
    [
      asks(ballAt(94.875, 150, 0.25, 0), "A step of less than 1 still counts. Do not round the velocity."),
      ...atEachFace((face) =>
        reflects(FACES[face](ballAt(94.875, 150, 0.25, 0.125)), axisOf(face), { ...WALL, factor: 0.8 }),
      ),
    ],
  ],
  ["already overlapping", [-1, 1].flatMap((vx) => atEachFace((face) => frees(FACES[face](ballAt(98, 150, vx, 0)))))],
];

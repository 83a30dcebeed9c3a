// What a student's rule is tried on, in teaching order. Within a case the simplest input comes first.
import type { Body } from "../../math/impact.ts";
import { after, asks, ballAt, frees, reflects, type Trial, WALL } from "./trials.ts";

/** Each turns a scene at the wall's left face into the same scene at another face. */
const FACES = {
  left: (ball: Body): Body => ball,
  right: (ball: Body): Body => ({ ...ball, x: 300 - ball.x, vx: 0 - ball.vx }),
  top: ({ x, y, vx, vy, r }: Body): Body => ballAt(y, x, vy, vx, r),
  bottom: ({ x, y, vx, vy, r }: Body): Body => ballAt(y, 300 - x, vy, 0 - vx, r),
};
export type Face = keyof typeof FACES;
const atEachFace = (trial: (face: Face) => Trial): Trial[] => (Object.keys(FACES) as Face[]).map(trial);
const axisOf = (face: Face): ["x" | "y"] => [face === "left" || face === "right" ? "x" : "y"];

const APART = "The boxes are apart. They meet only if they overlap on both axes, x and y.";

const wellInside = (face: Face): Trial =>
  asks(
    FACES[face](ballAt(94, 150, 12, 0)),
    "The ball's next square, around (x + vx, y + vy), lies inside the wall. Compare its four edges with the wall's. y points down, so top is less than bottom.",
  );

const farOff = (face: Face): Trial => asks(FACES[face](ballAt(50, 150, 4, 0)), APART);

const byItsEdge = (face: Face): Trial =>
  after(
    wellInside(face),
    asks(
      FACES[face](ballAt(94, 150, 4, 0)),
      "Only the ball's edge reaches the wall. Its square goes from x - r to x + r, and from y - r to y + r, at the next position.",
    ),
  );

function faceCase(face: Face): [string, Trial[]] {
  const [at, axis] = [FACES[face], axisOf(face)];
  const long = { ...WALL, ...(axis[0] === "x" ? { top: -900, bottom: 240 } : { left: -900, right: 240 }) };
  return [
    `the ${face} face`,
    [
      wellInside(face),
      farOff(face),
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
      ...atEachFace(byItsEdge),
      ...atEachFace((face) =>
        after(
          farOff(face),
          asks(
            FACES[face](ballAt(92, 150, 2, 0)),
            "The ball stops short of the wall. Look one tick ahead and no further, and r to each side.",
          ),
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
        after(
          byItsEdge(face),
          asks(
            FACES[face](ballAt(92, 150, 3, 0)),
            "The boxes just touch, and that counts. One of your < or > needs an =.",
          ),
        ),
      ),
      ...atEachFace((face) => reflects(FACES[face](ballAt(92, 150, 3, 1)), axisOf(face))),
    ],
  ],
  [
    "a corner",
    [
      ...CORNERS.map(([x, y, vx, vy]) =>
        after(
          byItsEdge("left"),
          asks(ballAt(x, y, 2 * vx, 2 * vy), "A circle would miss this corner, but in the lab a ball is its square."),
        ),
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
      after(
        byItsEdge("left"),
        asks(ballAt(94.875, 150, 0.25, 0), "A step of less than 1 still counts. Do not round the velocity."),
      ),
      ...atEachFace((face) =>
        reflects(FACES[face](ballAt(94.875, 150, 0.25, 0.125)), axisOf(face), { ...WALL, factor: 0.8 }),
      ),
    ],
  ],
  [
    "already overlapping",
    [wellInside("left"), ...[-1, 1].flatMap((vx) => atEachFace((face) => frees(FACES[face](ballAt(98, 150, vx, 0)))))],
  ],
];

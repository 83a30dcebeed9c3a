// Minigolf: six holes in one run, so a rewind goes back through all of them.
import { hasComponent, removeEntity } from "bitecs";
import {
  addBall,
  addEffect,
  atan2,
  bouncesOf,
  clamp,
  cos,
  crossingsOf,
  fork,
  hypot,
  type InputOf,
  type Level,
  loadLevel,
  queryInOrder,
  sin,
  step,
  type TableInput,
  type World,
} from "carom";
import type { Card, Painter, Plugin } from "carom/view";
import { HOLES } from "./holes.ts";

const [TILE, BALL, TOP_SPEED, MOST_STROKES] = [40, 7, 13, 8];

/** The speed that the ball loses per tick on grass and on sand, and the speed that a slope adds. */
const [GRASS, SAND, SLOPE] = [0.07, 0.4, 0.1];

const components = {
  /** On the table's entity. (x, y) is where the last stroke was played from. */
  Round: { hole: 0, strokes: 0, angle: -Math.PI / 2, power: 0.5, x: 0, y: 0 },
  ScoreCard: Object.fromEntries(HOLES.map((_, i) => [`hole${i}`, 0])),
  // These three go on zones.
  Sand: {},
  Water: {},
  Slope: { x: 0, y: 0 },
};
const keys = {
  left: ["ArrowLeft"],
  right: ["ArrowRight"],
  up: ["ArrowUp"],
  down: ["ArrowDown"],
  hit: ["Enter", "PadA"],
};
type Golf = World<typeof components, InputOf<typeof keys>>;

const rowsOf = (hole: number): string[] => HOLES[hole].map.trim().split("\n");

function levelOf(hole: number): Level {
  const level: Required<Level> = { walls: [], rails: [], zones: [], pockets: [], balls: [] };
  for (const [row, signs] of rowsOf(hole).entries()) {
    for (const [column, sign] of [...signs].entries()) {
      const [left, top, right, bottom] = [column, row, column + 1, row + 1].map((edge) => TILE * edge);
      const [tile, x, y] = [{ left, top, right, bottom }, left + TILE / 2, top + TILE / 2];
      const downhill = { "<": { x: -1 }, ">": { x: 1 }, "^": { y: -1 }, v: { y: 1 } }[sign];
      if (sign === "#") level.walls.push(tile);
      if (sign === ":" || sign === "~")
        level.zones.push({ ...tile, components: { [sign === ":" ? "Sand" : "Water"]: {} } });
      if (downhill) level.zones.push({ ...tile, components: { Slope: { x: 0, y: 0, ...downhill } } });
      if ("FJ".includes(sign)) level.rails.push({ x: left, y: bottom, x2: right, y2: top, r: 4, color: "#8a4a22" });
      if ("7L".includes(sign)) level.rails.push({ x: left, y: top, x2: right, y2: bottom, r: 4, color: "#8a4a22" });
      if (sign === "*") level.rails.push({ x, y, r: 15, restitution: 1 });
      if (sign === "X")
        for (const way of [-1, 1]) level.rails.push({ x, y, x2: x + 68 * way, y2: y, r: 5, spin: 0.025 });
      // A ball that is too fast runs over the cup.
      if (sign === "O") level.pockets.push({ x, y, r: 13, speed: [0, 6] });
      if (sign === "T") level.balls.push({ x, y, r: BALL, color: "#ffffff" });
    }
  }
  return level;
}

export const table: TableInput = {
  name: "Golf",
  restitution: 0.75,
  components: { Round: {}, ScoreCard: {} },
  ...levelOf(0),
};

const ballOf = (world: Golf): number | undefined => queryInOrder(world, [world.components.Radius])[0];
const speedOf = ({ components: { Velocity } }: Golf, ball: number): number => hypot(Velocity.x[ball], Velocity.y[ball]);
const holeOf = (world: Golf): number => world.components.Round.hole[world.table];
const scoresOf = (world: Golf): number[] => HOLES.map((_, i) => world.components.ScoreCard[`hole${i}`][world.table]);
const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);

/** Aims and putts, by keys or by dragging back like a catapult. Once the hole is done, `hit` loads the next one. */
function play(world: Golf): void {
  const { Round, Position, Velocity } = world.components;
  const { table, input } = world;
  const { left, right, up, down, pointer, pressed, released } = input;
  const ball = ballOf(world);
  if (scoresOf(world)[holeOf(world)] > 0) {
    if (!pressed?.hit || holeOf(world) + 1 === HOLES.length) return;
    loadLevel(world, levelOf(++Round.hole[table]));
    [Round.strokes[table], Round.angle[table]] = [0, -Math.PI / 2];
    return;
  }
  if (ball === undefined || speedOf(world, ball) > 0) return;
  Round.angle[table] += 0.02 * (Number(!!right) - Number(!!left));
  Round.power[table] = clamp(Round.power[table] + 0.012 * (Number(!!up) - Number(!!down)), 0.05, 1);
  const [dx, dy] = pointer?.start ? [pointer.start.x - pointer.x, pointer.start.y - pointer.y] : [0, 0];
  const isPulled = hypot(dx, dy) > BALL;
  if (isPulled) [Round.angle[table], Round.power[table]] = [atan2(dy, dx), Math.min(hypot(dx, dy) / 140, 1)];
  if (!pressed?.hit && !(isPulled && released?.pointer)) return;
  const speed = TOP_SPEED * Round.power[table];
  [Velocity.x[ball], Velocity.y[ball]] = [speed * cos(Round.angle[table]), speed * sin(Round.angle[table])];
  [Round.x[table], Round.y[table]] = [Position.x[ball], Position.y[ball]];
  Round.strokes[table]++;
  addEffect(world, { sound: "putt", volume: 0.4 + Round.power[table] });
}

function roll(world: Golf): void {
  const { Position, Velocity, ZoneRect, Sand, Slope } = world.components;
  const ball = ballOf(world);
  if (ball === undefined) return;
  const isUnder = (zone: number): boolean =>
    ZoneRect.left[zone] === TILE * Math.floor(Position.x[ball] / TILE) &&
    ZoneRect.top[zone] === TILE * Math.floor(Position.y[ball] / TILE);
  const zone = queryInOrder(world, [ZoneRect]).find(isUnder);
  if (zone !== undefined) {
    Velocity.x[ball] += SLOPE * Slope.x[zone];
    Velocity.y[ball] += SLOPE * Slope.y[zone];
  }
  const kept = Math.max(
    1 - (zone !== undefined && hasComponent(world, zone, Sand) ? SAND : GRASS) / speedOf(world, ball),
    0,
  );
  Velocity.x[ball] *= kept;
  Velocity.y[ball] *= kept;
  for (const { x, y } of bouncesOf(world))
    addEffect(world, { x, y, sound: "knock", volume: Math.min(speedOf(world, ball) / 5, 1) });
}

function score(world: Golf): void {
  const { Round, ScoreCard, Position, Water } = world.components;
  const { table } = world;
  const card = ScoreCard[`hole${holeOf(world)}`];
  for (const { kind, ball, other } of crossingsOf(world)) {
    if (kind === "sink") {
      card[table] ||= Math.max(Round.strokes[table], 1);
      addEffect(world, { x: Position.x[other], y: Position.y[other], sound: "cup", sparks: 70, color: "#ffe27a" });
    } else if (hasComponent(world, other, Water) && ball === ballOf(world)) {
      addEffect(world, {
        x: Position.x[ball],
        y: Position.y[ball],
        sound: "splash",
        sparks: 30,
        text: "+1",
        color: "#ffffff",
      });
      removeEntity(world, ball);
      addBall(world, { x: Round.x[table], y: Round.y[table], r: BALL, color: "#ffffff" });
      Round.strokes[table]++;
    }
  }
  const ball = ballOf(world);
  if (ball !== undefined && speedOf(world, ball) === 0 && Round.strokes[table] >= MOST_STROKES)
    card[table] ||= MOST_STROKES + 1;
}

function drawGround(paint: Painter, world: Golf): void {
  const { ZoneRect, Sand, Water, Slope } = world.components;
  const rows = rowsOf(holeOf(world));
  for (let top = 0; top < TILE * rows.length; top += 2 * TILE)
    paint.fill({ left: 0, top, right: TILE * rows[0].length, bottom: top + TILE }, "#62c762");
  for (const zone of queryInOrder(world, [ZoneRect])) {
    const [left, top] = [ZoneRect.left[zone], ZoneRect.top[zone]];
    const [name, color] = hasComponent(world, zone, Sand)
      ? ["sand", "#f4dfa0"]
      : hasComponent(world, zone, Water)
        ? ["water", "#3fa0ea"]
        : ["slope", "#3f9e4a"];
    paint.fill({ left, top, right: left + TILE, bottom: top + TILE }, color);
    paint.image(name, { x: left + TILE / 2, y: top + TILE / 2 }, TILE, TILE, {
      angle: Math.atan2(Slope.y[zone], Slope.x[zone]),
    });
  }
}

/** The aiming line is the start of the real stroke, played in a fork of the world. */
function drawAim(paint: Painter, world: Golf): void {
  const { Pocket, Position } = world.components;
  for (const cup of queryInOrder(world, [Pocket]))
    paint.image("flag", { x: Position.x[cup], y: Position.y[cup] }, 40, 80);
  const ball = ballOf(world);
  if (ball === undefined || speedOf(world, ball) > 0 || cardOf(world)) return;
  const ahead = fork(world);
  for (let tick = 0; tick < 20 && ballOf(ahead) === ball; tick++) {
    const { x, y } = ahead.components.Position;
    if (tick % 2) paint.disc(x[ball], y[ball], 3 - tick / 14, "#ffffff");
    step(ahead, { pressed: { hit: tick === 0 } });
  }
}

function cardOf(world: Golf): Card | undefined {
  const [scores, hole] = [scoresOf(world), holeOf(world)];
  if (scores[hole] === 0) return undefined;
  const over = scores[hole] - HOLES[hole].par;
  const title =
    scores[hole] === 1
      ? "Hole in one!"
      : (["Eagle!", "Birdie!", "Par", "Bogey"][Math.max(over + 2, 0)] ?? `${over} over par`);
  const text = HOLES.slice(0, hole + 1)
    .map(({ name, par }, i) => `${name}: ${scores[i]} (par ${par})`)
    .join("\n");
  if (hole + 1 < HOLES.length) return { title, text, buttons: [{ label: "Next hole", input: "hit" }] };
  return { title: `${sum(scores)} strokes, par ${sum(HOLES.map(({ par }) => par))}`, text, result: "won" };
}

const art = (name: string): [string, string] => [name, new URL(`./art/${name}.svg`, import.meta.url).href];

export const golf: Plugin<typeof components, InputOf<typeof keys>, typeof keys> = {
  name: "golf",
  components,
  before: [play],
  after: [roll, score],

  keys,
  pointer: true,
  // Log the pointer only during a drag, so that idle mouse movement does not fill the replay.
  translate: (input) => ({ ...input, pointer: input.pointer?.start && input.pointer }),

  images: Object.fromEntries(["hedge", "sand", "water", "slope", "flag", "sail", "mushroom", "cup"].map(art)),
  background: { color: "#12391f", floor: "#58bd59" },
  isTeaching: false,
  camera(world) {
    const rows = rowsOf(holeOf(world));
    return {
      left: 0,
      top: 0,
      right: TILE * rows[0].length,
      bottom: TILE * rows.length,
      follow: ballOf(world),
      span: 380,
    };
  },
  lookOf(world, entity) {
    const { WallRect, Zone, Pocket, Rail, Spin, Restitution } = world.components;
    const is = (component: object): boolean => hasComponent(world, entity, component);
    if (is(Rail)) return Spin.value[entity] ? "sail" : Restitution.value[entity] === 1 ? "mushroom" : undefined;
    return is(WallRect) ? "hedge" : is(Pocket) ? "cup" : is(Zone) ? false : undefined;
  },
  drawUnder: drawGround,
  draw: drawAim,
  sounds: {
    putt: [0.8, 0.05, 700, 0, 0, 0.05, 1, 2, -40],
    knock: [0.7, 0.1, 200, 0, 0, 0.06, 1],
    splash: [0.7, 0.1, 300, 0.01, 0.08, 0.35, 4, 1, -3],
    cup: [0.8, 0, 520, 0, 0.25, 0.3, 1, 1, 0, 0, 130, 0.07, 0.08],
  },

  score: {
    of: (world) =>
      sum(scoresOf(world)) + (scoresOf(world)[holeOf(world)] ? 0 : world.components.Round.strokes[world.table]),
    unit: "strokes",
    lowestWins: true,
    counts: (world) => scoresOf(world).every(Boolean),
  },
  status: (world) =>
    `Hole ${holeOf(world) + 1} of ${HOLES.length} · ${HOLES[holeOf(world)].name} · Par ${HOLES[holeOf(world)].par}`,
  help: (_, isTouch) => `Drag back from anywhere, and let go.${isTouch ? "" : "\n← →: aim\n↑ ↓: power\nEnter: putt"}`,
  card: cardOf,
};

// Draws what lies flat in the playfield: lamps, saucers, spinners, and the arrows that point out the mission.
import type { Painter } from "../../kit/looks.ts";
import type { Point } from "../../kit/rules.ts";
import { flippersOf } from "./flippers.ts";
import { flashOf } from "./machine.ts";
import { missionOf, missionsOn } from "./missions.ts";
import { MAX_MULTIPLIER } from "./parts.ts";
import { type Machine, partsOf, placeOf } from "./state.ts";

const [GOLD, GREEN, DARK] = ["#ffd166", "#52e08a", "#150c3d"];

function drawLamp(paint: Painter, at: Point, r: number, isOn: boolean, color: string, text = ""): void {
  if (isOn) paint.glow(at.x, at.y, 2.8 * r, color, 0.9);
  paint.disc(at.x, at.y, r + 1.2, color, isOn ? 1 : 0.5);
  paint.disc(at.x, at.y, r, isOn ? color : DARK);
  paint.text(at, text, { size: 1.1 * r, color: isOn ? DARK : color });
}

export function drawLamps(paint: Painter, world: Machine): void {
  const { Light, Whirl, ZoneCircle } = world.components;
  const time = paint.isCalm ? 0 : world.stats.ticks;
  for (const lane of partsOf(world, "Lane")) drawLamp(paint, placeOf(world, lane), 7, !!Light.isOn[lane], GOLD, "★");
  for (const saucer of partsOf(world, "Saucer")) {
    const width = 3.4 * (ZoneCircle.radius[saucer] || 12) * (1 + flashOf(world, saucer));
    paint.image("hole", placeOf(world, saucer), width, width, { angle: time / 20 });
  }
  for (const spinner of partsOf(world, "Spinner")) {
    const [{ x, y }, r] = [placeOf(world, spinner), ZoneCircle.radius[spinner] || 18];
    const turn = Math.cos(2 * Math.PI * Whirl.angle[spinner]);
    const half = 1 + 7 * Math.abs(turn);
    paint.line({ x: x - r - 4, y }, { x: x + r + 4, y }, "#ffffff", 1.5);
    paint.fill(
      { left: x - 0.75 * r, right: x + 0.75 * r, top: y - half, bottom: y + half },
      turn > 0 ? "#ff5fb0" : GOLD,
    );
  }
  const hinges = flippersOf(world).map((flipper) => ({
    x: world.components.Position.x[flipper],
    y: world.components.Position.y[flipper],
  }));
  if (hinges.length === 0) return;
  // The mission and status lamps are placed above the two lowest flippers.
  const [a, b = a] = hinges.sort((one, other) => other.y - one.y);
  const base = { x: (a.x + b.x) / 2, y: a.y };
  drawMission(paint, world, base, time);
  drawStanding(paint, world, base, time);
}

function drawMission(paint: Painter, world: Machine, base: Point, time: number): void {
  const { Pinball, Light, Ramp, Layers } = world.components;
  const mission = missionOf(world);
  if (!mission) return;
  const isAimedAt = (part: number): boolean =>
    mission.part === "Ramp" ? Ramp.layers[part] > 1 && Layers.value[part] === 1 : !Light.isOn[part];
  for (const part of partsOf(world, mission.part).filter(isAimedAt)) {
    const { x, y } = placeOf(world, part);
    const angle = mission.part === "Orbit" ? 0 : Math.atan2(x - base.x, base.y - y);
    const back = (mission.part === "Target" ? 26 : mission.part === "Ramp" ? 74 : 44) + 4 * Math.sin(time / 6);
    const at = { x: x - back * Math.sin(angle), y: y + back * Math.cos(angle) + (mission.part === "Orbit" ? 40 : 0) };
    paint.glow(at.x, at.y, 26, GOLD, 0.6);
    paint.image("arrow", at, 18, 21, { angle });
  }
  const [done, hits] = [Pinball.mission[world.table], Pinball.hits[world.table]];
  paint.text({ x: base.x, y: base.y - 232 }, mission.title.toUpperCase(), { size: 15, color: GOLD });
  paint.text({ x: base.x, y: base.y - 214 }, `${mission.task}  ${hits}/${mission.hits}`, {
    size: 12,
    color: "#dfe8ff",
  });
  const { length: count } = missionsOn(world);
  for (let i = 0; i < count; i++)
    drawLamp(paint, { x: base.x + 18 * (i - (count - 1) / 2), y: base.y - 196 }, 4, i < done % count, GOLD);
}

function drawStanding(paint: Painter, world: Machine, base: Point, time: number): void {
  const { multiplier, saver, isTilted, owed } = world.components.Pinball;
  const { table } = world;
  for (let times = 2; times <= MAX_MULTIPLIER; times++) {
    const from = times - (MAX_MULTIPLIER + 2) / 2;
    drawLamp(
      paint,
      { x: base.x + 30 * from, y: base.y - 92 + 5 * from * from },
      10,
      multiplier[table] >= times,
      "#58c8ff",
      `×${times}`,
    );
  }
  // The ball saver's lamp blinks for its last two seconds.
  const isSaving = saver[table] > (time % 16 < 8 ? 0 : 120);
  drawLamp(paint, { x: base.x, y: base.y - 34 }, 9, isSaving, GREEN, "↺");
  const word = isTilted[table] ? "TILT" : owed[table] > 0 ? "ANOTHER BALL" : saver[table] > 0 ? "BALL SAVER" : "";
  paint.text({ x: base.x, y: base.y - 55 }, word, {
    size: isTilted[table] ? 26 : 10,
    color: isTilted[table] ? "#ff5a5f" : GREEN,
  });
}

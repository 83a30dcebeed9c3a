// Scoring, and the sequence of missions.
import { addComponent } from "bitecs";
import { addEffect } from "../../kit/rules.ts";
import { SAVER_TICKS } from "./balls.ts";
import { type Machine, type Part, partsOf, placeOf } from "./state.ts";

interface Mission {
  part: Part;
  hits: number;
  title: string;
  task: string;
  /** The extra balls launched for multiball when the mission is completed. */
  extraBalls?: number;
}

export const MISSIONS: Mission[] = [
  { part: "Target", hits: 3, title: "Asteroids", task: "Knock down the targets" },
  { part: "Saucer", hits: 1, title: "Black hole", task: "Shoot the hole: multiball", extraBalls: 2 },
  { part: "Ramp", hits: 2, title: "Lift-off", task: "Shoot the ramp" },
  { part: "Bumper", hits: 12, title: "Grand tour", task: "Hit the planets" },
  { part: "Orbit", hits: 2, title: "Full circle", task: "Shoot round the orbit" },
];

const MISSION_POINTS = 10_000;

/** The missions whose part the table has. */
export const missionsOn = (world: Machine): Mission[] =>
  MISSIONS.filter(({ part }) => partsOf(world, part).length > (part === "Orbit" ? 1 : 0));

/** The current mission. After the last one, the list repeats. */
export function missionOf(world: Machine): Mission | undefined {
  const missions = missionsOn(world);
  return missions[world.components.Pinball.mission[world.table] % missions.length];
}

/** Handles a hit on a part: flashes the part, pays the points, and advances the mission if it asks for that part. */
export function award(world: Machine, entity: number, part: Part, points: number): void {
  const { Pinball, Light } = world.components;
  const { table } = world;
  if (Pinball.isTilted[table]) return;
  addComponent(world, entity, Light);
  Light.hitAt[entity] = world.stats.ticks;
  pay(world, entity, points, part.toLowerCase());

  const mission = missionOf(world);
  if (mission?.part !== part || ++Pinball.hits[table] < mission.hits) return;
  Pinball.hits[table] = 0;
  pay(world, entity, MISSION_POINTS * ++Pinball.mission[table], "mission");
  addEffect(world, { ...placeOf(world, entity), sparks: 90, color: "#ffd166", shake: 5 });
  if (!mission.extraBalls) return;
  Pinball.owed[table] += mission.extraBalls;
  Pinball.saver[table] = SAVER_TICKS;
}

export function pay(world: Machine, entity: number, points: number, sound: string): void {
  const { Pinball } = world.components;
  if (Pinball.isTilted[world.table]) return;
  const paid = points * Pinball.multiplier[world.table];
  Pinball.score[world.table] += paid;
  const { x, y } = placeOf(world, entity);
  addEffect(world, {
    x,
    y: y - (sound === "mission" ? 40 : 12),
    sound,
    text: points >= 500 ? String(paid) : undefined,
  });
}

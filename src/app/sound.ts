// Short synthesized notes. Nothing is loaded, and nothing starts before the user has pressed something.
import { clamp, length } from "../math/rect.ts";
import { type BallEvent, eventsOf } from "../sim/events.ts";
import { ballsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";

/** At most one bounce is heard in this many seconds: the hardest of its tick. */
const BOUNCE_GAP = 0.05;

const EVENTS_HEARD = 300;

let context: AudioContext | undefined;
let quietUntil = 0;

/** Call it from a user's gesture: browsers allow sound only after one. */
export function wakeSound(): void {
  if (!navigator.userActivation.hasBeenActive) return;
  context ??= new AudioContext();
  if (context.state !== "running") void context.resume();
}

function playNote(hertz: number, volume: number, seconds: number, delay = 0, endHertz = hertz): void {
  if (context?.state !== "running") return;
  const start = context.currentTime + delay;
  const tone = new OscillatorNode(context, { type: "triangle" });
  const gain = new GainNode(context);
  tone.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(endHertz, start + seconds);
  gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.0001, start + seconds);
  tone.connect(gain).connect(context.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

/** Plays the hardest bounce of the tick that has just run. */
export function playBounces(world: World): void {
  if (!context || world.events.count === 0) return;
  const events = eventsOf(world, EVENTS_HEARD).filter(({ kind }) => kind !== "rest");
  if (events.length === 0) return;
  const { Radius, SpeedFactor } = world.components;
  const impact = ({ kind, ball, vx, vy, vxBefore, vyBefore }: BallEvent): number =>
    kind === "pocket" ? Infinity : length(vx - vxBefore, vy - vyBefore) / Radius.value[ball];
  const hardest = events.reduce((best, event) => (impact(event) > impact(best) ? event : best));
  const crowding = Math.max(1, Math.log10(ballsOf(world).length));
  if (context.currentTime < quietUntil && (hardest.kind !== "pocket" || crowding > 1.5)) return;
  quietUntil = context.currentTime + BOUNCE_GAP * crowding;

  const volume = (0.14 * clamp(impact(hardest), 0.05, 1)) / crowding ** 2;
  const factor = hardest.kind === "wall" ? clamp(SpeedFactor.value[hardest.other], 0.5, 2) : 1;
  if (hardest.kind === "pocket") playNote(520, volume, 0.25, 0, 130);
  else if (hardest.kind === "ball" || hardest.kind === "recoil") playNote(1100 + 300 * Math.random(), volume, 0.05);
  // A red wall slides the note up, and a blue one down.
  else if (hardest.kind === "wall") playNote(260, volume, factor === 1 ? 0.08 : 0.2, 0, 260 * factor ** 2);
}

export function playResult(result: "won" | "lost"): void {
  const tune = result === "won" ? [523, 659, 784, 1047, 1319] : [220, 165];
  for (const [i, hertz] of tune.entries()) playNote(hertz, 0.14, 0.55, 0.12 + 0.1 * i);
}

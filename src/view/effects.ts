// The effects that systems ask for, and the camera's own motion. Nothing in a tick reads them, so they may use real
// time and Math.random.
import { centre, shifted } from "../math/rect.ts";
import { placeAt } from "../render/balls.ts";
import type { Viewport } from "../render/painter.ts";
import { COLORS } from "../render/palette.ts";
import { colorValue } from "../sim/color.ts";
import { ballsOf } from "../sim/queries.ts";
import { takeOver } from "../timeline/edit.ts";
import { catchUp, seek } from "../timeline/timeline.ts";
import { wantsCalm } from "./flashes.ts";
import { playSound } from "./sound.ts";
import { shotIn, type View, worldIn } from "./view.ts";

const MAX_FLASHES = 600;

/** After a rewind that the game asks for, the clock waits this long for the player to find their bearings. */
const BEARINGS_MS = 900;

/** Plays the effects of the tick that has just run. */
export function playEffects(view: View): void {
  const { timeline, flashes } = view;
  const world = worldIn(view);
  const heard = new Set<string>();
  for (const { sound, volume = 1, pitch = 1, sparks = 0, text, x = 0, y = 0, shake = 0, rewind, ...rest } of world
    .events.effects) {
    // A sound plays once a tick, because several copies at once would only be louder.
    if (sound !== undefined && !heard.has(sound)) playSound(view, sound, volume, pitch);
    heard.add(sound ?? "");
    const flash = { world, x, y, color: colorValue(rest.color ?? COLORS.mark), age: 0 };
    if (text !== undefined && flashes.length < MAX_FLASHES) flashes.push({ ...flash, text, size: 34, lifeMs: 900 });
    for (let i = 0; i < sparks && flashes.length < MAX_FLASHES && !wantsCalm(); i++) {
      const size = (14 + 7 * Math.sqrt(sparks)) * (0.4 + Math.random());
      flashes.push({ ...flash, heading: 2 * Math.PI * Math.random(), size, lifeMs: 300 + 5 * size });
    }
    if (!wantsCalm()) view.shake = Math.max(view.shake, shake);
    if (!rewind || timeline.now.tick < timeline.run.end) continue;
    seek(timeline, timeline.now.tick - Math.round(rewind));
    catchUp(timeline);
    takeOver(timeline);
    Object.assign(view, { waitsUntil: performance.now() + BEARINGS_MS, dirty: true });
    view.clock.owed = 0;
    return;
  }
}

/** The shake halves in this time. */
const SHAKE_MS = 60;

export function shaken(view: View, viewport: Viewport): Viewport {
  if (view.shake === 0) return viewport;
  const [dx, dy] = [0, 0].map(() => ((2 * Math.random() - 1) * view.shake) / viewport.scale);
  view.shake = view.shake < 0.3 ? 0 : view.shake / 2 ** (view.frameMs / SHAKE_MS);
  return view.shake > 0 ? { ...viewport, ...shifted(viewport, dx, dy) } : viewport;
}

/** The view closes half of its distance to the ball in this time. */
const FOLLOW_MS = 110;

export function followBall(view: View, progress: number): void {
  const [shot, world] = [shotIn(view), worldIn(view)];
  if (!shot?.span) return;
  const target =
    shot.follow && ballsOf.has(world, shot.follow)
      ? placeAt(world, progress)(shot.follow)
      : (view.focus ?? centre(shot));
  const { x, y } = view.running ? (view.focus ?? target) : target;
  const kept = 0.5 ** (view.frameMs / FOLLOW_MS);
  view.focus = { x: target.x + (x - target.x) * kept, y: target.y + (y - target.y) * kept };
}

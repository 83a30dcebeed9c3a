// Movement under exact rules: position += velocity × time. Each ball has its own clock, and is moved only when it has a
// contact or the tick ends.
import { paths } from "../grid/paths.ts";
import { enterPocket } from "../pockets.ts";
import { moversOf } from "../queries.ts";
import { stalls } from "./budget.ts";
import { BALL, POCKET, type Prediction, type Sweep } from "./sweep.ts";

/** Moves the balls of the contact, and of its cluster, to the time of the contact. */
export function moveBalls(sweep: Sweep, contact: Prediction): void {
  if (contact.kind === POCKET) return;
  sweep.isStall = stalls(contact);
  fly(contact.ball, contact.time);
  if (contact.kind === BALL) fly(contact.other, contact.time);
  if (sweep.cluster) for (const ball of sweep.cluster.balls) fly(ball, contact.time);
}

export function moveToEnd(sweep: Sweep): void {
  const movers = moversOf(sweep.world);
  for (let i = 0; i < movers.length; i++) fly(movers[i], 1);
}

function fly(entity: number, until: number): void {
  const { x, y, vx, vy, clock } = paths;
  const time = until - clock[entity];
  x[entity] += vx[entity] * time;
  y[entity] += vy[entity] * time;
  clock[entity] = until;
}

/** If the pocket refuses the ball, the move is undone, so that the ball's other predictions hold to the last bit. */
export function sinkBall(sweep: Sweep, { ball, other: pocket, time }: Prediction): void {
  const { x, y, clock } = paths;
  const before = [x[ball], y[ball], clock[ball]];
  fly(ball, time);
  if (enterPocket(sweep.world, ball, pocket)) {
    sweep.spent[ball]++;
    sweep.jams.delete(ball);
  } else [x[ball], y[ball], clock[ball]] = before;
}

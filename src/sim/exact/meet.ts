// What comes of a predicted contact, once its balls have flown there.
import { offsetFrom } from "../../math/capsule.ts";
import { railCapsule } from "../bodies.ts";
import { isResting } from "../gravity.ts";
import { restitutionOf } from "../measures.ts";
import { isRail, obstacleBox } from "../obstacles.ts";
import { type Contact, HELD_X, HELD_Y, setContact } from "../tick.ts";
import { hasSpent, payFor } from "./budget.ts";
import { approachOf } from "./reflection.ts";
import { BALL, type Prediction, type Sweep, WALL } from "./sweep.ts";

/** After this many inelastic bounces in a tick, a ball's are elastic. A cluster would otherwise bounce without end. */
const MAX_SOFT_BOUNCES = 12;

/** The contact, with its normal. Nothing if the ball slides instead, or has to wait. */
export function meet(sweep: Sweep, prediction: Prediction, isStall: boolean): Contact | undefined {
  const { kind, ball, other } = prediction;
  if (kind === BALL) return meetBall(sweep, prediction, isStall);
  return kind === WALL ? meetWall(sweep, prediction, isStall) : setContact(sweep.single, "pocket", ball, other);
}

function meetBall(sweep: Sweep, prediction: Prediction, isStall: boolean): Contact | undefined {
  const { world, lastFace } = sweep;
  const { x, y } = sweep.paths;
  const { ball, other } = prediction;
  const contact = setContact(sweep.pair, "ball", ball, other, x[ball] - x[other], y[ball] - y[other]);
  if (!payFor(sweep, prediction, isStall, approachOf(world, contact) > 0)) return undefined;
  lastFace[ball] = lastFace[other] = 0;
  if (restitutionOf(world) < 1) soften(sweep, contact, restitutionOf(world), other);
  setContact(contact.otherSide as Contact, "ball", other, ball, -contact.nx, -contact.ny).restitution =
    contact.restitution;
  return contact;
}

function meetWall(sweep: Sweep, prediction: Prediction, isStall: boolean): Contact | undefined {
  const { world, lastFace, single } = sweep;
  const { ball, other, sideX, sideY } = prediction;
  const face = (sideX && sideY) || isRail(world, other) ? 0 : sideX + 2 * sideY;
  if (face && lastFace[ball] === -face && (isStall || hasSpent(sweep, ball))) {
    // Wedged between two faces, it would bounce without end. It slides along them for the rest of the tick.
    sweep.paths.held[ball] |= sideX ? HELD_X : HELD_Y;
    sweep.spent[ball]++;
    return undefined;
  }
  const contact = face ? setContact(single, "wall", ball, other, sideX, sideY) : roundContact(sweep, prediction);
  if (!payFor(sweep, prediction, isStall, approachOf(world, contact) > 0)) return undefined;
  lastFace[ball] = face;
  contact.isResting = isResting(world, contact);
  if (restitutionOf(world, other) < 1) soften(sweep, contact, restitutionOf(world, other), ball);
  return contact;
}

/** With a rail, or with the corner of a wall. */
function roundContact({ world, paths, single }: Sweep, { ball, other, time, sideX, sideY }: Prediction): Contact {
  const { x, y } = paths;
  if (isRail(world, other)) {
    const normal = offsetFrom(railCapsule(world, other), x[ball], y[ball]);
    return setContact(single, "wall", ball, other, normal.x, normal.y);
  }
  const { left, top, right, bottom } = obstacleBox(world, other, time);
  return setContact(
    single,
    "wall",
    ball,
    other,
    x[ball] - (sideX < 0 ? left : right),
    y[ball] - (sideY < 0 ? top : bottom),
  );
}

function soften({ softBounces }: Sweep, contact: Contact, restitution: number, secondBall: number): void {
  if (Math.max(softBounces[contact.ball], softBounces[secondBall]) >= MAX_SOFT_BOUNCES) return;
  contact.restitution = restitution;
  softBounces[contact.ball]++;
  if (secondBall !== contact.ball) softBounces[secondBall]++;
}

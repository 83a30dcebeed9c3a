// What comes of a predicted contact, once its balls have flown there.
import { type Contact, HELD_X, HELD_Y } from "../tick.ts";
import { hasSpent, payFor } from "./budget.ts";
import { approachOf } from "./reflection.ts";
import { BALL, type Prediction, type Sweep, WALL } from "./sweep.ts";

/** The contact, with its normal. Nothing if the ball slides instead, or has to wait. */
export function meet(sweep: Sweep, prediction: Prediction, isStall: boolean): Contact | undefined {
  const { kind, ball, other } = prediction;
  if (kind === BALL) return meetBall(sweep, prediction, isStall);
  return kind === WALL ? meetWall(sweep, prediction, isStall) : { kind: "pocket", ball, other, nx: 0, ny: 0 };
}

function meetBall(sweep: Sweep, prediction: Prediction, isStall: boolean): Contact | undefined {
  const { world, x, y, lastFace } = sweep;
  const { ball, other } = prediction;
  const contact: Contact = { kind: "ball", ball, other, nx: x[ball] - x[other], ny: y[ball] - y[other] };
  if (!payFor(sweep, prediction, isStall, approachOf(world, contact) > 0)) return undefined;
  lastFace[ball] = lastFace[other] = 0;
  return contact;
}

function meetWall(sweep: Sweep, prediction: Prediction, isStall: boolean): Contact | undefined {
  const { world, x, y, lastFace } = sweep;
  const { WallRect } = world.components;
  const { ball, other, sideX, sideY } = prediction;
  const face = sideX && sideY ? 0 : sideX + 2 * sideY;
  if (face && lastFace[ball] === -face && (isStall || hasSpent(sweep, ball))) {
    // Wedged between two faces, it would bounce without end. It slides along them for the rest of the tick.
    sweep.held[ball] |= sideX ? HELD_X : HELD_Y;
    sweep.spent[ball]++;
    return undefined;
  }
  const nx = face ? sideX : x[ball] - (sideX < 0 ? WallRect.left : WallRect.right)[other];
  const ny = face ? sideY : y[ball] - (sideY < 0 ? WallRect.top : WallRect.bottom)[other];
  const contact: Contact = { kind: "wall", ball, other, nx, ny };
  if (!payFor(sweep, prediction, isStall, approachOf(world, contact) > 0)) return undefined;
  lastFace[ball] = face;
  return contact;
}

/** A ball meeting another ball, a pocket, or a wall. A rail counts as a wall. */
export interface Contact {
  kind: "ball" | "wall" | "pocket";
  ball: number;
  other: number;
  /** The direction in which the ball is pushed; not a unit vector. */
  nx: number;
  ny: number;
  restitution: number;
  /** Whether the contact is so slow that the ball rests instead of bouncing. The speed factor then does not apply. */
  isResting: boolean;
  /** What friction adds to the ball's velocity, along the tangent (-ny, nx). */
  rubbed: number;
}

/** A class, so that V8 gives it its own hidden class. The exact rules reuse a few instances for every contact. */
class Meeting implements Contact {
  kind: Contact["kind"] = "ball";
  ball = 0;
  other = 0;
  nx = 0.5;
  ny = 0.5;
  restitution = 0.5;
  isResting = false;
  rubbed = 0.5;
}

export const createContact = (): Contact => new Meeting();

export function setContact(
  contact: Contact,
  kind: Contact["kind"],
  ball: number,
  other: number,
  nx = 0,
  ny = 0,
): Contact {
  contact.kind = kind;
  contact.ball = ball;
  contact.other = other;
  contact.nx = nx;
  contact.ny = ny;
  contact.restitution = 1;
  contact.isResting = false;
  contact.rubbed = 0;
  return contact;
}

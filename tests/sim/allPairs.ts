// Both sets of rules in the plainest way, on table data: every pair, no grid, no queue. It shares no code with src.

const NONE = { x: 0, y: 0 };
const speedOf = ({ vx, vy }) => Math.sqrt(vx * vx + vy * vy);

function hitWall(ball, factor, maxSpeed) {
  const allowed = Math.min(factor, Math.max(1, maxSpeed / speedOf(ball)));
  ball.vx *= allowed;
  ball.vy *= allowed;
}

function move({ balls, walls }, time) {
  for (const ball of balls) {
    ball.x += ball.vx * time;
    ball.y += ball.vy * time;
  }
  for (const wall of walls) {
    for (const side of ["left", "right"]) wall[side] += (wall.vx ?? 0) * time;
    for (const side of ["top", "bottom"]) wall[side] += (wall.vy ?? 0) * time;
  }
}

function accelerate(balls, { x, y } = NONE, time) {
  for (const ball of balls) {
    ball.vx += x * time;
    ball.vy += y * time;
  }
}

const square = (x, y, r) => ({ left: x - r, top: y - r, right: x + r, bottom: y + r, factor: 1 });
const meet = (a, b) => a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

/** When the ball's box reaches the obstacle, and which axes turn. */
function approach({ x, y, vx, vy, r }, other) {
  if (!meet(square(x + vx, y + vy, r), other)) return undefined;
  const box = square(x, y, r);
  const axes = [
    { v: vx, near: box.right - other.left, far: other.right - box.left },
    { v: vy, near: box.bottom - other.top, far: other.bottom - box.top },
  ];
  if (meet(box, other)) {
    const least = Math.min(...axes.flatMap(({ near, far }) => [near, far]));
    const turns = axes.map(({ v, near, far }) => Math.min(near, far) === least && (far - near) * v > 0);
    return turns.includes(true) ? { time: 0, turns } : undefined;
  }
  const times = axes.map(({ v, near, far }) => (v === 0 ? -Infinity : (v > 0 ? -near : far) / v));
  const time = Math.max(...times);
  return { time, turns: times.map((each) => each === time) };
}

/** A box that meets only the corner of a wall does not turn for a face that another wall continues. */
function withoutSeams(ball, hit, walls) {
  const { other, turns } = hit;
  const box = square(ball.x, ball.y, ball.r);
  const cornerOn = (turn, v, min, max) => {
    if (turn) return v > 0 ? other[min] : other[max];
    return [box[max] === other[min] && other[min], box[min] === other[max] && other[max]].find((at) => at !== false);
  };
  const [x, y] = [cornerOn(turns[0], ball.vx, "left", "right"), cornerOn(turns[1], ball.vy, "top", "bottom")];
  const around = walls.filter((wall) => meet(wall, square(x, y, 0)));
  const seamX = around.some((wall) => (ball.vx > 0 ? wall.left < x : wall.right > x));
  const seamY = around.some((wall) => (ball.vy > 0 ? wall.top < y : wall.bottom > y));
  return { ...hit, turns: [turns[0] && !seamX, turns[1] && !seamY] };
}

function reflect(ball, obstacles, maxSpeed, walls = []) {
  for (let count = 0; ; count++) {
    const hits = obstacles
      .map((other) => ({ other, ...approach(ball, other) }))
      .filter(({ turns }) => turns)
      .map((hit) => withoutSeams(ball, hit, walls))
      .filter(({ turns }) => turns.includes(true));
    const [first] = hits.sort((a, b) => a.time - b.time);
    if (!first) return count;
    if (first.turns[0]) ball.vx = -ball.vx;
    if (first.turns[1]) ball.vy = -ball.vy;
    const most = Math.max(maxSpeed, speedOf(ball));
    [ball.vx, ball.vy] = [ball.vx * first.other.factor, ball.vy * first.other.factor];
    const scale = Math.min(1, most / speedOf(ball) || 1);
    [ball.vx, ball.vy] = [ball.vx * scale + 0, ball.vy * scale + 0];
    obstacles = obstacles.filter((other) => other !== first.other);
  }
}

export function labTick({ balls, walls, rails = [], maxSpeed, stats }) {
  const boxes = rails.map(({ x, y, x2 = x, y2 = y, r, factor }) => ({
    left: Math.min(x, x2) - r,
    top: Math.min(y, y2) - r,
    right: Math.max(x, x2) + r,
    bottom: Math.max(y, y2) + r,
    factor,
  }));
  for (const ball of balls) {
    const others = balls.filter((other) => other !== ball).map(({ x, y, r }) => square(x, y, r));
    stats.ballBounces += reflect(ball, others, maxSpeed);
  }
  for (const ball of balls) stats.wallBounces += reflect(ball, [...walls, ...boxes], maxSpeed, walls);
  move({ balls, walls }, 1);
}

function timeToTouch(x, y, vx, vy, reach) {
  const [a, b, c] = [vx * vx + vy * vy, x * vx + y * vy, x * x + y * y - reach * reach];
  return b < 0 && b * b > a * c ? Math.max(0, (-b - Math.sqrt(b * b - a * c)) / a) : Infinity;
}

/** Every face and corner that the ball is heading for, each with its time and the point touched. */
function* wallContacts({ x, y, vx, vy, r }, { left, top, right, bottom }) {
  const [faceX, faceY] = [vx > 0 ? left : right, vy > 0 ? top : bottom];
  const timeX = Math.max(0, (faceX - Math.sign(vx) * r - x) / vx);
  const timeY = Math.max(0, (faceY - Math.sign(vy) * r - y) / vy);
  const [atY, atX] = [y + vy * timeX, x + vx * timeY];
  if ((faceX - x) * vx > 0 && atY >= top && atY <= bottom) yield { time: timeX, x: faceX, y: atY };
  if ((faceY - y) * vy > 0 && atX >= left && atX <= right) yield { time: timeY, x: atX, y: faceY };
  for (const cornerX of [left, right]) {
    for (const cornerY of [top, bottom]) {
      yield { time: timeToTouch(x - cornerX, y - cornerY, vx, vy, r), x: cornerX, y: cornerY };
    }
  }
}

/** Both ends, and the side that the ball is on. Each has the point of the rail's middle line that is nearest. */
function* railContacts({ x, y, vx, vy, r }, { x: x1, y: y1, x2 = x1, y2 = y1, r: thickness }) {
  for (const end of [
    { x: x1, y: y1 },
    { x: x2, y: y2 },
  ]) {
    yield { ...end, time: timeToTouch(x - end.x, y - end.y, vx, vy, r + thickness) };
  }
  const size = Math.hypot(x2 - x1, y2 - y1);
  const [ux, uy] = [(x2 - x1) / size, (y2 - y1) / size];
  const [height, rise] = [(y - y1) * ux - (x - x1) * uy, vy * ux - vx * uy];
  const time = Math.max(0, (Math.abs(height) - r - thickness) / Math.abs(rise));
  const along = (x + vx * time - x1) * ux + (y + vy * time - y1) * uy;
  if (height * rise < 0 && along >= 0 && along <= size) yield { time, x: x1 + along * ux, y: y1 + along * uy };
}

function earliestContact({ balls, walls, rails = [] }) {
  let first = { time: Infinity };
  for (const [i, ball] of balls.entries()) {
    for (const other of balls.slice(0, i)) {
      const { x, y, vx, vy, r } = other;
      const time = timeToTouch(ball.x - x, ball.y - y, ball.vx - vx, ball.vy - vy, ball.r + r);
      if (time < first.time) first = { time, ball, other };
    }
    for (const surface of [...walls, ...rails]) {
      const { vx = 0, vy = 0 } = surface;
      const contacts = "left" in surface ? wallContacts : railContacts;
      for (const { time, x, y } of contacts({ ...ball, vx: ball.vx - vx, vy: ball.vy - vy }, surface)) {
        if (time < first.time)
          first = { time, ball, surface, other: { x: x + vx * time, y: y + vy * time, vx, vy, mass: Infinity } };
      }
    }
  }
  return first;
}

/** Returns false for a tick that it cannot judge: one with a contact that may be resting, or a run of bounces. */
export function exactTick(table) {
  const { balls, gravity = NONE, restitution = 1, maxSpeed } = table;
  const isPlain = !table.gravity && restitution === 1 && !table.rails;
  const bounces = new Map();
  accelerate(balls, gravity, 0.5);
  for (let now = 0; ; ) {
    const { time, ball, other, surface } = earliestContact(table);
    move(table, Math.min(time, 1 - now));
    now += time;
    if (now > 1) break;
    const pair = surface ? [ball] : [ball, other];
    accelerate(pair, gravity, now - 0.5);
    const [nx, ny] = [ball.x - other.x, ball.y - other.y];
    const closing = (nx * (other.vx - ball.vx) + ny * (other.vy - ball.vy)) / (nx * nx + ny * ny);
    for (const each of pair) bounces.set(each, (bounces.get(each) ?? 0) + 1);
    const isSlow = closing * Math.hypot(nx, ny) < 3 * Math.hypot(gravity.x, gravity.y);
    if (!isPlain && (isSlow || pair.some((each) => bounces.get(each) > 4))) return false;
    const impulse = ((1 + (surface?.restitution ?? restitution)) * closing) / (1 / ball.mass + 1 / other.mass);
    ball.vx += (impulse * nx) / ball.mass;
    ball.vy += (impulse * ny) / ball.mass;
    other.vx -= (impulse * nx) / other.mass;
    other.vy -= (impulse * ny) / other.mass;
    if (surface) hitWall(ball, surface.factor, maxSpeed);
    accelerate(pair, gravity, 0.5 - now);
    table.stats[surface ? "wallBounces" : "ballBounces"]++;
  }
  accelerate(balls, gravity, 0.5);
  return true;
}

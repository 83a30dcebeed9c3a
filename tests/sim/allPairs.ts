// Both sets of rules in the plainest way, on table data: every pair, no grid, no queue. It shares no code with src.

function hitWall(ball, factor, maxSpeed) {
  const allowed = Math.min(factor, Math.max(1, maxSpeed / Math.sqrt(ball.vx * ball.vx + ball.vy * ball.vy)));
  ball.vx *= allowed;
  ball.vy *= allowed;
}

function move(balls, time) {
  for (const ball of balls) {
    ball.x += ball.vx * time;
    ball.y += ball.vy * time;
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
    hitWall(ball, first.other.factor, maxSpeed);
    obstacles = obstacles.filter((other) => other !== first.other);
  }
}

export function labTick({ balls, walls, maxSpeed, stats }) {
  for (const ball of balls) {
    const others = balls.filter((other) => other !== ball).map(({ x, y, r }) => square(x, y, r));
    stats.ballBounces += reflect(ball, others, maxSpeed);
  }
  for (const ball of balls) stats.wallBounces += reflect(ball, walls, maxSpeed, walls);
  move(balls, 1);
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

function earliestContact({ balls, walls }) {
  let first = { time: Infinity };
  for (const [i, ball] of balls.entries()) {
    for (const other of balls.slice(0, i)) {
      const { x, y, vx, vy, r } = other;
      const time = timeToTouch(ball.x - x, ball.y - y, ball.vx - vx, ball.vy - vy, ball.r + r);
      if (time < first.time) first = { time, ball, other };
    }
    for (const { factor, ...wall } of walls) {
      for (const { time, x, y } of wallContacts(ball, wall)) {
        if (time < first.time) first = { time, ball, factor, other: { x, y, vx: 0, vy: 0, mass: Infinity } };
      }
    }
  }
  return first;
}

export function exactTick(table) {
  for (let left = 1; ; ) {
    const { time, ball, other, factor } = earliestContact(table);
    move(table.balls, Math.min(time, left));
    if (time > left) return;
    left -= time;
    const [nx, ny] = [ball.x - other.x, ball.y - other.y];
    const closing = (nx * (other.vx - ball.vx) + ny * (other.vy - ball.vy)) / (nx * nx + ny * ny);
    const impulse = (2 * closing) / (1 / ball.mass + 1 / other.mass);
    ball.vx += (impulse * nx) / ball.mass;
    ball.vy += (impulse * ny) / ball.mass;
    other.vx -= (impulse * nx) / other.mass;
    other.vy -= (impulse * ny) / other.mass;
    if (factor) hitWall(ball, factor, table.maxSpeed);
    table.stats[factor ? "wallBounces" : "ballBounces"]++;
  }
}

export const energy = (balls) => balls.reduce((e, b) => e + b.r * b.r * (b.vx * b.vx + b.vy * b.vy), 0);

/** Deepest ball-ball overlap in pixels, by sweeping along x. */
export function deepestOverlap(balls) {
  const sorted = [...balls].sort((a, b) => a.x - a.r - (b.x - b.r));
  let deepest = 0;
  sorted.forEach((a, i) => {
    for (let j = i + 1; j < sorted.length; j++) {
      const b = sorted[j];
      if (b.x - b.r > a.x + a.r) break;
      deepest = Math.max(deepest, a.r + b.r - Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2));
    }
  });
  return deepest;
}

/** How many centres lie beyond the outer faces of the walls (NaN counts as escaped). */
export function escaped(balls, walls) {
  const [left, top] = ["left", "top"].map((k) => Math.min(...walls.map((w) => w[k])));
  const [right, bottom] = ["right", "bottom"].map((k) => Math.max(...walls.map((w) => w[k])));
  return balls.filter((b) => !(b.x >= left && b.x <= right && b.y >= top && b.y <= bottom)).length;
}

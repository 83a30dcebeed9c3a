// Right rules in different styles, as the text of their two functions.
export const RIGHT_RULES = {
  "by where the square is now": `
    function collides(ball, wall) {
      const nx = ball.x + ball.vx, ny = ball.y + ball.vy;
      return nx - ball.r <= wall.right && nx + ball.r >= wall.left && ny - ball.r <= wall.bottom && ny + ball.r >= wall.top;
    }
    function reflect(ball, wall) {
      let vx = ball.vx, vy = ball.vy;
      if (ball.x + ball.r <= wall.left || ball.x - ball.r >= wall.right) vx = -vx;
      if (ball.y + ball.r <= wall.top || ball.y - ball.r >= wall.bottom) vy = -vy;
      return { vx: vx * wall.factor, vy: vy * wall.factor };
    }`,
  "with the handout's test of two rectangles": `
    const box = (cx, cy, size) => ({ left: cx - size, top: cy - size, right: cx + size, bottom: cy + size });
    const meet = (a, b) => !(a.bottom < b.top || b.bottom < a.top || a.right < b.left || b.right < a.left);
    function collides({ x, y, vx, vy, r }, wall) { return meet(box(x + vx, y + vy, r), wall); }
    function reflect({ x, y, vx, vy, r }, wall) {
      if (meet(box(x, y, r), wall)) return { vx, vy };
      if (meet(box(x + vx, y, r), wall)) return { vx: -vx * wall.factor, vy: vy * wall.factor };
      return { vx: vx * wall.factor, vy: -vy * wall.factor };
    }`,
  "by the least overlap": `
    const depths = ({ x, y, vx, vy, r }, { left, top, right, bottom }) =>
      [x + vx + r - left, right - (x + vx - r), y + vy + r - top, bottom - (y + vy - r)];
    function collides(ball, wall) { return Math.min(...depths(ball, wall)) >= 0; }
    function reflect(ball, wall) {
      const all = depths(ball, wall), face = all.indexOf(Math.min(...all));
      const vx = face === 0 ? -Math.abs(ball.vx) : face === 1 ? Math.abs(ball.vx) : ball.vx;
      const vy = face === 2 ? -Math.abs(ball.vy) : face === 3 ? Math.abs(ball.vy) : ball.vy;
      return { vx: vx * wall.factor, vy: vy * wall.factor };
    }`,
  "by centres and half sizes, remembering the face": `
    let isSide = false, isInside = false;
    function collides({ x, y, vx, vy, r }, { left, top, right, bottom }) {
      const dx = x - (left + right) / 2, dy = y - (top + bottom) / 2;
      const wide = (right - left) / 2 + r, high = (bottom - top) / 2 + r;
      isSide = Math.abs(dx) > wide;
      isInside = !isSide && Math.abs(dy) <= high;
      return Math.abs(dx + vx) <= wide && Math.abs(dy + vy) <= high;
    }
    function reflect({ vx, vy }, { factor }) {
      if (isInside) return { vx, vy };
      return isSide ? { vx: -vx * factor, vy: vy * factor } : { vx: vx * factor, vy: -vy * factor };
    }`,
};

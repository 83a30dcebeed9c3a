// This file runs inside the sandbox, before the student's does. It is JavaScript because QuickJS is given its text.

const { isFinite: isNumber } = Number;

/** A value as it would be typed. */
function show(value, depth = 0) {
  if (typeof value === "string") return `"${value.slice(0, 40)}"`;
  if (typeof value === "function") return "a function";
  if (value instanceof Promise) return "a promise (leave out async)";
  if (typeof value !== "object" || value === null) return String(value);
  if (depth > 1) return "…";
  const fields = Object.entries(value)
    .slice(0, 8)
    .map(([key, each]) => (Array.isArray(value) ? "" : `${key}: `) + show(each, depth + 1));
  return Array.isArray(value) ? `[${fields.join(", ")}]` : `{ ${fields.join(", ")} }`;
}

/** Makes likely wrong names, such as `radius`, throw. Otherwise they would give undefined, and a NaN far away. */
function withTraps(noun, mistaken) {
  const traps = {};
  for (const [wrong, right] of Object.entries(mistaken)) {
    Object.defineProperty(traps, wrong, {
      get() {
        throw new TypeError(`a ${noun} has no ${wrong}; use ${right}`);
      },
      set(value) {
        Object.defineProperty(this, wrong, { value, writable: true });
      },
    });
  }
  return traps;
}

const BALL = withTraps("ball", { radius: "r", dx: "vx", dy: "vy", speed: "vx and vy" });
const WALL = withTraps("wall", {
  width: "left and right",
  height: "top and bottom",
  x: "left and right",
  y: "top and bottom",
  speed: "factor",
  speedFactor: "factor",
});

/** The engine checks the limits every so many steps, but each of these is one step, however long it takes. */
const SLOW_BUILT_INS = [
  [Array.prototype, "fill join concat slice sort unshift"],
  [Array, "from"],
  [String.prototype, "repeat padStart padEnd split"],
  [JSON, "stringify"],
];

export function setUp(print, random, isOverLimit) {
  for (const [owner, names] of SLOW_BUILT_INS) {
    for (const name of names.split(" ")) {
      const builtIn = owner[name];
      owner[name] = function (...input) {
        // Spins until the engine makes its own check, and stops the rule.
        if (isOverLimit()) for (;;);
        return builtIn.apply(this, input);
      };
    }
  }
  const log = (...values) => print(values.map((each) => (typeof each === "string" ? each : show(each))).join(" "));
  globalThis.console = { log, info: log, debug: log, warn: log, error: log, table: log, dir: log };
  Math.random = random;
}

/** `collides` and `reflect` each return a valid answer, or else the text of what the student's function gave. */
export function collides(own, ...input) {
  const answer = ask(own, ...input);
  return typeof answer === "boolean" ? answer : show(answer);
}

export function reflect(own, ...input) {
  const answer = ask(own, ...input);
  const { vx, vy } = Object(answer);
  return isNumber(vx) && isNumber(vy) ? [vx, vy] : show(answer);
}

const ask = (own, x, y, vx, vy, r, left, top, right, bottom, factor) =>
  own({ __proto__: BALL, x, y, vx, vy, r }, { __proto__: WALL, left, top, right, bottom, factor });

// The Princeton Algorithms course's particle files: a count, then nine numbers a particle, in a unit box with y up.
import { colorText } from "../sim/color.ts";
import { MAX_BALLS } from "../sim/settings.ts";
import { borderAround } from "./border.ts";
import { excerpt, formatCount, TableError } from "./error.ts";
import type { TableInput } from "./schema.ts";

const COLUMNS = ["rx", "ry", "vx", "vy", "radius", "mass", "R", "G", "B"];
export const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export const looksLikeParticles = (text: string): boolean => /^\s*[\d.+-]/.test(text);

export function readParticles(text: string): TableInput {
  const words = text.matchAll(/\S+/g);
  let word = words.next().value;
  const fail = (cause: string): never => {
    const line = text.slice(0, word?.index).trimEnd().split("\n").length;
    throw new TableError(`near line ${line}: ${cause}`);
  };
  const take = (name: string, wanted: string, accepts: (value: number) => boolean): number => {
    if (!word) throw new TableError(`the file ends before ${name}`);
    const value = Number(word[0]);
    if (!DECIMAL.test(word[0])) fail(`${name} ("${excerpt(word[0])}") must be a number such as 0.25`);
    if (!accepts(value)) fail(`${name} (${excerpt(word[0])}) must be ${wanted}`);
    word = words.next().value;
    return value;
  };
  const takeWhole = (name: string, max: number): number =>
    take(name, `a whole number from 0 to ${formatCount(max)}`, (n) => Number.isInteger(n) && n >= 0 && n <= max);

  const count = takeWhole("the count of particles", MAX_BALLS);
  const balls = Array.from({ length: count }, (_, index) => {
    const [x, y, vx, vy, r, mass, red, green, blue] = COLUMNS.map((column, at) => {
      const name = `${column} of particle ${index + 1} of ${count}`;
      return at < 6 ? take(name, "above 0", (value) => at < 4 || value > 0) : takeWhole(name, 255);
    });
    return { x, y: 1 - y, vx, vy: 0 - vy, r, mass, color: colorText((red << 16) | (green << 8) | blue) };
  });
  if (word) fail(`the count says ${count} particles, but more follows ("${excerpt(word[0])}")`);
  return { walls: borderAround(1, 1, 0.02), balls };
}

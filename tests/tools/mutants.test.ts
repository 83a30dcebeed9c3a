// Changes one token at a time in right rules. Each mutant must fail, or do what the handout asks wherever it asks one thing.
import { expect, test } from "vitest";
import { seededRandom } from "../../src/math/random.ts";
import { mark } from "../../src/tools/mine/marking.ts";
import { RIGHT_RULES } from "./rightRules.ts";

const SWAPS = [
  "left top right bottom",
  "x y",
  "vx vy",
  "nx ny",
  "dx dy",
  "cx cy",
  "wide high",
  "a b",
  "+ -",
  "* /",
  "< <= > >=",
  "&& ||",
  "=== !==",
  "min max",
  "0 1 2 3",
  "r factor",
].map((group) => group.split(" "));

function mutantsOf(source) {
  return [...source.matchAll(/=>|===|[<>]=?|&&|\|\||\w+|[-+*/!]/g)].flatMap(({ 0: token, index }) => {
    const others = (SWAPS.find((group) => group.includes(token)) ?? []).filter((other) => other !== token);
    if (token === "!" || token === "-" || token === "abs") others.push(token === "abs" ? "fround" : "");
    return others.map((other) => source.slice(0, index) + other + source.slice(index + token.length));
  });
}

const ruleOf = (source) => new Function(`"use strict"; ${source}; return { collides, reflect };`)();

/** One that throws would be stopped by the sandbox, and so fails. */
function passes(source) {
  try {
    return mark(() => ruleOf(source)).passed === 10;
  } catch {
    return false;
  }
}

/** Worked out here from the handout, on other input than the marker's: small whole numbers, so that ties are common. */
const QUESTIONS = (() => {
  const random = seededRandom(99);
  const upTo = (count) => Math.floor(random() * count);
  return Array.from({ length: 30_000 }, () => {
    const [left, top] = [upTo(9) - 4, upTo(9) - 4];
    const wall = { left, top, right: left + 1 + upTo(14), bottom: top + 1 + upTo(14), factor: [1, 1.5, 0.8][upTo(3)] };
    const ball = { x: upTo(30) - 12, y: upTo(30) - 12, vx: upTo(13) - 6, vy: upTo(13) - 6, r: 1 + upTo(4) };
    const past = (x, y) => [x + ball.r - left, wall.right - x + ball.r, y + ball.r - top, wall.bottom - y + ball.r];
    const [now, next] = [past(ball.x, ball.y), past(ball.x + ball.vx, ball.y + ball.vy)];
    const face = now.findIndex((depth) => depth < 0);
    const isPlain = next[face] > 0 && now.every((depth, i) => i === face || (depth > 0 && next[i] > next[face]));
    const turned = { vx: (face < 2 ? -1 : 1) * ball.vx * wall.factor, vy: (face < 2 ? 1 : -1) * ball.vy * wall.factor };
    return { ball, wall, collides: next.every((depth) => depth >= 0), velocity: isPlain && turned };
  });
})();

function isRight(source) {
  const rule = ruleOf(source);
  return QUESTIONS.every(({ ball, wall, collides, velocity }) => {
    if (rule.collides(ball, wall) !== collides) return false;
    const got = velocity && rule.reflect(ball, wall);
    return !velocity || Math.hypot(got.vx - velocity.vx, got.vy - velocity.vy) < 1e-9;
  });
}

test.each(Object.entries(RIGHT_RULES))("a rule %s passes, and none of its wrong mutants does", (_, source) => {
  expect([passes(source), isRight(source)]).toEqual([true, true]);
  const mutants = mutantsOf(source);
  const survivors = mutants.filter(passes);
  expect(mutants.length - survivors.length).toBeGreaterThan(80);
  expect(survivors.filter((mutant) => !isRight(mutant))).toEqual([]);
});

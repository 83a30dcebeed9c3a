// Stands between a student's two functions and the simulation, so that a mistake is told in the student's own terms.
import type { Body } from "../../math/impact.ts";
import type { LabRule, Obstacle } from "../../sim/lab/rule.ts";
import { excerpt } from "../../table/error.ts";

/** Its message names the file, the line and the cause. */
export class RuleError extends Error {}

export interface RuleFile {
  name: string;
  source: string;
}

/** The name under which the code is run, and so appears in a stack trace. */
const STACK_NAME = "carom-own-rule";

export const codeOf = ({ source }: RuleFile): string => `${source}\n//# sourceURL=${STACK_NAME}`;

export const faultAt = ({ name }: RuleFile, line: number | string | undefined, cause: string): RuleError =>
  new RuleError(`${name}${line ? `, line ${line}` : ""}: ${cause}`);

export function thrownIn(file: RuleFile, error: unknown, fallbackLine?: number): RuleError {
  const line = (error as Error)?.stack?.match(new RegExp(`${STACK_NAME}:(\\d+)`))?.[1];
  return faultAt(
    file,
    line ?? fallbackLine,
    error instanceof Error ? `${error.name}: ${error.message}` : `it threw ${show(error)}`,
  );
}

export const lineOf = ({ source }: RuleFile, name: keyof LabRule): number =>
  source.split("\n").findIndex((line) => new RegExp(`\\b(function|const|let|var)\\s+${name}\\b`).test(line)) + 1;

/** A value as it would be typed. */
export function show(value: unknown, depth = 0): string {
  if (typeof value === "string") return `"${excerpt(value)}"`;
  if (typeof value === "function") return "a function";
  if (value instanceof Promise) return "a promise (leave out async)";
  if (typeof value !== "object" || value === null)
    return String(typeof value === "number" ? Number(value.toPrecision(12)) : value);
  if (depth > 0) return "…";
  const fields = Object.entries(value)
    .slice(0, 8)
    .map(([key, each]) => (Array.isArray(value) ? "" : `${key}: `) + show(each, 1));
  return Array.isArray(value) ? `[${fields.join(", ")}]` : `{ ${fields.join(", ")} }`;
}

export const callText = (name: string, ...input: unknown[]): string =>
  `${name}(${input.map((each) => show(each)).join(", ")})`;

/** Names that are easily taken for the real ones. Reading one would give undefined, and then NaN, far from its cause. */
const MISTAKEN = {
  radius: "r",
  dx: "vx",
  dy: "vy",
  speed: "vx and vy",
  width: "left and right",
  height: "top and bottom",
  speedFactor: "factor",
};

const traps = Object.defineProperties(
  {},
  Object.fromEntries(
    Object.entries(MISTAKEN).map(([wrong, right]) => {
      const get = (): never => {
        throw new TypeError(`there is no ${wrong}; use ${right}`);
      };
      return [
        wrong,
        {
          get,
          set(this: object, value: unknown) {
            Object.defineProperty(this, wrong, { value, writable: true });
          },
        },
      ];
    }),
  ),
);

/** Each call gets copies, and its answer is checked. Throws a RuleError, now or in a call. */
export function guard(module: Record<string, unknown>, file: RuleFile): LabRule {
  const guarded = <T>(name: keyof LabRule, wanted: string, isSound: (answer: unknown) => boolean) => {
    const own = module[name];
    const line = lineOf(file, name);
    if (typeof own !== "function") throw faultAt(file, line, `it must have "export function ${name}(ball, wall)"`);
    return ({ x, y, vx, vy, r }: Body, { left, top, right, bottom, factor }: Obstacle): T => {
      const input = () => [
        { x, y, vx, vy, r },
        { left, top, right, bottom, factor },
      ];
      let answer: unknown;
      try {
        answer = own(...input().map((each) => Object.assign(Object.create(traps), each)));
        if (isSound(answer)) return answer as T;
      } catch (error) {
        throw thrownIn(file, error, line);
      }
      const advice =
        answer === undefined
          ? ` Is a return missing?${name === "reflect" ? " Changing the ball has no effect." : ""}`
          : "";
      throw faultAt(
        file,
        line,
        `${callText(name, ...input())} returned ${show(answer)}, but must return ${wanted}.${advice}`,
      );
    };
  };
  const isVelocity = (answer: unknown): boolean => ["vx", "vy"].every((part) => Number.isFinite(Object(answer)[part]));
  return {
    collides: guarded<boolean>("collides", "true or false", (answer) => typeof answer === "boolean"),
    reflect: guarded("reflect", "{ vx, vy } with two finite numbers", isVelocity),
  };
}

// A student's file, and its faults in the student's own terms.
import type { LabRule } from "../../sim/lab/rule.ts";

export interface RuleFile {
  name: string;
  source: string;
}

export const MAX_RULE_BYTES = 1024 * 1024;

export class RuleError extends Error {
  /** The message without the file's name. */
  problem: string;
  line?: number;
  /** Whether the rule cannot be called again. */
  isFatal = false;

  constructor(name: string, line: number | undefined, cause: string) {
    super(`${name}${line ? `, line ${line}` : ""}: ${cause}`);
    this.problem = line ? `line ${line}: ${cause}` : cause;
    this.line = line;
  }
}

export const firstLineWith = ({ source }: RuleFile, pattern: RegExp): number | undefined =>
  source.split("\n").findIndex((line) => pattern.test(line)) + 1 || undefined;

export const lineOf = (file: RuleFile, name: keyof LabRule): number | undefined =>
  firstLineWith(file, new RegExp(`\\b(function|const|let|var)\\s+${name}\\b`));

/**
 * When QuickJS stops a rule, it gives the line of the last call that the rule made. Going by the indentation, this
 * finds the loop around that line, or else the first loop after it.
 */
export function loopNear({ source }: RuleFile, line = 1): number {
  const lines = source.split("\n");
  const isLoop = (text: string): boolean => /^[^/*]*\b((while|for)\s*\(|do\s*\{)/.test(text);
  let depth = Infinity;
  for (let at = Math.min(line, lines.length) - 1; at >= 0; at--) {
    const indent = lines[at].search(/\S/);
    if (indent < 0 || indent >= depth) continue;
    if (isLoop(lines[at])) return at + 1;
    depth = indent;
  }
  return lines.findIndex((text, at) => at >= line && isLoop(text)) + 1 || line;
}

/** A ball, a wall or a velocity, as it would be typed. */
export const show = (fields: object): string =>
  `{ ${Object.entries(fields)
    .map(([name, value]) => `${name}: ${Number(value.toPrecision(12))}`)
    .join(", ")} }`;

export const callText = (name: string, ...input: object[]): string => `${name}(${input.map(show).join(", ")})`;

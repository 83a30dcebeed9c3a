import * as v from "valibot";
import type { Bodies, Kind } from "../sim/bodies.ts";
import { MAX_BALLS } from "../sim/settings.ts";
import { excerpt, formatCount, formatPath, TableError } from "./error.ts";
import { BODY_SCHEMAS, isObject, type Table, tableSchema, VERSION } from "./schema.ts";

/** Checks data against the schema and fills in the defaults. */
export function checkTable(data: unknown): Table {
  if (!isObject(data)) throw new TableError("a table must be an object in { }");
  // Before all else: a newer file would otherwise be refused for its new fields.
  if ("version" in data && typeof data.version === "number" && data.version > VERSION) {
    throw new TableError(`version ${data.version} is from a newer Carom; this one reads version ${VERSION}`);
  }
  const { $schema: _, ...table } = check(tableSchema, data);
  const balls = table.balls.length + (table.scatter?.count ?? 0);
  if (balls > MAX_BALLS) {
    throw new TableError(`balls and scatter.count make ${formatCount(balls)}; the limit is ${formatCount(MAX_BALLS)}`);
  }
  if ((table.puzzle?.fixedWalls ?? 0) > table.walls.length) {
    throw new TableError(
      `puzzle.fixedWalls (${table.puzzle?.fixedWalls}) is more than the ${table.walls.length} walls`,
    );
  }
  return table;
}

/** One wall, rail, pocket or ball, as a table file would list it. */
export function checkBody<K extends Kind>(kind: K, data: unknown): Bodies[K] {
  if (!isObject(data)) throw new TableError(`a ${kind} must be an object in { }`);
  return check(BODY_SCHEMAS[kind], data);
}

function check<T>(schema: v.GenericSchema<unknown, T>, data: unknown): T {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (!result.success) throw new TableError(describe(result.issues[0]));
  return result.output;
}

const TUPLES: Record<string, string> = { loads: "three numbers in [ ]", replay: "a tick and its input" };

function describe(issue: v.BaseIssue<unknown>): string {
  const path = issue.path ?? [];
  const place = formatPath(path.map(({ key }) => key));
  const parent = formatPath(path.slice(0, -1).map(({ key }) => key));
  const last = path.at(-1);
  const value = last?.value;
  if (issue.type === "strict_object") {
    if (Array.isArray(last?.input)) return `${parent} must be an object in { }`;
    if (issue.expected === "never") return `${place} is not a known field`;
    if (issue.expected === "Object") return `${place} must be an object in { }`;
    // A misspelt field is also a missing one, and the spelling is the cause.
    const fields = Object.keys(last?.input ?? {});
    return `${place} is missing${fields.length > 0 ? ` (found: ${fields.slice(0, 8).map(excerpt).join(", ")})` : ""}`;
  }
  if (last?.origin === "key") return `${place} ${issue.message}`;
  const isInPair = Array.isArray(last?.input) && (value === undefined || issue.expected === "never");
  if (isInPair) return `${parent} must be ${TUPLES[String(path[0]?.key)] ?? "a pair [min, max]"}`;
  if (typeof value === "object" && value !== null) return `${place} ${issue.message}`;
  return `${place} (${typeof value === "string" ? `"${excerpt(value)}"` : value}) ${issue.message}`;
}

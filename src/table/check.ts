import * as v from "valibot";
import type { Bodies } from "../sim/bodies.ts";
import type { Kind } from "../sim/kinds.ts";
import { MAX_BALLS } from "../sim/settings.ts";
import { excerpt, formatCount, formatPath, TableError } from "./error.ts";
import { BODY_SCHEMAS, type Table, tableSchema, VERSION } from "./schema.ts";
import { dataIn, type Section } from "./section.ts";
import { isObject } from "./values.ts";

/** Checks data against the schema and fills in the defaults. */
export function checkTable(data: unknown, sections: Section[] = []): Table {
  if (!isObject(data)) throw new TableError("a table must be an object in { }");
  // The version is checked first, or a newer file would be refused for its unknown fields instead.
  if ("version" in data && typeof data.version === "number" && data.version > VERSION) {
    throw new TableError(`version ${data.version} is from a newer Carom; this one reads up to version ${VERSION}`);
  }
  const { $schema: _, ...table } = check(tableSchema(sections), data);
  const balls = table.balls.length + (table.scatter?.count ?? 0);
  if (balls > MAX_BALLS) {
    throw new TableError(`balls and scatter.count make ${formatCount(balls)}; the limit is ${formatCount(MAX_BALLS)}`);
  }
  for (const section of sections) if (dataIn(table, section)) section.check?.(dataIn(table, section), table);
  return { ...table, version: VERSION };
}

/** Checks one body, given as a table file would list it, and fills in its defaults. */
export function checkBody<K extends Kind>(kind: K, data: unknown): Bodies[K] {
  if (!isObject(data)) throw new TableError(`a ${kind} must be an object in { }`);
  return check(BODY_SCHEMAS[kind], data);
}

function check<T>(schema: v.GenericSchema<unknown, T>, data: unknown): T {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (!result.success) throw errorFor(result.issues[0]);
  return result.output;
}

const TUPLES: Record<string, string> = { loads: "three or five numbers in [ ]", replay: "a tick and its input" };

function errorFor(issue: v.BaseIssue<unknown>): TableError {
  const path = issue.path ?? [];
  const place = formatPath(path.map(({ key }) => key));
  const parent = formatPath(path.slice(0, -1).map(({ key }) => key));
  const last = path.at(-1);
  const value = last?.value;
  if (issue.type === "strict_object") {
    if (Array.isArray(last?.input)) return new TableError("must be an object in { }", parent);
    if (issue.expected === "never") return new TableError("is not a known field", place);
    if (issue.expected === "Object") return new TableError("must be an object in { }", place);
    // A field is often missing because it is misspelt, so the message lists the fields that were found.
    const found = Object.keys(last?.input ?? {})
      .slice(0, 8)
      .map(excerpt)
      .join(", ");
    return new TableError(`is missing${found && ` (found: ${found})`}`, place);
  }
  if (last?.origin === "key") return new TableError(issue.message, place);
  const isInPair = Array.isArray(last?.input) && (value === undefined || issue.expected === "never");
  if (isInPair) return new TableError(`must be ${TUPLES[String(path[0]?.key)] ?? "a pair [min, max]"}`, parent);
  if (typeof value === "object" && value !== null) return new TableError(issue.message, place);
  return new TableError(`(${typeof value === "string" ? `"${excerpt(value)}"` : value}) ${issue.message}`, place);
}

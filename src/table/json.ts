import { printParseErrorCode, visit } from "jsonc-parser";
import { MAX_BALLS, MAX_POCKETS, MAX_RAILS, MAX_WALLS, MAX_ZONES } from "../sim/settings.ts";
import { excerpt, formatCount, formatPath, TableError } from "./error.ts";
import { MAX_LOADS } from "./schema.ts";

const MAX_DEPTH = 16;
const MAX_FIELDS = 100;
const MAX_ITEMS = new Map([
  ["balls", MAX_BALLS],
  ["walls", MAX_WALLS],
  ["rails", MAX_RAILS],
  ["loads", MAX_LOADS],
  ["pockets", MAX_POCKETS],
  ["zones", MAX_ZONES],
]);

interface Open {
  value: unknown[] | Record<string, unknown>;
  /** The field or index being read, how many values this list or object holds so far, and how many it may hold. */
  key: string | number;
  count: number;
  limit: number;
}

/** Reads JSON with comments and trailing commas. It stops at the first fault, and as soon as a limit is passed. */
export function readJson(given: string): unknown {
  const text = tidySpaces(given);
  const root: unknown[] = [];
  const open: Open[] = [{ value: root, key: 0, count: 0, limit: 1 }];
  const place = (depth: number): string => formatPath(open.slice(1, depth).map(({ key }) => key)) || "the table";

  const add = (value: unknown): void => {
    const parent = open[open.length - 1];
    if (++parent.count > parent.limit) {
      throw new TableError(`${place(-1)} must hold at most ${formatCount(parent.limit)}`);
    }
    if (Array.isArray(parent.value)) parent.key = parent.value.push(value) - 1;
    else parent.value[parent.key] = value;
  };
  const begin = (value: Open["value"], limit: number): void => {
    if (open.length > MAX_DEPTH) throw new TableError(`the file is nested more than ${MAX_DEPTH} levels deep`);
    add(value);
    open.push({ value, key: 0, count: 0, limit });
  };

  visit(
    text,
    {
      onObjectBegin: () => begin({}, MAX_FIELDS),
      onArrayBegin: () => begin([], MAX_ITEMS.get(String(open[open.length - 1].key)) ?? MAX_BALLS),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onLiteralValue: add,
      onObjectProperty: (key) => {
        const parent = open[open.length - 1];
        parent.key = key;
        if (!(key in parent.value)) return;
        // `in` also finds inherited names such as __proto__, which must never be assigned.
        const cause = Object.hasOwn(parent.value, key) ? "is given twice" : "is not a known field";
        throw new TableError(`${place(open.length)} ${cause}`);
      },
      onError: (code, offset, length, line, column) => {
        const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        const found = length > 0 ? `at ${excerpt(text.slice(offset, offset + length))}` : "where the file ends";
        const advice = adviceFor(text.slice(offset, offset + Math.min(length, 40)), root.length === 0);
        throw new TableError(`line ${line + 1}, column ${column + 1}: ${cause.toLowerCase()} ${found}${advice}`);
      },
    },
    { allowTrailingComma: true },
  );
  return root[0];
}

function adviceFor(token: string, isBeforeTable: boolean): string {
  if (isBeforeTable)
    return " (a table starts with {, and a particle file with its count: remove what stands before that)";
  if (/^(true|false)$/i.test(token) && token !== token.toLowerCase())
    return ` (write ${token.toLowerCase()}, in lower case)`;
  if (/^(none|nil|undefined|null)$/i.test(token)) return " (to give no value, leave the field out)";
  return /^(?!NaN|Inf)['‘’“”a-z]/i.test(token) ? ' (names and text go in plain "double quotes")' : "";
}

/** Longer than any text that a table may hold. */
const LONG = 4096;
const MAX_ESCAPES = 1_000_000;
const ODD_SPACE = /[\u00a0\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff]/;

function tidySpaces(text: string): string {
  // jsonc-parser spends some 40 bytes on each character in a run of spaces or escapes, so both are limited first.
  for (let at = -1, count = 0; count === 0 || at >= 0; at = text.indexOf("\\", at + 1)) {
    if (count++ > MAX_ESCAPES) throw new TableError("the file holds a text that is far too long");
  }
  const short = text.replace(/(?<![ \t])[ \t]{4096}[ \t]*/g, (run) => run.slice(0, LONG));
  if (!ODD_SPACE.test(short)) return short;
  // Unusual spaces, as pasted from a web page or a document, become plain ones, except inside strings.
  const textCommentOrSpace = new RegExp(
    String.raw`"(?:[^"\\\n]|\\.){0,${LONG}}"|//.*|/\*[^]*?(?:\*/|$)|${ODD_SPACE.source}+`,
    "g",
  );
  return short.replace(textCommentOrSpace, (piece) =>
    ODD_SPACE.test(piece[0]) ? " ".repeat(Math.min(piece.length, LONG)) : piece,
  );
}

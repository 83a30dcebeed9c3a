import { printParseErrorCode, visit } from "jsonc-parser";
import { MAX_BALLS, MAX_POCKETS, MAX_WALLS } from "../sim/entities.ts";
import { excerpt, formatCount, formatPath, TableError } from "./error.ts";

const MAX_DEPTH = 16;
const MAX_FIELDS = 100;
const MAX_ITEMS = new Map([
  ["balls", MAX_BALLS],
  ["walls", MAX_WALLS],
  ["pockets", MAX_POCKETS],
]);

interface Open {
  value: unknown[] | Record<string, unknown>;
  /** The field or index being read, and how many there have been. */
  key: string | number;
  count: number;
  limit: number;
}

/** Reads JSON with comments and trailing commas. It stops at the first fault, and as soon as a limit is passed. */
export function readJson(text: string): unknown {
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
        // Also true of inherited names such as __proto__, which must never be assigned.
        const cause = Object.hasOwn(parent.value, key) ? "is given twice" : "is not a known field";
        throw new TableError(`${place(open.length)} ${cause}`);
      },
      onError: (code, offset, length, line, column) => {
        const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        const found = length > 0 ? `at ${excerpt(text.slice(offset, offset + length))}` : "where the file ends";
        const lacksQuotes = /^(?!NaN|Inf)['‘’“”a-z]/i.test(text.slice(offset, offset + 3));
        const advice = lacksQuotes ? ' (names and text go in plain "double quotes")' : "";
        throw new TableError(`line ${line + 1}, column ${column + 1}: ${cause.toLowerCase()} ${found}${advice}`);
      },
    },
    { allowTrailingComma: true },
  );
  return root[0];
}

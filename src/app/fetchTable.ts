// `?table=lessons/one.json`: a table file on the page's own site.
import { parseTable } from "../builtIn.ts";
import { TableError } from "../table/error.ts";
import { readText } from "../table/parse.ts";
import type { Table } from "../table/schema.ts";
import { make } from "../view/dom.ts";

/** Tells a path from a built-in table's name, which never has any of these characters. */
export const isPath = (name: string): boolean => /[./\\:]/.test(name);

export async function fetchTable(path: string): Promise<Table> {
  // An <a> element resolves the path against the page's address. If the path is malformed, its origin is empty.
  const url = make("a", { href: path });
  if (url.origin !== location.origin || url.protocol !== location.protocol) {
    throw new TableError("a table file must be on the same site as this page");
  }
  // A redirect could lead to another site.
  const response = await fetch(url.href, { cache: "no-cache", redirect: "error" }).catch(() => {
    throw new TableError("the site could not be reached, or sent the request elsewhere");
  });
  // Some servers answer for a missing file with their front page.
  if (!response.ok || !response.body || response.headers.get("Content-Type")?.includes("html")) {
    throw new TableError(`the site has no such file${response.ok ? "" : ` (it answered ${response.status})`}`);
  }
  return parseTable(await readText(response.body));
}

// `?table=lessons/one.json`: a table file on the page's own site.
import { parseTable } from "../builtIn.ts";
import { TableError } from "../table/error.ts";
import { readText } from "../table/parse.ts";
import type { Table } from "../table/schema.ts";
import { make } from "../view/dom.ts";

/** No built-in table has such a sign in its name. */
export const isPath = (name: string): boolean => /[./\\:]/.test(name);

export async function fetchTable(path: string): Promise<Table> {
  // A link resolves the path against the page's address, and has no origin if it is no address at all.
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

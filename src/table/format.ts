import type { Table } from "./schema.ts";

/** The text of a table file: JSON, with each item of a list on a line of its own. */
export function formatTable(table: Table): string {
  const fields = Object.entries(table)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      const lines = Array.isArray(value) && value.map((item) => `\n    ${JSON.stringify(item)}`).join(",");
      return `  "${name}": ${lines ? `[${lines}\n  ]` : JSON.stringify(value)}`;
    });
  return `{\n${fields.join(",\n")}\n}\n`;
}

// The user's own tables, as the picker lists them.
import { type Head, listHeads } from "./ownTables.ts";

export interface Listing {
  id: string;
  /** A number is added if an older table has the same name. */
  name: string;
  /** Undefined if the table cannot be read. */
  head?: Head;
}

/** Newest first. */
export async function listOwnTables(): Promise<Listing[]> {
  const taken = new Set<string>();
  return [...(await listHeads())]
    .sort(([idA, a], [idB, b]) => (a?.createdAt ?? 0) - (b?.createdAt ?? 0) || idA.localeCompare(idB))
    .map(([id, head]): Listing => {
      const base = head ? head.summary.name?.trim().replace(/\s+/g, " ") || "Untitled" : "Unreadable table";
      let name = base;
      for (let copy = 2; taken.has(name); copy++) name = `${base} (${copy})`;
      taken.add(name);
      return { id, name, head };
    })
    .sort((a, b) => (b.head?.savedAt ?? 0) - (a.head?.savedAt ?? 0));
}

import { fenceTable } from "./levels.ts";
import { rules } from "./rules.ts";
import type { Game } from "./state.ts";

export type FenceFields = Partial<Game>;

export const fence = {
  rules,
  marker: "Fence",
  section: { key: "fence", optional: ["hasCost"], counters: ["practice"], hasOutcome: true },
  tables: { fence: { line: "Fence off the field, against the clock", unit: "point" } },
  makeTable: fenceTable,
  isSeeded: true,
};

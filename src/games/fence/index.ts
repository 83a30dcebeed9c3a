import { components } from "./components.ts";
import type { Game } from "./state.ts";

export type FenceFields = Partial<Game>;

export const fence = {
  name: "fence",
  components,
  marker: "Fence",
  section: { key: "fence", optional: ["hasCost"], counters: ["practice"], hasOutcome: true },
  tables: { fence: { line: "Fence off the field, against the clock", unit: "point" } },
  isGenerated: true,
  isSeeded: true,
};

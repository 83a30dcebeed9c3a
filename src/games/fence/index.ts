import type { Extension } from "../../kit/extension.ts";
import { fenceTable } from "./levels.ts";
import { fencePlugin } from "./rules.ts";
import { type FenceFields, fenceSection } from "./section.ts";

export const fence: Extension<FenceFields> = {
  name: "fence",
  plugin: fencePlugin,
  section: fenceSection,
  // It has exact rules only, and the seed has given its levels already.
  takeOptions: () => ({}),
  picker: { line: "Fence off the field, against the clock", unit: "point" },
  generator: { names: ["fence"], make: (name, seed) => (name === "fence" ? fenceTable(seed) : undefined) },
};

import type { Extension } from "../../kit/extension.ts";
import { pachinkoPlugin } from "./rules.ts";

export const pachinko: Extension = {
  name: "pachinko",
  plugin: pachinkoPlugin,
  picker: { line: "Drop balls through the pegs", unit: "point" },
};

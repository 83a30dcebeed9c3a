import { rules } from "./rules.ts";

export const pachinko = {
  rules,
  marker: "Pachinko",
  parts: { Prize: "pocket, wall or rail" },
  tables: { pachinko: { line: "Drop balls through the pegs", unit: "point" } },
};

import { components } from "./components.ts";

export const pachinko = {
  name: "pachinko",
  components,
  marker: "Pachinko",
  parts: { Prize: "pocket, wall or rail" },
  tables: { pachinko: { line: "Drop balls through the pegs", unit: "point" } },
};

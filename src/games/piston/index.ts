import { components } from "./components.ts";

export const piston = {
  name: "piston",
  components,
  marker: "Piston",
  tables: { piston: { line: "Squeeze a gas" } },
  isLesson: true,
};

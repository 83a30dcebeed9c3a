import { rules } from "./rules.ts";

export const piston = { rules, marker: "Piston", tables: { piston: { line: "Squeeze a gas" } }, isLesson: true };

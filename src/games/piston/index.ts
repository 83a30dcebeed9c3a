import type { Extension } from "../../kit/extension.ts";
import { pistonPlugin } from "./rules.ts";

export const piston: Extension = { name: "piston", plugin: pistonPlugin, picker: { line: "Squeeze a gas" } };

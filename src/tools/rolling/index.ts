import type { Extension } from "../common/extension.ts";
import { racePlugin } from "./rules.ts";

export const rolling: Extension = {
  name: "rolling",
  plugin: racePlugin,
  tables: { rolling: { line: "Slide, slip or roll" } },
};

import type { Extension } from "../../kit/extension.ts";
import { racePlugin } from "./rules.ts";

export const rolling: Extension = { name: "rolling", plugin: racePlugin, picker: { line: "Slide, slip or roll" } };

import type { Extension } from "../../kit/extension.ts";
import { counterPlugin } from "./rules.ts";

export const counters: Extension = { name: "counters", plugin: counterPlugin };

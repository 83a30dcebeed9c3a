import type { Extension } from "../common/extension.ts";
import { counterPlugin } from "./rules.ts";

export const counters: Extension = { name: "counters", plugin: counterPlugin };

import { type Extension, refusingScatter } from "../../kit/extension.ts";
import { billiardsPlugin } from "./rules.ts";
import { type Cue, cueSection } from "./section.ts";

export const billiards: Extension<Cue> = {
  name: "billiards",
  plugin: billiardsPlugin,
  section: cueSection,
  takeOptions: refusingScatter("billiards"),
  picker: { line: "Break, and clear the table", unit: "shot" },
};

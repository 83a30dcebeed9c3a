import { components } from "./components.ts";

/** The spot that a sunk cue ball returns to, its radius, and the shots played. */
export interface CueFields {
  x: number;
  y: number;
  r: number;
  shots?: number;
  par?: number;
}

export const billiards = {
  name: "billiards",
  components,
  marker: "Cue",
  section: {
    key: "cue",
    limits: { r: [1e-15, 1e15], shots: [0, 1e18], par: [1, 1000] },
    required: ["x", "y", "r"],
    wholeNumbers: ["shots", "par"],
    optional: ["par"],
    counters: ["shots"],
  },
  tables: {
    billiards: { line: "Break, and clear the table", unit: "shot" },
    "eight-ball": { line: "For two, or against the computer" },
  },
};

import { components } from "./components.ts";

export const pinball = {
  name: "pinball",
  components,
  marker: "Pinball",
  parts: {
    Flipper: "rail",
    Bumper: "rail",
    Slingshot: "rail",
    Target: "rail",
    Gate: "rail",
    Plunger: "rail",
    Lane: "zone",
    Spinner: "zone",
    Orbit: "zone",
    Ramp: "zone",
    Saucer: "zone",
    Drain: "zone",
  },
  tables: { pinball: { line: "Three balls, and missions among the planets", unit: "point" } },
  isSeeded: true,
};

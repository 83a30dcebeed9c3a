import { mount } from "carom/view";
import { breakout, table } from "./breakout.ts";

void mount(document.body, table, { plugins: [breakout], controls: true, storageKey: "breakout" });

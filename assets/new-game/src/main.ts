import { mount } from "carom/view";
import { game, table } from "./game.ts";

void mount(document.body, table, { plugins: [game], storageKey: "stars", replayLinks: true });

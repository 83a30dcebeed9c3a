import { mount } from "carom/view";
import { merge, table } from "./merge.ts";

void mount(document.body, table, { plugins: [merge], storageKey: "merge", replayLinks: true });

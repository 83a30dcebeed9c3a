import { mount } from "carom/view";
import { golf, table } from "./golf.ts";

void mount(document.body, table, { plugins: [golf], storageKey: "golf", replayLinks: true });

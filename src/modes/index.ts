import { billiards } from "./billiards/page.ts";
import { compare } from "./compare/page.ts";
import { editor } from "./editor/page.ts";
import type { Mode } from "./mode.ts";
import { puzzle } from "./puzzle/page.ts";
import { tunnelling } from "./tunnelling/page.ts";

/** Where two that are on share a command or show a card, the later one is asked first. */
export const MODES: Mode[] = [editor, billiards, puzzle, compare, tunnelling];

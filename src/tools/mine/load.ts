// The page's end of `carom --mine`. Only that server marks the page; no link, table or storage can bring code here.
import type { LabRule } from "../../sim/lab/rule.ts";
import { guard, RuleError, type RuleFile, thrownIn } from "./guard.ts";

export const hasOwnRule = (): boolean => "ownRule" in (globalThis.document?.documentElement.dataset ?? {});

export type Loaded = { name: string; rule: LabRule } | { name: string; fault: string };

const POLL_MS = 400;

let latest: Loaded | undefined;
let listener: ((loaded: Loaded) => void) | undefined;

/** Calls back with the rule as soon as it is there, and again whenever its file is saved. */
export function watchRule(onLoad: (loaded: Loaded) => void): void {
  if (!listener) void poll();
  listener = onLoad;
  if (latest) queueMicrotask(() => onLoad(latest as Loaded));
}

async function poll(): Promise<void> {
  for (let known = "", version = 0; ; await new Promise((resume) => setTimeout(resume, POLL_MS))) {
    // The server may have been stopped.
    const text = await fetch("mine.json").then(
      (response) => response.text(),
      () => known,
    );
    if (text === known) continue;
    known = text;
    latest = await load(JSON.parse(text), ++version);
    listener?.(latest);
  }
}

async function load({ fault, ...file }: RuleFile & { fault?: string }, version: number): Promise<Loaded> {
  if (fault) return { name: file.name, fault };
  try {
    const module = await import(/* @vite-ignore */ new URL(`mine.js?version=${version}`, location.href).href);
    return { name: file.name, rule: guard(module, file) };
  } catch (error) {
    return { name: file.name, fault: (error instanceof RuleError ? error : thrownIn(file, error)).message };
  }
}

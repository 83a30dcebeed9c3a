// The page's end of `carom --mine`.
import type { RuleFile } from "./ruleFile.ts";

type Served = RuleFile | { fault: string };

const RETRY_MS = 1000;

let latest: string | undefined;
let listener: ((file: Served) => void) | undefined;

/** Calls back with the file as soon as it is there, and again whenever it is saved. */
export function watchRule(onLoad: (file: Served) => void): void {
  if (!listener) connect();
  listener = onLoad;
  if (latest) onLoad(JSON.parse(latest));
}

function connect(): void {
  const source = new EventSource("mine");
  source.onmessage = ({ data }) => {
    if (data !== latest) listener?.(JSON.parse(data));
    latest = data;
  };
  // The browser reconnects by itself after a break, but gives up when something else answers at the address.
  source.onerror = () => source.readyState === EventSource.CLOSED && setTimeout(connect, RETRY_MS);
}

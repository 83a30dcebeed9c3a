// How much time, memory and stack a student's rule may take.

export const PAGE_BYTES = 64 * 1024;

/** From 16 to 96 MB. The rule is stopped at half of that, which leaves the engine room to say on which line. */
export const MEMORY_PAGES = { initial: 256, maximum: 1536 };
const MOST_BYTES = (MEMORY_PAGES.maximum * PAGE_BYTES) / 2;

/** Small enough that the sandbox's stack runs out before the host's does. It holds some hundreds of calls. */
export const STACK_BYTES = 96 * 1024;

/** Slow calls share a budget of PATIENCE_MS, and each call earns a little back. A correct rule takes microseconds. */
const PATIENCE_MS = 500;
const EARNED_MS = 0.2;

export const NEVER_RETURNED = "never returned, or is far too slow. Look for a loop that does not end.";

export interface Limits {
  beginCall(): void;
  /** The engine asks this every 10,000 steps or so. */
  isExceeded(): boolean;
  /** If a limit caused this error, the explanation, worded to follow the text of the call. */
  whyStopped(thrown?: { name?: string; message?: string } | null): string | undefined;
}

export function createLimits(memory: WebAssembly.Memory): Limits {
  const isFull = (): boolean => memory.buffer.byteLength > MOST_BYTES;
  let spentMs = 0;
  // Only the time between two checks is charged. A quick call has one at most, so a stall of the machine is free.
  let askedAt: number | undefined;
  return {
    beginCall() {
      spentMs = Math.max(spentMs - EARNED_MS, 0);
      askedAt = undefined;
    },
    isExceeded() {
      const now = performance.now();
      spentMs += now - (askedAt ?? now);
      askedAt = now;
      return spentMs > PATIENCE_MS || isFull();
    },
    whyStopped(thrown) {
      if (isFull() || /out of memory|string too long/.test(`${thrown?.message}`))
        return "ran out of memory. Look for a list or a text that grows without end.";
      if (spentMs > PATIENCE_MS) return NEVER_RETURNED;
      return thrown?.message === "stack overflow"
        ? "ran out of stack. Look for a function that calls itself without end."
        : undefined;
    },
  };
}

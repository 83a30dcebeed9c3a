const culprits = new WeakMap<object, string>();

/** Runs a plugin's code. An error from it is rethrown, and `culpritOf` can then tell where the error came from. */
export function blame<T>(culprit: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const thrown = error instanceof Object ? error : new Error(String(error));
    if (!culprits.has(thrown)) culprits.set(thrown, culprit);
    throw thrown;
  }
}

export const culpritOf = (error: unknown): string | undefined => culprits.get(error as object);

import { fileURLToPath } from "node:url";

/** Resolves a path from the package's root, which is three levels above this code once it is built into dist/lib. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

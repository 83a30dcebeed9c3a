import { fileURLToPath } from "node:url";

/** This file runs from dist/lib/cli. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

import { fileURLToPath } from "node:url";

/** Once built, this code is in a folder of dist/lib. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

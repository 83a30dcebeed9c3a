// These list hundreds of balls each, so the first page does without them.
import type { TableInput } from "../table/schema.ts";

export const LARGE_TABLES = import.meta.glob<TableInput>(
  "../../assets/tables/{diffusion,galton,hourglass,piston}.json",
  {
    eager: true,
    import: "default",
  },
);

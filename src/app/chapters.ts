import type { TableInput } from "../table/schema.ts";

export const CHAPTER_FILES = import.meta.glob<TableInput>(["../../assets/*/*.json", "!**/{tables,new-game}/*"], {
  eager: true,
  import: "default",
});

import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { Readable } from "node:stream";
import { ALL_GAMES } from "../allGames.ts";
import { GENERATED_NAMES, generatedTable, parseTable } from "../builtIn.ts";
import { checkSize, readText } from "../table/parse.ts";
import type { Table } from "../table/schema.ts";
import { packagePath } from "./paths.ts";

/** Reads a file, standard input for "-", or a built-in table. A file wins over a built-in of the same name. */
export async function loadTable(source: string): Promise<Table> {
  const made = existsSync(source) && !statSync(source).isDirectory() ? undefined : generatedTable(source, ALL_GAMES);
  if (made) return made;
  const stream = source === "-" ? process.stdin : createReadStream(findFile(source));
  return parseTable(
    await readText(Readable.toWeb(stream) as ReadableStream<Uint8Array>).finally(() => stream.destroy()),
  );
}

function findFile(source: string): string {
  if (existsSync(source) && !statSync(source).isDirectory()) {
    checkSize(statSync(source).size);
    return source;
  }
  const builtIn = new Map(
    [packagePath("assets/tables"), packagePath("assets/puzzles")].flatMap((folder) =>
      readdirSync(folder).map((file) => [basename(file, ".json"), join(folder, file)]),
    ),
  );
  const path = builtIn.get(source);
  if (!path && existsSync(source)) throw new Error("it is a directory; name a table file in it");
  if (!path)
    throw new Error(
      `no such file or built-in table. The built-in ones are ${[...builtIn.keys(), ...GENERATED_NAMES].join(", ")}`,
    );
  return path;
}

/** Puts the table's name before the message of an error. */
export const naming =
  (source: string) =>
  (error: Error): never => {
    throw new Error(`${source === "-" ? "standard input" : source}: ${error.message}`);
  };

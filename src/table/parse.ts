import { checkTable } from "./check.ts";
import { TableError } from "./error.ts";
import { readJson } from "./json.ts";
import { looksLikeParticles, readParticles } from "./particles.ts";
import type { Table } from "./schema.ts";
import type { Section } from "./section.ts";

const MAX_MEGABYTES = 64;

export function checkSize(bytes: number): void {
  if (bytes > MAX_MEGABYTES * 1024 * 1024)
    throw new TableError(`the table is larger than the limit of ${MAX_MEGABYTES} MB`);
}

/** Reads the text of a table file or a particle file. Throws a TableError if it is invalid. */
export function readTable(text: string, sections: Section[]): Table {
  if (typeof text !== "string") throw new TableError("parseTable takes the text of a file");
  checkSize(text.length);
  const body = text.replace(/^\uFEFF/, "");
  if (body.trim() === "") throw new TableError("the file is empty");
  if (body.includes("\0")) throw new TableError(NOT_UTF8);
  return checkTable(looksLikeParticles(body) ? readParticles(body) : readJson(body), sections);
}

const NOT_UTF8 = "the file is not UTF-8 text; save it as UTF-8";

/** Collects the text of a file, a pipe or a link, and stops as soon as it passes the limit. */
export async function readText(stream: ReadableStream<Uint8Array>): Promise<string> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const reader = stream.getReader();
  let bytes = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    bytes += chunk.value.length;
    checkSize(bytes);
    chunks.push(chunk.value as Uint8Array<ArrayBuffer>);
  }
  const buffer = await new Blob(chunks).arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(buffer);
  } catch {
    throw new TableError(NOT_UTF8);
  }
}

// A link holds a whole table after its #: the file's text, gzipped, in base64url.
import { formatCount, TableError } from "./error.ts";
import { readText } from "./parse.ts";
import type { Table } from "./schema.ts";

const PREFIX = "t=";

/** Enough for the built-in gas table. The longer an address, the likelier a mail or chat program is to cut it. */
const MAX_LINK_CHARACTERS = 80_000;

export async function encodeLink(table: Table): Promise<string> {
  const stream = new Blob([JSON.stringify(table)]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const characters = Math.ceil((bytes.length * 4) / 3);
  if (characters > MAX_LINK_CHARACTERS) {
    const sizes = `${formatCount(characters)} characters; the limit is ${formatCount(MAX_LINK_CHARACTERS)}`;
    throw new TableError(`this table is too big for a link (${sizes})`);
  }
  const base64 = btoa(String.fromCharCode(...bytes));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The text of the table file that the link holds. */
export const decodeLink = (fragment: string): Promise<string> =>
  inflate(fragment).catch((error: unknown) => {
    throw error instanceof TableError ? error : new TableError("the link is damaged or cut short");
  });

async function inflate(fragment: string): Promise<string> {
  // Mail and chat programs escape characters, break lines, and take in the punctuation that follows a link.
  const unescaped = fragment.replace(/%(?:25)*([0-9a-f]{2})/gi, (_, code) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  const [, base64] = unescaped.replace(/\s/g, "").match(/^t=([\w-]*)/) ?? [];
  if (base64 === undefined) throw new TableError(`the link is damaged: a table starts with #${PREFIX}`);
  const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  // Fed in small pieces, so that the size limit stops a link that inflates to gigabytes.
  let sent = 0;
  const pieces = new ReadableStream({
    pull: (stream) => {
      if (sent >= bytes.length) return stream.close();
      stream.enqueue(bytes.subarray(sent, sent + 4096));
      sent += 4096;
    },
  });
  return readText(pieces.pipeThrough(new DecompressionStream("gzip")));
}

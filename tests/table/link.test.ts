import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { parseTable } from "../../src/index.ts";
import { decodeLink, encodeLink } from "../../src/table/link.ts";
import { builtIn, run } from "../helpers.ts";

const linkTo = (text) => `t=${gzipSync(text).toString("base64url")}`;
const table = { ...run(builtIn("lab3"), 50), name: "Übung <b>#1</b> 球" };

test("a link holds the whole table, in characters that an address keeps", async () => {
  const link = await encodeLink(table);
  expect(link).toMatch(/^t=[\w-]+$/);
  expect(parseTable(await decodeLink(link))).toEqual(table);
});

test.each([
  ["a full stop after it", (link) => `${link}.`],
  ["a bracket and a comma after it", (link) => `${link}),`],
  ["an escaped bracket after it", (link) => `${link}%3E`],
  ["its = escaped", (link) => link.replace("=", "%3D")],
  ["its = escaped twice", (link) => link.replace("=", "%253d")],
  ["a line break", (link) => `${link.slice(0, 70)}%0D%0A${link.slice(70)}`],
])("a link with %s opens", async (_, change) => {
  expect(parseTable(await decodeLink(change(await encodeLink(table))))).toEqual(table);
});

test("a table that is too big for a link says so", async () => {
  expect(await encodeLink(run(builtIn("gas"), 100))).toMatch(/^t=/);
  await expect(encodeLink(run(builtIn("crowd"), 0))).rejects.toThrow("too big for a link");
});

test("a link cut anywhere, or with a character changed, is refused", async () => {
  const link = await encodeLink(table);
  for (let at = 20; at < link.length - 2; at += 41) {
    await expect(decodeLink(link.slice(0, at))).rejects.toThrow("damaged or cut short");
    const changed = link.slice(0, at) + (link[at] === "A" ? "_" : "A") + link.slice(at + 1);
    await expect(decodeLink(changed)).rejects.toThrow("damaged or cut short");
  }
});

test.each([
  ["that is no table", () => "section-2", "damaged"],
  ["that inflates past the limit", () => linkTo(Buffer.alloc(70 * 2 ** 20, " ")), "64 MB"],
  ["from a newer version", () => linkTo('{"version":7}'), "newer Carom"],
  ["with deep nesting", () => linkTo("[".repeat(1e6)), "nested"],
])("a link %s names the cause", async (_, link, message) => {
  await expect(decodeLink(link()).then(parseTable)).rejects.toThrow(message);
});

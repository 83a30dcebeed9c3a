import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createSimulation, parseTable, snapshot, TableError } from "../../src/index.ts";
import { formatTable } from "../../src/table/format.ts";
import { readText } from "../../src/table/parse.ts";
import { overlapWarning } from "../../src/table/warnings.ts";
import { advance, ball, builtIn, expectBalls, json, namesIn, run, runsOf, text, wall } from "../helpers.ts";

const parse = (data) => parseTable(typeof data === "string" ? data : JSON.stringify(data));

function expectRefusal(data, message) {
  expect(() => parse(data)).toThrow(TableError);
  expect(() => parse(data)).toThrow(message);
}

test("every field has its default", () => {
  expect(run(parse('{"walls":[{"left":0,"top":0,"right":1,"bottom":1}],"balls":[{"x":9,"y":9,"r":3}]}'), 0)).toEqual({
    version: 2,
    rules: "exact",
    tickMs: 1000 / 60,
    maxSpeed: 1000,
    drag: 0,
    stats: { ticks: 0, ballBounces: 0, wallBounces: 0, sunk: 0 },
    walls: [wall(0, 0, 1, 1)],
    pockets: [],
    balls: [ball(9, 9, 0, 0, 3, { mass: 9 })],
  });
});

test.each([
  ["a byte order mark", (clean) => `\uFEFF${clean}`],
  ["CRLF", (clean) => clean.replaceAll("\n", "\r\n")],
  ["comments", (clean) => `// mine\n${clean.replace('"walls"', '/* "x": [ */ "walls"')} // end`],
  ["trailing commas", (clean) => clean.replaceAll(" }", ", }")],
  ["no-break spaces", (clean) => clean.replaceAll('": ', '":\u00a0').replaceAll("\n  ", "\n\u202f\u200b")],
  ["a very long run of spaces", (clean) => clean.replace("{", `{${" ".repeat(2 ** 24)}`)],
  ["a $schema field", (clean) => clean.replace("{", '{"$schema": "./table.schema.json",')],
])("a file with %s is the same table", (_, change) => {
  expect(parse(change(text("assets/tables/lab3.json")))).toEqual(builtIn("lab3"));
});

test.each([
  [
    { walls: [wall(0, 0, 1, 1), wall(0, 0, 1, 1), wall(50, 0, 40, 1)] },
    "walls[2].right (40) must be greater than left (50)",
  ],
  [{ balls: [ball(0, 0, 0, 0, 0)] }, "balls[0].r (0) must be from"],
  [{ balls: [ball("1", 0)] }, 'balls[0].x ("1") must be a number'],
  [{ balls: [{ x: 0, y: 0, radius: 1 }] }, "balls[0].r is missing (found: x, y, radius)"],
  [{ balls: [ball(0, 0, 0, 0, 1, { color: "url(x)" })] }, "balls[0].color"],
  [{ walls: [[1, 2, 3, 4]] }, "walls[0] must be an object"],
  [{ scatter: { count: 1, radius: [5] } }, "scatter.radius must be a pair"],
  [{ scatter: { count: 1, radius: [5, 6, 7] } }, "scatter.radius must be a pair"],
  [{ wals: [] }, "wals is not a known field"],
  [{ rules: "labs" }, 'rules ("labs") must be "lab" or "exact"'],
  [{ scatter: { count: 1, radius: [3, 2] } }, "scatter.radius must have the smaller number first"],
  [{ version: 3, future: true }, "version 3 is from a newer Carom"],
  ['{"drag": 1e999}', "drag (Infinity)"],
  ['{"name": "a", "name": "b"}', "name is given twice"],
  ['{"__proto__": {}}', "__proto__ is not a known field"],
  ["{\n “name”: 1}", /line 2, column 2.*double quotes/],
  ['{"drag": NaN}', /invalid symbol at NaN$/],
  ['{"walls": [', "where the file ends"],
  ["[]", "must be an object"],
  [{ stats: [] }, "stats must be an object"],
  [{ components: [] }, "components must be an object"],
  [{ components: { Score: [] } }, "components.Score must be an object"],
  [{ components: { Score: { points: "1" } } }, 'components.Score.points ("1") must be a number'],
  [{ components: { "a b": {} } }, "components.a b must be a word"],
  ['{"components": {"Score": {"points": 1e999}}}', "components.Score.points (Infinity) must be a finite number"],
  ['{"pauseOnTunnel": True}', "write true, in lower case"],
  ['{"name": None}', "leave the field out"],
  ["My particles\n1\n.5 .5 0 0 .1 1 0 0 0", /line 1.*a particle file with its count/],
  ['{"drag": \u00ad0}', "<U+00AD>"],
  [`{"name": "${"\\n".repeat(2e6)}"}`, "far too long"],
  [" \n", "the file is empty"],
  ["[".repeat(1e5), "nested more than 16 levels"],
])("refusal %#: names the place and the cause", expectRefusal);

test("a no-break space within a name stays one", () => {
  expect(parse('/* " */ {"name":\u00a0"a\u00a0b"}').name).toBe("a\u00a0b");
});

test.each(["utf16le", "latin1"])("a file saved as %s is told to be UTF-8", async (encoding) => {
  const read = readText(new Blob([Buffer.from('{"name": "Café"}', encoding)]).stream()).then(parseTable);
  await expect(read).rejects.toThrow("save it as UTF-8");
});

describe("each limit holds at its value, and refuses one more", () => {
  const list = (field, item) => (count) => `{"${field}":[${Array(count).fill(JSON.stringify(item))}]}`;
  test.each([
    ["balls", 250_000, list("balls", { x: 0, y: 0, r: 1 }), "at most 250,000"],
    ["walls", 10_000, list("walls", wall(0, 0, 1, 1)), "at most 10,000"],
    ["pockets", 100, list("pockets", { x: 0, y: 0, r: 1 }), "at most 100"],
    ["balls with scatter", 249_999, (count) => ({ balls: [ball(0, 0)], scatter: { count } }), "limit is 250,000"],
    ["bytes", 64 * 2 ** 20, (size) => "{} //".padEnd(size, "x"), "64 MB"],
    ["name", 200, (size) => ({ name: "n".repeat(size) }), "at most 200"],
    ["hint", 500, (size) => ({ hint: "h".repeat(size) }), "at most 500"],
    ["factor", 1000, (factor) => ({ walls: [wall(0, 0, 1, 1, factor)] }), "factor"],
    ["tickMs", 60_000, (tickMs) => ({ tickMs }), "tickMs"],
    ["drag", 1, (drag) => ({ drag }), "drag"],
    ["seed", 2 ** 32 - 1, (seed) => ({ scatter: { count: 0, seed } }), "seed"],
  ])("%s", (_, limit, make, message) => {
    expect(parse(make(limit)).version).toBe(2);
    expectRefusal(make(limit + 1), message);
  });
});

test.each([
  ["balls[0].x", -1e36, 1e36, (x) => ({ balls: [ball(x, 0)] })],
  ["balls[0].vx", -1e18, 1e18, (vx) => ({ balls: [ball(0, 0, vx)] })],
  ["balls[0].r", 1e-15, 1e15, (r) => ({ balls: [ball(0, 0, 0, 0, r)] })],
  ["balls[0].mass", 1e-30, 1e31, (mass) => ({ balls: [ball(0, 0, 0, 0, 1, { mass })] })],
  ["pockets[0].x", -1e18, 1e18, (x) => ({ pockets: [{ x, y: 0, r: 1 }] })],
  ["walls[0].factor", 0.001, 1000, (factor) => ({ walls: [wall(0, 0, 1, 1, factor)] })],
  ["maxSpeed", 1e-15, 1e18, (maxSpeed) => ({ maxSpeed })],
  ["tickMs", 0.1, 60_000, (tickMs) => ({ tickMs })],
])("%s runs and saves at both ends of its range, and is refused just past them", (place, min, max, make) => {
  for (const end of [min, max]) expect(parse(formatTable(run(parse(make(end)), 3))).stats.ticks).toBe(3);
  for (const past of [min - Math.abs(min) / 1e9, max + max / 1e9]) expectRefusal(make(past), place);
});

test("a start with overlaps is accepted, with a warning; touching needs none", () => {
  expect(overlapWarning(parse({ balls: [ball(0, 0), ball(9, 0)] }))).toBe("balls[1] starts overlapping balls[0]");
  expect(overlapWarning(parse({ walls: [wall(4, 0, 9, 9)], balls: [ball(0, 0)] }))).toContain("walls[0]");
  expect(overlapWarning(parse({ walls: [wall(15, 0, 19, 9)], balls: [ball(0, 0), ball(10, 0)] }))).toBeUndefined();
});

test.each(namesIn("assets/tables"))("the built-in table %s starts clear", (name) => {
  expect(overlapWarning(run(builtIn(name), 0))).toBeUndefined();
});

describe("particle files", () => {
  const clean = "2\n0.25 0.75 0.01 0.02 0.05 2 255 0 16\n.5 .5 -1e-3 0 0.002 0.5 0 0 0\n";

  test("open in a unit box with y turned over", () => {
    const table = parse(clean);
    expect(table.balls[0]).toEqual(ball(0.25, 0.25, 0.01, -0.02, 0.05, { mass: 2, color: "#ff0010" }));
    expectBalls(run(table, 15), [{ x: 0.4, y: 0.15, vy: 0.02 }, { x: 0.485 }]);
  });

  test("are split on any white space", () => {
    for (const gap of ["\t", " \r\n ", "\u00a0"])
      expect(parse(`\uFEFF ${clean.replace(/\s/g, gap)}`)).toEqual(parse(clean));
  });

  test.each([
    [clean.replace("2", "3"), "ends before rx of particle 3 of 3"],
    [clean.replace("2", "1"), "the count says 1 particles, but more follows"],
    [clean.replace("0.25", "0,25"), 'rx of particle 1 of 2 ("0,25") must be a number'],
    [clean.replace("255", "256"), "R of particle 1"],
    [clean.replace("0.05", "0"), "radius of particle 1"],
    ["250001", "from 0 to 250,000"],
  ])("refusal %#", expectRefusal);
});

describe("a mutated file is a sound table or a TableError", () => {
  const paths = ["tables/lab3", "tables/billiards", "puzzles/gears-2", "puzzles/loophole-1"].map(
    (n) => `assets/${n}.json`,
  );
  function expectSoundOrRefused(file) {
    let world;
    try {
      world = createSimulation(parseTable(file));
    } catch (error) {
      return expect(error).toBeInstanceOf(TableError);
    }
    const saved = formatTable(snapshot(advance(world, 3)));
    expect(formatTable(run(parseTable(saved), 0))).toBe(saved);
  }

  test("with its text changed", () => {
    const insert = fc.oneof(fc.string({ maxLength: 3 }), fc.constantFrom("-", "e9", "e-9", "0", "null", "[", "//"));
    const property = fc.property(
      fc.constantFrom(...paths.map(text)),
      fc.nat(),
      fc.nat(4),
      insert,
      (file, n, cut, added) => {
        const at = n % file.length;
        expectSoundOrRefused(file.slice(0, at) + added + file.slice(at + cut));
      },
    );
    fc.assert(property, { seed: 4, numRuns: runsOf(400, 4000) });
  });

  test("with its values changed", () => {
    const slots = (data) =>
      Object.entries(data).flatMap(([key, v]) => [[data, key], ...(v && typeof v === "object" ? slots(v) : [])]);
    const extremes = fc.constantFrom(0, -1, 1e-15, 1e15, 1e18, -1e18, 1e30, 1000);
    const change = fc.tuple(fc.nat(), fc.oneof({ arbitrary: extremes, weight: 4 }, fc.jsonValue({ maxDepth: 1 })));
    const property = fc.property(fc.constantFrom(...paths), fc.array(change, { maxLength: 3 }), (path, changes) => {
      const data = json(path);
      const all = slots(data);
      for (const [n, value] of changes) all[n % all.length][0][all[n % all.length][1]] = value;
      expectSoundOrRefused(JSON.stringify(data));
    });
    fc.assert(property, { seed: 4, numRuns: runsOf(200, 2000) });
  });
});

test.each(["EXACT", " exact ", "Exact"])("rules may be written %j", (rules) => {
  expect(parseTable(JSON.stringify({ rules })).rules).toBe("exact");
});

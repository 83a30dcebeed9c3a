import { expect, test } from "vitest";
import { parseTable } from "../../src/index.ts";
import { seededRandom } from "../../src/math/random.ts";
import { IS_SOAK, run, someOf } from "../helpers.ts";
import { useBrowser } from "./page.ts";

const open = useBrowser();
const ACTIONS = Number(process.env.STRESS_ACTIONS ?? (IS_SOAK ? 200 : 60));
const ARROWS = ["Left", "Right", "Up", "Down"].flatMap((way) => [`Arrow${way}`, `Shift+Arrow${way}`]);
const KEYS = [
  ..."123abcdefgijkmnoprstlvx.,[]+-?",
  ...ARROWS,
  "Enter",
  "Space",
  "Delete",
  "Escape",
  "Control+z",
  "Control+Shift+z",
];

/** Frames and chance are the same in every run, so a failure can be repeated. Each frame is one sixtieth of a second. */
function withFixedClock() {
  let [seed, now, waiting] = [1, 0, []];
  Math.random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  performance.now = () => now;
  window.Date = class extends Date {
    constructor(time = "2027-01-15T12:00:00Z") {
      super(time);
    }
  };
  const requestFrame = requestAnimationFrame.bind(window);
  window.nextFrame = () => {
    now += 1000 / 60;
    for (const callback of waiting.splice(0)) callback(now);
  };
  // The page needs real frames to open. From then on they come only when the test asks.
  window.requestAnimationFrame = (callback) =>
    window.carom ? waiting.push(callback) : requestFrame(() => callback(now));
}

test.each(someOf(["lab3", "tunnelling", "bounce", "eight-ball", "pinball", "fence", "traffic-4"], 7))(
  "random keys and pointer actions from %s raise no error, and the table always saves and loads",
  { timeout: 1000 * ACTIONS },
  async (name) => {
    const player = await open(`?table=${name}`, { viewport: { width: 800, height: 600 } }, withFixedClock);
    const { page } = player;
    const random = seededRandom(name.length + ACTIONS);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const spot = () => [20 + 440 * random(), 110 + 360 * random()];
    const pressKey = () => page.keyboard.press(pick(KEYS));
    const actions = [
      ...Array(8).fill(pressKey),
      () => page.mouse.click(...spot()),
      () => page.mouse.wheel(0, 400 * random() - 200),
      () => player.step(Math.floor(60 * random())),
      async () => {
        const button = pick(["left", "left", "right"]);
        await page.mouse.move(...spot());
        await page.mouse.down({ button });
        await page.mouse.move(...spot(), { steps: 2 });
        if (random() < 0.3) await pressKey();
        await page.mouse.up({ button });
      },
      () =>
        page.evaluate((share) => {
          const buttons = document.querySelectorAll("main button:not([data-command=open]), footer button");
          buttons[Math.floor(share * buttons.length)].click();
        }, random()),
    ];
    for (let i = 1; i <= ACTIONS; i++) {
      await pick(actions)();
      // A dialog would swallow the rest.
      await page.evaluate(() => {
        document.querySelector("dialog[open]")?.close();
        for (let frame = 0; frame < 3; frame++) nextFrame();
      });
      if (i % 10 > 0) continue;
      const table = await player.snapshot();
      expect(run(parseTable(JSON.stringify(table)), 0)).toEqual(table);
    }
    await player.go("");
    expect(await player.message()).not.toMatch(/Cannot open|damaged/);
  },
);

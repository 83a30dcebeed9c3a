import { test } from "vitest";
import { PHONE } from "./launch.mjs";
import { poll, useBrowser } from "./page.ts";

const open = useBrowser();

test("merge is one press from the first page, shows its art, and keeps its best score", async () => {
  const { page, keys, reload, pixelsOf } = await open("?paused");
  await page.getByRole("link", { name: "Play Merge" }).click();
  await page.getByText("Two of a kind").waitFor();
  await poll(() => pixelsOf(0x8fcfe0)).toBeGreaterThan(2000);
  await poll(() => keys("Enter").then(() => page.textContent(".carom-score"))).toMatch(/best \d/);
  await reload();
  await poll(() => page.textContent(".carom-screen")).toMatch(/best \d.*Paused/);
});

test("golf is played by a drag on a phone", async () => {
  const { page, touch } = await open("docs/examples/golf/", PHONE);
  await page.getByText("Hole 1 of 6").waitFor();
  await touch([{ x: 200, y: 400 }], [{ x: 200, y: 430 }], [{ x: 200, y: 450 }]);
  await poll(() => page.textContent(".carom-score")).toBe("1stroke");
});

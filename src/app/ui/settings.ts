import { ballCount } from "../../game/game.ts";
import { changeSettings, redeal } from "../../game/setup.ts";
import { RULES, type Rules } from "../../sim/settings.ts";
import { dragOf } from "../../sim/world.ts";
import type { App } from "../app.ts";
import { numberField, showFields } from "./fields.ts";

export function showSettings(app: App): void {
  const { game } = app;
  const { name = "", hint = "", rules, maxSpeed, tickMs, pauseOnTunnel = false } = game.world.settings;
  const { seed } = game.deal.scatter;
  const set = (changes: Parameters<typeof changeSettings>[1]): string => changeSettings(game, changes);
  showFields(app, "settings", "settings", [
    { label: "Name", value: name, isWide: true, commit: (text) => set({ name: text || undefined }) },
    { label: "Hint", value: hint, isWide: true, commit: (text) => set({ hint: text || undefined }) },
    { label: "Rules", value: rules, choices: RULES, commit: (text) => set({ rules: text as Rules }) },
    numberField("Max speed", maxSpeed, (value) => set({ maxSpeed: value })),
    numberField("Ball count", ballCount(game), (count) => redeal(game, count, seed)),
    numberField("Seed", seed, (value) => redeal(game, ballCount(game), value)),
    numberField("Tick (ms)", Number(tickMs.toPrecision(6)), (value) => set({ tickMs: value })),
    numberField("Drag", dragOf(game.world), (drag) => set({ drag })),
    {
      label: "Pause when a ball tunnels (lab rules)",
      value: pauseOnTunnel,
      isWide: true,
      commit: (text) => set({ pauseOnTunnel: text === "true" || undefined }),
    },
  ]);
}

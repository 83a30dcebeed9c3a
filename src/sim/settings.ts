import { MAX_VELOCITY } from "./components.ts";

export const RULES = ["lab", "exact"] as const;
export type Rules = (typeof RULES)[number];

export const limited = (v: number): number => (Math.abs(v) > MAX_VELOCITY ? Math.sign(v) * MAX_VELOCITY : v);

/** The default cap on the speed that a wall's factor can give a ball. It is so high that it rarely applies. */
export const DEFAULT_MAX_SPEED = 1000;

export const MAX_BALLS = 250_000;
export const MAX_WALLS = 10_000;
export const MAX_RAILS = 10_000;
export const MAX_POCKETS = 100;
export const MAX_ZONES = 1000;

/** A table's settings that are not stored in components. docs/tables.md describes each field. */
export interface Settings {
  name?: string;
  hint?: string;
  rules: Rules;
  tickMs: number;
  maxSpeed: number;
  pauseOnTunnel?: boolean;
}

export interface Stats {
  ticks: number;
  ballBounces: number;
  wallBounces: number;
  sunk: number;
  /** A game sets `outcome`, and gives a `reason` for a loss. */
  outcome?: "playing" | "won" | "lost";
  reason?: string;
}

import type { Body } from "../math/impact.ts";
import { MAX_VELOCITY } from "./components.ts";

export const RULES = ["lab", "exact"] as const;
export type Rules = (typeof RULES)[number];

export const limited = (v: number): number => (Math.abs(v) > MAX_VELOCITY ? Math.sign(v) * MAX_VELOCITY : v);

export const MAX_BALLS = 250_000;
export const MAX_WALLS = 10_000;
export const MAX_RAILS = 10_000;
export const MAX_POCKETS = 100;

/** What a table sets that is not a number on an entity. docs/tables.md describes each field. */
export interface Settings {
  name?: string;
  hint?: string;
  rules: Rules;
  tickMs: number;
  maxSpeed: number;
  pauseOnTunnel?: boolean;
  cue?: Cue;
  puzzle?: Puzzle;
}

/** The spot that a sunk cue ball returns to, and the shots played. */
export interface Cue extends Pick<Body, "x" | "y" | "r"> {
  shots: number;
  par?: number;
}

export interface Puzzle {
  stock: StockItem[];
  bounces: number;
  ticks: number;
  grid: number;
  preview: "whole" | "short";
  /** The fewest walls that are known to win it. */
  par?: number;
  /** This many walls belong to the puzzle. Any after them are the player's. */
  fixedWalls?: number;
}

export interface StockItem {
  width: number;
  height: number;
  factor: number;
  count: number;
}

export const LOSS_REASONS = [
  "out of bounces",
  "out of time",
  "off the table",
  "too fast for this pocket",
  "too slow for this pocket",
  "wrong pocket",
] as const;
export type LossReason = (typeof LOSS_REASONS)[number];

export interface Stats {
  ticks: number;
  ballBounces: number;
  wallBounces: number;
  sunk: number;
  outcome?: "playing" | "won" | "lost";
  reason?: LossReason;
}

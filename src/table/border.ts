import type { Wall } from "../sim/entities.ts";

/** Four plain walls around the space from (0, 0) to (width, height). */
export const borderAround = (width: number, height: number, thickness: number): Wall[] => [
  { left: -thickness, top: -thickness, right: width + thickness, bottom: 0, factor: 1 },
  { left: -thickness, top: height, right: width + thickness, bottom: height + thickness, factor: 1 },
  { left: -thickness, top: 0, right: 0, bottom: height, factor: 1 },
  { left: width, top: 0, right: width + thickness, bottom: height, factor: 1 },
];

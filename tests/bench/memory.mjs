// Run in a process of its own, so that the peers' memory is not counted.
import { createSimulation, step } from "../../dist/lib/index.js";
import { printTable } from "./race.mjs";
import { gas } from "./scenes.mjs";

const rules = process.argv[2];
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
const world = createSimulation({ ...gas(100_000), rules });
const rows = [100, 1000, 2000].map((tick) => {
  while (world.stats.ticks < tick) step(world);
  globalThis.gc();
  const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
  return [tick, megabytes(heapUsed + arrayBuffers), megabytes(rss)];
});
printTable(`Memory of gas(100000), ${rules} rules`, ["Tick", "Heap and buffers, MB", "Whole process, MB"], rows);

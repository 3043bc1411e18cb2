// march.c, from JavaScript.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { World } from "throng";

const world = await World.fromSnapshot(readFileSync(process.argv[2]));
for await (const line of createInterface({ input: process.stdin })) {
  for (let left = Number(line); left > 0; left--) {
    world.step();
    world.viewUnits("ids", "positions", "previous");
  }
  const { user, system } = process.cpuUsage();
  console.log((user + system) / 1e6);
}
console.log(String(world.hash()));

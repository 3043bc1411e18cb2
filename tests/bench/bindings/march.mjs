// march.c, from JavaScript.
import { readFileSync } from "node:fs";
import { World } from "throng";

const [snapshot, warmTicks, ticks] = process.argv.slice(2);
const world = await World.fromSnapshot(readFileSync(snapshot));

function play(count) {
  for (let i = 0; i < count; i++) {
    world.step();
    world.viewUnits("ids", "positions", "previous");
  }
}

play(Number(warmTicks));
const began = process.cpuUsage();
play(Number(ticks));
const { user, system } = process.cpuUsage(began);
console.log(`${(user + system) / 1e6} ${world.hash()}`);

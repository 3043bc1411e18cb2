// Archers hold a gap in a wall against twice as many swordsmen. Throng moves everyone and picks the targets;
// health is the game's own, in an array that it indexes by unit id.
import { Activity, OrderKind, World } from "throng";

const [ARCHERS, SWORDSMEN] = [0, 1];
const FULL_HEALTH = 60; // a fighter in range takes 1 off on each tick
const LAST_TICK = 4000;

const world = await World.create({ width: 96, height: 48 });
world.build({ rect: { x: 46, y: 0, width: 2, height: 22 } });
world.build({ rect: { x: 46, y: 26, width: 2, height: 22 } });
const archers = world.spawn({
  unit: { team: ARCHERS, range: 9 },
  count: 60,
  area: { x: 35, y: 18, width: 8, height: 12 },
});
const swordsmen = world.spawn({
  unit: { team: SWORDSMEN, range: 0.3 },
  count: 120,
  area: { x: 70, y: 14, width: 16, height: 20 },
});
world.order(archers.units, { kind: OrderKind.Hold });
world.attackMove(swordsmen.units, { x: 30, y: 24 });

const health = new Int32Array(archers.unitCount + swordsmen.unitCount).fill(FULL_HEALTH);
const left = [archers.unitCount, swordsmen.unitCount];

while (!left.includes(0) && world.tick < LAST_TICK) {
  world.step();
  // An id is two numbers in a row: its index, and its generation.
  const { count, ids, teams, activities, targetUnits } = world.readUnits("ids", "teams", "activities", "targetUnits");
  for (let i = 0; i < count; i++) if (activities[i] === Activity.InRange) health[targetUnits[2 * i]]--;
  for (let i = 0; i < count; i++)
    if (health[ids[2 * i]] <= 0) {
      world.remove(ids.subarray(2 * i, 2 * i + 2));
      left[teams[i]]--;
    }
}

console.log(`after ${world.tick} ticks, ${left[ARCHERS]} archers and ${left[SWORDSMEN]} swordsmen are left`);
world.close();
if (left[SWORDSMEN] > 0) throw new Error("the gap was not held");

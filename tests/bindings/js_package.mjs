// Tests the installed npm package. `tests/run bindings` sets THRONG_TAPE and THRONG_TAPE_HASH.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { BLOCKED, CommandKind, EndReason, OrderKind, Overlay, PathStatus, Result, Side, Simd, World } from "throng";

function* records() {
  const tape = readFileSync(process.env.THRONG_TAPE);
  for (let at = 0; at < tape.length; at += 4 + tape.readUInt32LE(at))
    yield tape.subarray(at + 4, at + 4 + tape.readUInt32LE(at));
}

/** Calls the method of a decoded command, as a user would. */
function giveAgain(commander, { kind, units, value }) {
  const name = CommandKind[kind].replace(/^./, (letter) => letter.toLowerCase());
  return units.length > 0 ? commander[name](units, value) : commander[name](value);
}

async function marching(count = 50, side = 64) {
  const world = await World.create({ width: side, height: side });
  const { units } = world.spawn({
    count,
    area: { x: 1, y: 1, width: side / 2, height: side / 2 },
    userData: 2n ** 63n,
  });
  world.move(units, { x: side - 8, y: side - 8 });
  return [world, units];
}

test("the tape reaches the hash of C, both as bytes and through the methods", async () => {
  const [snapshot, ...rest] = records();
  const worlds = [await World.fromSnapshot(snapshot), await World.fromSnapshot(snapshot)];
  const kinds = new Set();
  for (const record of rest) {
    if (record.length === 0) {
      for (const world of worlds) world.step();
      continue;
    }
    const command = worlds[0].decode(record);
    kinds.add(command.kind);
    worlds[0].apply(record);
    giveAgain(worlds[1], command);
    assert.deepEqual(Buffer.from(giveAgain(worlds[1].encode, command)), record);
  }
  for (const world of worlds) assert.equal(world.hash(), BigInt(process.env.THRONG_TAPE_HASH));
  assert.deepEqual(kinds, new Set(Object.values(CommandKind).filter(Number.isInteger)));
});

test("it runs the vector kernels, and definitions start from the library's defaults", async () => {
  const world = await World.create();
  const [unit] = world.spawn({ unit: { team: 3 }, points: [{ x: 5, y: 6 }] }).units;
  world.setAlliance({ team: 3, otherTeam: 1 });
  const { radius, speed, team } = world.getUnit(unit).def;
  assert.deepEqual([radius, speed, team, world.areAllied(1, 3)], [0.5, 4, 3, true]);
  assert.equal(world.getWorldInfo().simd, Simd.Wasm);
});

test("orders take typed arrays, and end in events", async () => {
  const [world] = await marching(2);
  const { ids } = world.readUnits("ids");
  const { order } = world.order(ids, { kind: OrderKind.MoveEach, points: Float32Array.of(10, 40, 30, 40) });
  const events = [];
  while (world.tick < 400) {
    world.step();
    events.push(...world.getEvents().filter((event) => event.order.number === order.number));
  }
  assert.deepEqual(
    events.map((event) => [event.reason, event.userData]),
    Array(2).fill([EndReason.Arrived, 2n ** 63n]),
  );
  assert.equal(Math.round(world.getUnit({ index: ids[2], generation: ids[3] }).position.x), 30);
});

test("a bulk read agrees with each unit, and outlasts the growth of memory", async () => {
  const [world, army] = await marching(50, 1024);
  world.hide(army.slice(0, 1));
  const { count, ids, positions, userData } = world.readUnits("ids", "positions", "userData");
  assert.deepEqual(world.viewUnits("teams", "userData", "positions").positions, positions);
  assert.deepEqual((await World.create()).readUnits("ids"), { ids: new Uint32Array(), count: 0 });
  const sizeBefore = world.raw((heap) => heap.bytes.length);
  world.spawn({ count: 100_000, area: { x: 520, y: 0, width: 500, height: 500 } });
  assert.ok(world.raw((heap) => heap.bytes.length) > sizeBefore);
  assert.deepEqual([count, positions.length, userData[48]], [49, 98, 2n ** 63n]);
  for (let i = 0; i < count; i++) {
    const { position } = world.getUnit({ index: ids[2 * i], generation: ids[2 * i + 1] });
    assert.deepEqual(position, { x: positions[2 * i], y: positions[2 * i + 1] });
  }
});

test("questions about the ground", async () => {
  const costs = Uint8Array.from({ length: 32 * 16 }, (_, i) => (i % 32 === 16 && i < 32 * 12 ? BLOCKED : 0));
  const world = await World.create({ width: 32, height: 16, costs });
  const [from, to, rect] = [
    { x: 4, y: 4 },
    { x: 28, y: 4 },
    { x: 16, y: 12, width: 1, height: 4 },
  ];
  assert.deepEqual(
    world.findPath({ from, to }).points.map(({ x }) => Math.round(x)),
    [4, 16, 17, 28],
  );
  assert.deepEqual([world.getCell(16, 3).cost, world.lineOfSight(from, to, 0)], [BLOCKED, false]);
  assert.deepEqual(world.raycast(from, to).point, { x: 16, y: 4 });
  assert.equal(world.checkBuild({ rect, keepOpen: [{ from, to }] }), Result.WouldCutOff);
  world.build({ rect });
  assert.deepEqual(
    world.listBuildings().map((id) => world.getBuilding(id)),
    [rect],
  );
  assert.equal(world.checkReachable(from, to, 0.5), PathStatus.CutOff);
});

test("surfaces, classes, links and decks", async () => {
  const surfaces = Uint8Array.from({ length: 32 * 16 }, (_, i) => (i % 32 >= 14 && i % 32 < 18 ? 1 : 0));
  const world = await World.create({ width: 32, height: 16, surfaces });
  const across = { from: { x: 4, y: 4 }, to: { x: 28, y: 4 } };
  world.setClass({ movementClass: 1, costs: [0, 8] });
  assert.deepEqual(world.getClass(1).costs.slice(0, 3), [0, 8, BLOCKED]);
  assert.equal(world.queryStraight(across), false);
  assert.equal(world.queryStraight({ ...across, walker: { movementClass: 1 } }), true);
  const { link } = world.addLink({ from: { x: 12, y: 4 }, to: { x: 20, y: 4 } });
  assert.deepEqual(world.findPath(across).steps.find((step) => step.link.generation).link, link);
  world.addDeck({ rect: { x: 12, y: 8, width: 8, height: 4 }, ends: Side.Left | Side.Right });
  const to = { x: 16, y: 10 };
  assert.deepEqual(world.queryNearest({ ...across, to, walker: { toLevel: 1 } }), { nearest: to, level: 1 });
});

test("a polygon is read back, and cannot overflow its count", async () => {
  const world = await World.create();
  const { polygon, openTo } = world.getBuildingState(
    world.build({ polygon: Float32Array.of(10, 10, 20, 12, 14, 19), openTo: 2 }).building,
  );
  assert.deepEqual([polygon.map(({ x }) => x).sort(), openTo], [[10, 14, 20], 2n]);
  assert.throws(() => world.build({ polygon: new Float32Array(2 * 259) }), RangeError);
});

test("searches for units", async () => {
  const world = await World.create();
  const ours = world.spawn({ points: Float32Array.of(5, 5, 20, 5) }).units;
  const theirs = world.spawn({ unit: { team: 1 }, points: [{ x: 7, y: 5 }] }).units;
  assert.deepEqual(world.unitsInCircle({ x: 6, y: 5 }, 2), [ours[0], theirs[0]]);
  assert.deepEqual(world.unitsInArea({ x: 0, y: 0, width: 9, height: 9 }, { teams: 2 }), theirs);
  assert.deepEqual(world.nearestUnits(Float32Array.of(19, 5, 50, 50), 5), [ours[1], { index: 0, generation: 0 }]);
});

test("rolling back returns to a point, and drops the later ones", async () => {
  const [world] = await marching();
  const [point, before] = [world.keepRestorePoint(), world.hash()];
  world.step();
  const later = world.keepRestorePoint();
  world.rollBack(point);
  assert.equal(world.hash(), before);
  assert.throws(() => world.rollBack(later), { result: Result.StaleId });
  assert.deepEqual([world.dropRestorePoint(later), world.dropRestorePoint(point)], [false, true]);
});

test("a refusal has the library's message", async () => {
  const [world, army] = await marching();
  const refusal = { name: "ThrongError", result: Result.InvalidArgument, message: /team must be from 0 to 63/ };
  assert.throws(() => world.setTeam(army, 64), refusal);
  assert.throws(() => world.restore(world.snapshot().subarray(0, 99)), /damaged/);
  world.remove(army);
  assert.throws(() => world.getUnit(army[0]), /no longer exists/);
  await assert.rejects(World.create({ width: 5000 }), /limit/);
});

test("values that do not fit change nothing", async () => {
  const [world, army] = await marching();
  const before = world.hash();
  assert.throws(() => world.setTeam(army, 2 ** 32 + 1), RangeError);
  assert.throws(() => world.remove(Uint32Array.of(0, 1, 1)), RangeError);
  assert.throws(() => world.remove(Float32Array.of(0, 1)), TypeError);
  assert.throws(() => world.move(army, [1, 2]), /there is no x/);
  assert.throws(() => world.spawn({ unit: { radious: 1 } }), /UnitDef has no radious/);
  assert.throws(() => world.readUnits("position"), /there is no array position/);
  await assert.rejects(World.create({ costs: new Uint8Array(63) }), /4096 cells/);
  assert.equal(world.hash(), before);
});

test("calls leave nothing behind in the module's memory", async () => {
  const [world, army] = await marching(500);
  const sizeAfter = (calls) => {
    for (let i = 0; i < calls; i++) {
      world.readUnits("positions");
      assert.throws(() => world.setTeam(army, 64));
    }
    return world.raw((heap) => heap.bytes.length);
  };
  assert.equal(sizeAfter(1), sizeAfter(500));
});

test("a canvas may query the world, but not change it", async () => {
  const [world] = await marching();
  world.build({ rect: { x: 40, y: 10, width: 5, height: 5 } });
  world.setCost({ rect: { x: 2, y: 2, width: 4, height: 4 }, value: 100 });
  const [ends, painted] = [[], []];
  world.drawDebug(
    { overlays: Overlay.Mesh | Overlay.Costs },
    {
      segment: (from, to) => ends.push(...[from, to].map(({ x, y }) => `${x}, ${y} at ${world.tick}`)),
      image: (_area, colours) => painted.push(...colours.filter((colour) => colour >>> 24)),
    },
  );
  assert.deepEqual([ends.includes("45, 15 at 0"), painted.length], [true, 16]);
  for (const segment of [() => world.step(), () => world.close()])
    assert.throws(() => world.drawDebug({ overlays: Overlay.Mesh }, { segment }), /being drawn/);
  world.step();
  assert.equal(world.tick, 1);
});

test("a closed world throws", async () => {
  const [world, army] = await marching();
  world.close();
  world.close();
  for (const use of [() => world.step(), () => world.hash(), () => world.remove(army), () => world.encode.remove(army)])
    assert.throws(use, /closed/);
});

// The game. Throng moves everyone and picks the targets; health and reinforcements are kept here.
import { Activity, BLOCKED, Result, ThrongError, type Units, World } from "../dist/index.js";
import { HEIGHT, Land, landAt, WIDTH } from "./map.js";
import { TICK_RATE } from "./messages.js";

export const [YOURS, THEIRS] = [0, 1];
export const MOST_UNITS = 20_000;

export enum Kind {
  Spear,
  Bow,
  Knight,
}

/** `damage` is for each tick. */
const KINDS = [
  { unit: { radius: 0.42, speed: 4.5, range: 0.3 }, health: 80, damage: 1 },
  { unit: { radius: 0.36, speed: 4.5, range: 14 }, health: 50, damage: 0.15 },
  { unit: { radius: 0.55, speed: 6, range: 0.4, mass: 3 }, health: 160, damage: 1.5 },
];
const COSTS = { [Land.Grass]: 0, [Land.Marsh]: 24, [Land.Ford]: 4, [Land.River]: BLOCKED, [Land.Crag]: BLOCKED };
const REGIMENT = { count: 500, width: 25, height: 33 };
/** An army's lines from the rear to the front, each of five regiments. */
const LINES = [Kind.Knight, Kind.Spear, Kind.Bow, Kind.Spear];
const FILES = 5;
const [LINE_SPACING, FILE_SPACING, REAR, FLANK] = [29, 38, 56, 7];
const CAMP = -1; // the line on which reinforcements come
const COLUMNS = ["ids", "teams", "positions", "previous", "facings", "radii", "activities", "targetUnits"] as const;

export class Battle {
  readonly world: World;
  /** These three are indexed by a unit's id. */
  readonly kinds = new Uint8Array(MOST_UNITS);
  readonly selected = new Uint8Array(MOST_UNITS);
  readonly #health = new Float32Array(MOST_UNITS);
  readonly alive = [0, 0];
  fallen = 0;
  units: Units<(typeof COLUMNS)[number]>;
  #reinforcements = 0;

  private constructor(world: World) {
    this.world = world;
    for (const team of [YOURS, THEIRS])
      for (const [line, kind] of LINES.entries())
        for (let file = 0; file < FILES; file++) this.#raise(team, kind, line, file);
    this.units = world.readUnits(...COLUMNS);
  }

  static async create(): Promise<Battle> {
    const costs = Uint8Array.from(
      { length: WIDTH * HEIGHT },
      (_, i) => COSTS[landAt(i % WIDTH, Math.floor(i / WIDTH))],
    );
    return new Battle(await World.create({ width: WIDTH, height: HEIGHT, costs, tickRate: TICK_RATE }));
  }

  tick(): void {
    for (const team of [YOURS, THEIRS]) this.#reinforce(team);
    this.world.step();
    this.units = this.world.readUnits(...COLUMNS);
    this.#fight();
  }

  #raise(team: number, kind: Kind, line: number, file: number): void {
    const { count, width, height } = REGIMENT;
    const [depth, y] = [REAR + line * LINE_SPACING, FLANK + file * FILE_SPACING];
    const forwards = team === YOURS ? 1 : -1;
    const area = { x: team === YOURS ? depth : WIDTH - depth - width, y, width, height };
    const { units } = this.world.spawn({
      unit: { ...KINDS[kind].unit, team },
      count,
      area,
      facing: { x: forwards, y: 0 },
    });
    for (const { index } of units) {
      this.kinds[index] = kind;
      this.#health[index] = KINDS[kind].health;
    }
    this.alive[team] += count;
    this.world.attackMove(units, { x: WIDTH / 2 + forwards * (WIDTH / 2 - depth), y: y + height / 2 });
  }

  #reinforce(team: number): void {
    if (this.alive[team] + REGIMENT.count > MOST_UNITS / 2) return;
    const turn = this.#reinforcements++;
    try {
      this.#raise(team, LINES[turn % 3], CAMP, (2 * turn) % FILES);
    } catch (error) {
      // The player has built on that camp. The next tick tries another.
      if (!(error instanceof ThrongError && error.result === Result.NoRoom)) throw error;
    }
  }

  /** All blows land before anyone falls, so that the order of the arrays favours nobody. */
  #fight(): void {
    const { count, ids, teams, activities, targetUnits } = this.units;
    for (let i = 0; i < count; i++)
      if (activities[i] === Activity.InRange) this.#health[targetUnits[2 * i]] -= KINDS[this.kinds[ids[2 * i]]].damage;
    const dead = [];
    for (let i = 0; i < count; i++)
      if (this.#health[ids[2 * i]] <= 0) {
        dead.push({ index: ids[2 * i], generation: ids[2 * i + 1] });
        this.selected[ids[2 * i]] = 0;
        this.alive[teams[i]]--;
      }
    this.fallen += dead.length;
    if (dead.length > 0) this.world.remove(dead);
  }
}

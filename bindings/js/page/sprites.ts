// Turns the battle into sprites: one for each unit, and one for each arrow in the air.
import { Activity } from "../dist/index.js";
import { type Battle, Kind, MOST_UNITS, YOURS } from "./battle.js";
import { Ink, SPRITE_FLOATS } from "./messages.js";

const ARROW = { radius: 0.13, flightTicks: 8, everyTicks: 24 };

const rowOfIndex = new Int32Array(MOST_UNITS);
const scratch = new Float32Array(2 * MOST_UNITS * SPRITE_FLOATS);

function writeUnit({ units, kinds, selected }: Battle, row: number, at: number): void {
  const index = units.ids[2 * row];
  for (let axis = 0; axis < 2; axis++) {
    scratch[at + axis] = units.previous[2 * row + axis];
    scratch[at + 2 + axis] = units.positions[2 * row + axis];
    scratch[at + 4 + axis] = units.facings[2 * row + axis];
  }
  scratch[at + 6] = units.radii[row];
  scratch[at + 7] = selected[index]
    ? Ink.Selected
    : (units.teams[row] === YOURS ? Ink.YourSpear : Ink.TheirSpear) + kinds[index];
}

function writeArrow({ units: { positions, targetUnits } }: Battle, row: number, age: number, at: number): void {
  const target = rowOfIndex[targetUnits[2 * row]];
  for (let axis = 0; axis < 2; axis++) {
    const from = positions[2 * row + axis];
    const stride = (positions[2 * target + axis] - from) / ARROW.flightTicks;
    scratch[at + axis] = from + stride * age;
    scratch[at + 2 + axis] = from + stride * (age + 1);
    scratch[at + 4 + axis] = 0;
  }
  scratch[at + 6] = ARROW.radius;
  scratch[at + 7] = Ink.Arrow;
}

export function spritesOf(battle: Battle, tick: number): Float32Array<ArrayBuffer> {
  const { count, ids, activities } = battle.units;
  for (let row = 0; row < count; row++) {
    rowOfIndex[ids[2 * row]] = row;
    writeUnit(battle, row, row * SPRITE_FLOATS);
  }
  let sprites = count;
  for (let row = 0; row < count; row++) {
    const age = (tick + ids[2 * row]) % ARROW.everyTicks;
    if (age < ARROW.flightTicks && activities[row] === Activity.InRange && battle.kinds[ids[2 * row]] === Kind.Bow)
      writeArrow(battle, row, age, sprites++ * SPRITE_FLOATS);
  }
  return scratch.slice(0, sprites * SPRITE_FLOATS);
}

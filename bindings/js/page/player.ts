// The player's clicks as commands. Each gives a line that says what came of it.
import { type Area, OrderKind, type Rect, type UnitId, type Vec2 } from "../dist/index.js";
import { type Battle, THEIRS, YOURS } from "./battle.js";
import { HEIGHT, WIDTH } from "./map.js";

const CLICK_REACH = 1.5; // cells from a click to the enemy that it means
const TOWER_SIDE = 6; // cells, for a click with no drag

export function select(battle: Battle, area: Area, add: boolean): void {
  if (!add) battle.selected.fill(0);
  for (const { index } of battle.world.unitsInArea(area, { teams: 1 << YOURS })) battle.selected[index] = 1;
}

export function selection(battle: Battle): UnitId[] {
  const { count, ids } = battle.units;
  const units = [];
  for (let i = 0; i < count; i++)
    if (battle.selected[ids[2 * i]]) units.push({ index: ids[2 * i], generation: ids[2 * i + 1] });
  return units;
}

/** A "command" is an attack where there is an enemy, and elsewhere a move. */
export function order(battle: Battle, kind: "move" | "attack" | "command", at: Vec2, queue: boolean): string {
  const { world } = battle;
  const units = selection(battle);
  if (units.length === 0) return "First drag a box round some blue units";
  const [enemy] = world.nearestUnits([at], CLICK_REACH, { teams: 1 << THEIRS });
  const attacks = kind === "attack" || (kind === "command" && enemy.generation !== 0);
  const { unitCount } = world.order(units, { kind: attacks ? OrderKind.AttackMove : OrderKind.Move, to: at, queue });
  return `${unitCount.toLocaleString("en")} ${attacks ? "attack" : "march"}`;
}

function cellsOf(area: Area): Rect | null {
  const grown = Math.max(area.width, area.height) < 1 ? (TOWER_SIDE - 1) / 2 : 0;
  const [x, y] = [Math.max(Math.floor(area.x - grown), 0), Math.max(Math.floor(area.y - grown), 0)];
  const width = Math.min(Math.floor(area.x + area.width + grown) + 1, WIDTH) - x;
  const height = Math.min(Math.floor(area.y + area.height + grown) + 1, HEIGHT) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}

/** A click on a building pulls it down. */
export function build({ world }: Battle, area: Area): string {
  const isUnder = ({ x, y, width, height }: Rect) =>
    area.x >= x && area.x < x + width && area.y >= y && area.y < y + height;
  const clicked = area.width + area.height === 0 && world.listBuildings().find((id) => isUnder(world.getBuilding(id)));
  if (clicked) {
    world.demolish(clicked);
    return "Pulled down";
  }
  const rect = cellsOf(area);
  if (!rect) return "That is off the map";
  world.build({ rect });
  return `Built ${rect.width} × ${rect.height}`;
}

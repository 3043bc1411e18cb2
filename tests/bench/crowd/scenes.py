"""The benchmark's scenes, as scenarios. Each is a pure function of its arguments."""

import math
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Scenario = dict[str, Any]
Command = dict[str, Any]

SPACING = 1.5  # cells between the units of a fresh army
MAX_MAP_SIDE = 4096
ARMY_SIZE, CAMP_SIDE = 250, 26
BUILDING_SIDE, BUILDING_TICKS = 4, 150
ERRAND_TICK = 20  # when the errands are given


@dataclass
class Ground:
    """A map file, and which of its cells are free."""

    path: Path
    rows: list[str]

    def pick_free_square(self, chance: random.Random, side: int) -> tuple[int, int]:
        """Gives the top left cell of a random free square."""
        for _ in range(100_000):
            x = chance.randint(0, max(len(self.rows[0]) - side, 0))
            y = chance.randint(0, max(len(self.rows) - side, 0))
            if sum(row.count(".", x, x + side) for row in self.rows[y : y + side]) == side * side:
                return x, y
        raise ValueError(f"the map has too few free squares of {side} cells a side")

    def pick_point(self, chance: random.Random, room: int = 1) -> list[float]:
        return [corner + room // 2 + 0.5 for corner in self.pick_free_square(chance, room)]


def scenario(ground: dict[str, Any], ticks: int, commands: list[Command]) -> Scenario:
    types = {"soldier": {"radius": 0.5, "speed": 4}}
    return {"version": 1, "seed": 1, "ticks": ticks, "map": ground, "types": types, "commands": commands}


def spawn(group: str, count: int, x: int, y: int, side: int) -> Command:
    return {
        "tick": 0,
        "do": "spawn",
        "group": group,
        "type": "soldier",
        "count": count,
        "area": [x, y, side, side],
    }


def move(tick: int, group: str, goal: list[float]) -> Command:
    return {"tick": tick, "do": "move", "group": group, "to": goal}


def side_for(units: int) -> int:
    return math.ceil(SPACING * math.sqrt(units))


def rest(units: int, ticks: int) -> Scenario:
    """One square army on open ground, with room for a march."""
    side = side_for(units)
    ground = {"width": min(4 * side + 256, MAX_MAP_SIDE), "height": side + 256}
    return scenario(ground, ticks, [spawn("army", units, 16, 64, side)])


def march(units: int, ticks: int) -> Scenario:
    """The army at rest, sent on a slant to a goal that it does not reach in the time."""
    scene, side = rest(units, ticks), side_for(units)
    goal = [scene["map"]["width"] - side // 2 - 130.5, side // 2 + 160.5]
    scene["commands"].append(move(0, "army", goal))
    return scene


def clash(units: int, ticks: int) -> Scenario:
    """Two armies that meet head-on."""
    side, gap = side_for(units // 2), 20
    width, height = 4 * side + 88, side + 150
    commands = []
    for group, x, goal_x in (
        ("west", (width - gap) // 2 - side, width - 81.5),
        ("east", (width + gap) // 2, 82.5),
    ):
        commands += [spawn(group, units // 2, x, 75, side), move(0, group, [goal_x, height // 2 + 0.5])]
    return scenario({"width": width, "height": height}, ticks, commands)


def battle(fields: int, ticks: int) -> Scenario:
    """On each field two armies of 500 fight, with pikes before bows."""
    width, height, columns = 128, 144, 5
    commands: list[Command] = []
    for field in range(fields):
        x, y = field % columns * width + width // 2, field // columns * height + height // 2
        for team, side in enumerate((-1, 1)):
            army = {"tick": 0, "group": f"g{field}-{team}"}
            for kind, behind in (("pike", 13), ("bow", 24)):
                area = [x + side * behind - 5, y - 25, 10, 50]
                commands.append({**army, "do": "spawn", "type": kind, "count": 250, "area": area, "team": team})
            commands.append({**army, "do": "attack_move", "to": [x - side * 40 + 0.5, y + 0.5]})
    scene = scenario({"width": columns * width, "height": math.ceil(fields / columns) * height}, ticks, commands)
    fighter = {**scene["types"]["soldier"], "sight": 24, "health": 100, "cooldown": 1}
    types = {"pike": {**fighter, "range": 0.3, "damage": 8}, "bow": {**fighter, "range": 6, "damage": 4}}
    return {**scene, "version": 2, "types": types}


def pick_camps(ground: Ground, chance: random.Random, count: int) -> list[tuple[int, int]]:
    camps: list[tuple[int, int]] = []
    for _ in range(100 * count):
        x, y = ground.pick_free_square(chance, CAMP_SIDE)
        if all(max(abs(x - other_x), abs(y - other_y)) >= CAMP_SIDE for other_x, other_y in camps):
            camps.append((x, y))
        if len(camps) == count:
            return camps
    raise ValueError(f"the map has no room for {count} armies")


def building_works(ground: Ground, chance: random.Random, ticks: int) -> list[Command]:
    """A building rises every other tick, and falls again a while later."""
    commands: list[Command] = []
    for tick in range(20, ticks, 2):
        rect = [*ground.pick_free_square(chance, BUILDING_SIDE), BUILDING_SIDE, BUILDING_SIDE]
        commands.append({"tick": tick, "do": "build", "name": f"b{tick}", "rect": rect})
        if tick + BUILDING_TICKS < ticks:
            commands.append({"tick": tick + BUILDING_TICKS, "do": "demolish", "name": f"b{tick}"})
    return commands


def war(ground: Ground, armies: int, ticks: int, ticks_per_order: int = 1) -> Scenario:
    """Armies that all set off at once, then get new orders one by one while buildings rise and fall."""
    chance = random.Random(1)
    commands = []
    for army, (x, y) in enumerate(pick_camps(ground, chance, armies)):
        commands += [
            spawn(f"g{army}", ARMY_SIZE, x, y, CAMP_SIDE),
            move(0, f"g{army}", ground.pick_point(chance, CAMP_SIDE)),
        ]
    for order, tick in enumerate(range(ticks // 3, ticks, ticks_per_order)):
        commands.append(move(tick, f"g{order % armies}", ground.pick_point(chance, CAMP_SIDE)))
    return scenario({"file": str(ground.path)}, ticks, commands + building_works(ground, chance, ticks))


def errands(ground: Ground, units: int, ticks: int) -> Scenario:
    """Units all over the map that each get a goal of their own on one tick."""
    chance = random.Random(1)
    starts, goals = ([ground.pick_point(chance) for _ in range(units)] for _ in range(2))
    commands = [
        {"tick": 0, "do": "spawn", "group": "all", "type": "soldier", "at": starts},
        {"tick": ERRAND_TICK, "do": "move", "group": "all", "each": goals},
    ]
    return scenario({"file": str(ground.path)}, ticks, commands)

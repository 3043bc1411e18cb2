"""Health, damage and cooldown, and how they come through saves, replays, exports and traces."""

import csv
import json
import unittest
from pathlib import Path
from typing import Any

from harness import Json, ProgramTest, scenario

TURRET: Json = {"radius": 0.5, "speed": 0, "range": 5, "damage": 10, "cooldown": 0.5}
DUMMY: Json = {"radius": 0.5, "speed": 0, "health": 100}


def spawn(group: str, kind: Json, team: int, *points: list[float]) -> Json:
    return {"tick": 0, "do": "spawn", "group": group, "type": kind, "team": team, "at": list(points)}


def firing_range(*more: Json, turret: Json = TURRET, dummy: Json = DUMMY, **changes: Any) -> Json:
    """A turret that has a dummy in range from the start."""
    pair = spawn("turret", turret, 0, [4, 4]), spawn("dummy", dummy, 1, [7, 4])
    return scenario(*pair, *more, **{"ticks": 200, **changes})


class FightingTest(ProgramTest):
    def trace(self, content: Json, *words: object) -> list[dict[str, str]]:
        text = self.expect(0, "run", self.write(content), "--trace", "-", *words).stdout
        return list(csv.DictReader(text.splitlines()))

    def last_tick_of(self, group: str, content: Json) -> int:
        return max(int(row["tick"]) for row in self.trace(content) if row["group"] == group)


class Blows(FightingTest):
    def life(self, *more: Json, **changes: Any) -> int:
        """Ticks from the first blow on the dummy to the last."""
        frail = {**DUMMY, "health": 0.001}
        first = self.trace(firing_range(dummy=frail))
        alive = sum(row["group"] == "dummy" for row in first)
        return self.last_tick_of("dummy", firing_range(*more, **changes)) - alive

    def test_a_blow_lands_after_each_cooldown(self) -> None:
        self.assertEqual(self.life(), 9 * 10)
        self.assertEqual(self.life(turret={**TURRET, "cooldown": 0.15}), 9 * 3)
        self.assertEqual(self.life(turret={**TURRET, "cooldown": 0.16}), 9 * 4)
        self.assertEqual(self.life(turret={**TURRET, "cooldown": 0}), 9)

    def test_fractions_add_up_exactly(self) -> None:
        self.assertEqual(self.life(turret={**TURRET, "damage": 0.1}, dummy={**DUMMY, "health": 1}), 9 * 10)

    def test_a_change_keeps_the_share_of_health_and_the_team(self) -> None:
        tougher = {"tick": 48, "do": "change", "group": "dummy", "type": {**DUMMY, "health": 200}}
        self.assertEqual(self.life(tougher), 14 * 10)

    def test_a_change_does_not_reload(self) -> None:
        again = {"tick": 1, "do": "change", "group": "turret", "type": TURRET, "repeat": 50, "every": 3}
        self.assertGreaterEqual(self.life(again), 9 * 10)

    def test_who_is_not_hurt(self) -> None:
        cases = {
            "no health": firing_range(dummy={"radius": 0.5, "speed": 0}),
            "an ally": firing_range({"tick": 0, "do": "set_alliance", "teams": [0, 1]}),
            "a convert": firing_range({"tick": 30, "do": "change", "group": "dummy", "team": 0}),
            "hidden": firing_range({"tick": 30, "do": "hide", "group": "dummy"}),
            "a flyer": firing_range(turret={**TURRET, "hits": "walkers"}, dummy={**DUMMY, "flying": True}),
            "too near": firing_range(turret={**TURRET, "min_range": 3}),
            "too far": firing_range(turret={**TURRET, "range": 0}),
        }
        for name, content in cases.items():
            with self.subTest(name):
                summary = self.summary("run", self.write(content))
                self.assertEqual((summary["units"], summary["quality"]["fallen"]), (2, 0))

    def test_a_range_of_0_is_a_touch(self) -> None:
        content = scenario(spawn("a", {**TURRET, "range": 0}, 0, [4, 4]), spawn("b", DUMMY, 1, [5.01, 4]))
        self.assertEqual(self.summary("run", self.write(content), "--ticks", 200)["quality"]["fallen"], 1)

    def test_equals_fall_together(self) -> None:
        duellist = {**TURRET, "health": 50}
        summary = self.summary("run", self.write(firing_range(turret=duellist, dummy=duellist)))
        self.assertEqual([group["fallen"] for group in summary["groups"]], [1, 1])

    def test_a_newcomer_does_not_inherit_from_the_fallen(self) -> None:
        heir = {**spawn("heir", {"radius": 0.5, "speed": 0}, 1, [7, 4]), "tick": 120}
        summary = self.summary("run", self.write(firing_range(heir, ticks=400)))
        self.assertEqual([group["units"] for group in summary["groups"]], [1, 0, 1])

    def test_a_building_is_demolished_at_0_and_later_commands_pass_it_over(self) -> None:
        attack = {"tick": 0, "do": "attack", "group": "turret", "building": "hut"}
        content = scenario(
            spawn("turret", TURRET, 0, [4, 4]),
            {"tick": 0, "do": "build", "name": "hut", "rect": [7, 3, 2, 2], "team": 1, "health": 40},
            attack,
            {**attack, "tick": 70},
            {"tick": 80, "do": "demolish", "name": "hut"},
            expect=[
                {"tick": 30, "building": "hut", "standing": True},
                {"tick": 45, "building": "hut", "standing": False},
            ],
        )
        self.assertEqual(self.summary("run", self.write(content))["expect"]["met"], 2)

    def test_a_failed_expectation_says_who_fell(self) -> None:
        content = firing_range(expect=[{"group": "dummy"}])
        self.assertIn("unit 1 has fallen", self.expect(1, "run", self.write(content)).stderr)


class Files(FightingTest):
    def save_of(self, content: Json, tick: int, name: str) -> Path:
        self.expect(0, "run", self.write(content), "--ticks", tick, "--save", self.folder / name)
        return self.folder / name

    def test_wounds_and_cooldowns_come_through_saves_and_keyframes(self) -> None:
        rows = self.expect(0, "run", self.write(firing_range()), "--trace", "-").stdout.splitlines()
        later = [row for row in rows[1:] if int(row.split(",")[0]) > 47]
        replay = self.record(firing_range(), "replay", "--keyframe-every", 47)
        for words in (["run", self.save_of(firing_range(), 47, "save")], ["replay", replay, "--from", 47]):
            self.assertEqual(self.expect(0, *words, "--trace", "-").stdout.splitlines()[1:], later)

    def test_an_export_from_half_way_has_the_health_that_is_left(self) -> None:
        allies = {"tick": 0, "do": "set_alliance", "teams": [2, 5], "allied": True}
        save = self.save_of(firing_range(allies, {"tick": 48, "do": "hide", "group": "dummy"}), 60, "save")
        self.expect(0, "run", save, "--record", self.folder / "replay")
        commands = json.loads(self.expect(0, "replay", self.folder / "replay", "--export", "-").stdout)[
            "commands"
        ]
        self.assertEqual(commands[0], allies)
        self.assertEqual(commands[1]["type"], {**TURRET, "team": 0})
        self.assertEqual(commands[2]["type"], {**DUMMY, "team": 1, "health": 50})
        self.assertEqual(commands[3], {"tick": 0, "do": "hide", "units": [1]})

    def test_diff_sees_health_before_anyone_falls(self) -> None:
        tougher = firing_range(dummy={**DUMMY, "health": 101})
        report = self.summary("diff", self.record(firing_range(), "a"), self.record(tougher, "b"), status=1)
        self.assertEqual((report["tick"], report["parts"]), (1, "health"))
        self.assertEqual(
            report["difference"], {"unit": 1, "group": "dummy", "field": "health", "a": 100, "b": 101}
        )

    def test_diff_sees_a_buildings_health(self) -> None:
        hut = {"tick": 0, "do": "build", "name": "hut", "rect": [7, 3, 2, 2]}
        saves = [self.save_of(scenario({**hut, "health": health}), 5, str(health)) for health in (3, 4)]
        self.assertIn('health of building "hut" is 3', self.expect(1, "diff", *saves).stdout)

    def test_a_trace_has_facings_and_leaves_out_the_hidden(self) -> None:
        content = scenario(
            {**spawn("a", DUMMY, 0, [4, 4], [8, 4]), "facing": [0, -1]},
            {"tick": 1, "do": "hide", "units": [0]},
            {"tick": 2, "do": "show", "units": [0], "to": [4, 9]},
            ticks=3,
        )
        rows = self.trace(content, "--trace-with", "facing")
        self.assertEqual([row["tick"] + row["unit"] for row in rows], ["10", "11", "21", "30", "31"])
        self.assertEqual({(row["facing_x"], row["facing_y"]) for row in rows}, {("0", "-1")})
        path = self.write(content)
        self.assert_refused(["run", path, "--trace", "-", "--trace-with", "facng"], 'did you mean "facing"')
        self.assert_refused(["run", path, "--trace-with", "facing"], "without --trace")


class Refusals(FightingTest):
    def test_a_fault_is_named_by_its_place_and_cause(self) -> None:
        def doing(verb: str, **keys: Any) -> Json:
            return firing_range({"tick": 1, "do": verb, "group": "turret", **keys})

        for content, place, cause in [
            (firing_range(turret={**TURRET, "min_range": 5}), "[0].type.min_range", 'less than "range"'),
            (firing_range(dummy={**DUMMY, "min_range": 1}), "[1].type.min_range", 'needs a "range"'),
            (firing_range(dummy={**DUMMY, "health": 0}), "[1].type.health", "0.001"),
            (firing_range(turret={**TURRET, "hits": "flyer"}), "[0].type.hits", 'did you mean "flyers"'),
            (doing("change"), "[2]", '"type" or "team"'),
            (doing("attack"), "[2]", '"target" or "building"'),
            (doing("attack", building="keep"), "[2].building", "no standing building"),
            (doing("attack_move", each=[[1, 1], [2, 2]]), "[2].each", "2 points for 1 units"),
            (doing("set_target", target="dumy"), "[2].target", 'did you mean "dummy"'),
            (doing("show", to=[40, 4]), "[2].to", "off the map"),
            (doing("face", facing=[0, 0]), "[2].facing", "direction"),
            (firing_range({"tick": 0, "do": "set_alliance", "teams": [1, 1]}), "[2].teams", "different"),
        ]:
            with self.subTest(place=place, cause=cause):
                self.assert_refused(["check", self.write(content)], "game.json: commands" + place, cause)


if __name__ == "__main__":
    unittest.main()

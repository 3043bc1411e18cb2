"""Surfaces, classes, gates, polygons, links and decks, through scenarios and the command line."""

import csv
import json
import unittest
from pathlib import Path

import jsonschema
from harness import ROOT, SPAWN, Json, ProgramTest, scenario

RIVER: Json = {"width": 32, "height": 24, "surfaces": [{"rect": [14, 0, 4, 24], "surface": "water"}]}
CLASSES: Json = {"ship": {"water": 0}, "hover": {"ground": 0, "water": {"speed": 0.5}}}
TYPES: Json = {
    "soldier": {"radius": 0.5, "speed": 4},
    "ship": {"radius": 0.5, "speed": 4, "class": "ship"},
    "hover": {"radius": 0.5, "speed": 4, "class": "hover"},
}
BRIDGE: Json = {"tick": 0, "do": "deck", "name": "bridge", "rect": [12, 10, 8, 4], "ends": ["left", "right"]}
FERRY: Json = {"tick": 0, "do": "link", "name": "ferry", "from": [12, 3], "to": [20, 3], "seconds": 1}
GATE: Json = {"tick": 0, "do": "build", "name": "gate", "rect": [24, 0, 2, 24], "open_to": [1]}
FLOOD: Json = {"tick": 0, "do": "set_surface", "rect": [0, 0, 2, 2], "surface": "water"}
DIAMOND: Json = {"tick": 0, "do": "build", "name": "hall", "polygon": [[6, 2], [10, 6], [6, 10], [2, 6]]}


def river(*commands: Json, **changes: object) -> Json:
    return {**scenario(map=RIVER, classes=CLASSES, types=TYPES), "commands": list(commands), **changes}


def one(kind: str, at: list[float], **keys: object) -> Json:
    """Spawns a unit, in a group called after its type."""
    return {"tick": 0, "do": "spawn", "group": kind, "type": kind, "at": [at], **keys}


def going(to: list[float], **keys: object) -> Json:
    return {"do": "move", "to": to, **keys}


class GroundTest(ProgramTest):
    def play(self, content: Json, *words: object) -> Json:
        summary = self.summary("run", self.write(content), *words)
        self.assertEqual(summary["expect"]["met"], len(content.get("expect", [])))
        return summary

    def path(self, file: Path, start: str, goal: str, *words: object) -> Json:
        return json.loads(self.expect(0, "path", file, "--from", start, "--to", goal, *words).stdout)


class Reading(GroundTest):
    def test_a_class_has_its_speed_on_a_surface_until_it_is_redefined(self) -> None:
        start = one("hover", [16, 2], order=going([16, 22]))
        faster = {"tick": 0, "do": "set_class", "class": "hover", "surfaces": {"water": 0}}
        for commands, y in (([start], 6), ([faster, start], 10)):
            self.play(river(*commands, ticks=40, expect=[{"group": "hover", "near": [16, y], "within": 0.5}]))

    def test_the_default_class_can_be_given_surfaces(self) -> None:
        wading = self.write(river(classes={**CLASSES, "default": {"ground": 0, "water": 8}}))
        self.assertTrue(self.path(wading, "2,2", "30,2")["found"])

    def test_the_order_of_keys_changes_no_hash(self) -> None:
        classes = {"ship": {"water": 0, "reeds": 1, "ice": 2}, "hover": {"ground": 0}}
        content = river(one("ship", [16, 2]), {**FLOOD, "surface": "ice"}, classes=classes, ticks=2)
        self.assertEqual(self.play(content)["hash"], self.play(json.loads(json.dumps(content, sort_keys=True)))["hash"])

    def test_a_building_is_refused_only_for_what_it_names(self) -> None:
        hut = {"tick": 0, "do": "build", "name": "hut", "rect": [5, 5, 2, 2]}
        for first, blocker in ((one("soldier", [6, 6]), "units"), (hut, "buildings")):
            for refusal in ("units", "buildings"):
                expect = [{"building": "hall", "standing": refusal != blocker}]
                self.play(river(first, {**DIAMOND, "refuse_on": [refusal]}, ticks=1, expect=expect))

    def test_keep_open_is_for_its_walker(self) -> None:
        dam = {"tick": 0, "do": "build", "name": "dam", "rect": [14, 10, 4, 2], "open_to": [1]}
        dam["keep_open"] = [{"from": [16, 2], "to": [16, 22]}]
        for team in (0, 1):
            expect = [{"building": "dam", "standing": team == 1}]
            self.play(river({**dam, "keep_open_for": {"class": "ship", "team": team}}, ticks=1, expect=expect))

    def test_units_are_shown_on_a_level(self) -> None:
        hide = {"tick": 0, "do": "hide", "group": "soldier"}
        show = {"tick": 1, "do": "show", "group": "soldier", "to": [16, 12], "level": 1}
        expect = [{"group": "soldier", "level": 1, "near": [16, 12], "within": 1}]
        self.play(river(BRIDGE, one("soldier", [2, 2]), hide, show, ticks=2, expect=expect))

    def test_a_painted_surface_that_no_class_names_is_a_warning(self) -> None:
        patches = [{"rect": [0, 0, 2, 2], "surface": name} for name in ("water", "watre")]
        warning = self.expect(0, "check", self.write(scenario(map={**RIVER, "surfaces": patches}))).stderr
        self.assertRegex(warning, r'^[^\n]*no class names the surface "watre".*did you mean "water"\?\n$')

    def test_faults_are_named_with_their_place(self) -> None:
        many = [f"n{i:02}" for i in range(32)]
        walled = {**RIVER, "walls": [[20, 0, 1, 24]]}
        bow_tie = {**DIAMOND, "polygon": [[2, 2], [8, 8], [8, 2], [2, 8]]}
        shut = {"tick": 1, "do": "set_gate", "name": "ferry", "open_to": []}
        cases: list[tuple[Json, str, str]] = [
            (river(classes={"shop": {}}), "types.ship.class", 'no class called "ship"; did you mean "shop"'),
            (river({**FERRY, "classes": ["raft"]}), "commands[0].classes[0]", 'no class called "raft"'),
            (river({"tick": 0, "do": "set_class", "class": "x", "surfaces": {}}), "commands[0].class", "no class"),
            (river(one("ship", [16, 2]), classes={}, numbering={"classes": [*CLASSES]}), "commands[0]", "no class"),
            (river({**FLOOD, "surface": "watre"}), "commands[0].surface", 'did you mean "water"'),
            (river({**BRIDGE, "surface": "planks"}), "commands[0].surface", 'no surface called "planks"'),
            (river(classes={name: {} for name in many}), "classes.n31", "32 classes"),
            (river(classes={"a": {name: 0 for name in many}}), "classes.a.n30", "32 surfaces"),
            (river(classes={"a" * 65: {}}), "classes.a", "1 to 64 bytes"),
            (river(classes={"a": {"water": {"speed": 0}}}), "classes.a.water.speed", "0.01 to 1"),
            (river(bow_tie), "commands[0]", "crosses"),
            (river({**bow_tie, "refuse_on": ["units"]}), "commands[0]", "crosses"),
            (river({**DIAMOND, "polygon": [[2, 2], [8, 8], [40, 2]]}), "commands[0].polygon[2]", "off the map"),
            (river({**DIAMOND, "polygon": [2, 2]}), "commands[0].polygon", "3 corners"),
            (river({**FERRY, "to": [20.5, 3]}, map=walled), "commands[0]", "wall"),
            (river(BRIDGE, map={**walled, "walls": [[19, 0, 3, 24]]}), "commands[0]", "wall"),
            (river(one("ship", [2, 2])), "commands[0].at[0]", '"ground", where the class "ship" cannot stand'),
            (river({**SPAWN, "type": "ship"}), "commands[0].area", "class can stand on"),
            (river(one("soldier", [2, 2], level=1)), "commands[0].at[0]", "no deck of level 1"),
            (river(BRIDGE, {**FERRY, "name": "bridge"}), "commands[1].name", 'a deck called "bridge" already'),
            (river(FERRY, shut), "commands[1].name", "is a link"),
            (river(map={"width": 99, "height": 99, "generate": 1, "rivers": 1}), "map.rivers", "room for 0"),
            (river(map={**RIVER, "lakes": 1}), "map.lakes", '"generate"'),
        ]
        for content, place, cause in cases:
            with self.subTest(place=place, cause=cause):
                self.assert_refused(["check", self.write(content)], f"game.json: {place}", cause)


class Measuring(GroundTest):
    def test_units_above_and_below_do_not_overlap(self) -> None:
        content = river(BRIDGE, one("ship", [16, 12]), one("soldier", [16, 12], level=1), ticks=1)
        quality = self.play({**content, "expect": [{"units": [0, 1], "max_overlap": 0}]})["quality"]
        self.assertEqual((quality["overlap_max"], quality["wall_depth_max"]), (0, 0))
        trace = self.expect(0, "run", self.write(content), "--trace", "-", "--trace-with", "level,facing").stdout
        self.assertEqual([row["level"] for row in csv.DictReader(trace.splitlines())], ["0", "1"])

    def test_the_end_of_a_deck_is_no_wall_to_those_who_go_up(self) -> None:
        expect = [{"units": [0], "near": [11.8, 12], "within": 0}]
        content = river(BRIDGE, one("soldier", [11.8, 12]), ticks=1, expect=expect)
        self.assertEqual(self.play(content)["quality"]["wall_depth_max"], 0)

    def test_a_unit_too_large_for_its_pond_is_deep_in_walls(self) -> None:
        whale = one("ship", [16, 12], type={**TYPES["ship"], "radius": 4})
        self.assertGreater(self.play(river(whale, ticks=1))["quality"]["wall_depth_max"], 0.45)

    def test_a_crossing_unit_is_in_no_place(self) -> None:
        content = river({**FERRY, "seconds": 3}, one("soldier", [11, 3], order=going([24, 3])))
        west = {"group": "soldier", "inside": [0, 0, 14, 24]}
        expect = [
            {"tick": 30, "group": "soldier", "activity": "crossing"},
            {"since": 1, "tick": 40, **west},
            {"since": 30, **west, "at_most": 0},
        ]
        events = self.play({**content, "expect": expect})["events"]
        self.assertEqual((events["set_off"], events["landed"]), (1, 1))
        self.assertEqual(self.summary("run", self.write(content), "--ticks", 30)["quality"]["crossing"], 1)
        failure = self.expect(1, "run", self.write({**content, "expect": [{"tick": 30, **west}]})).stderr
        self.assertIn("is crossing a link", failure)

    def test_a_fall_is_counted(self) -> None:
        fall = {"tick": 1, "do": "demolish", "name": "bridge"}
        content = river(BRIDGE, one("soldier", [16, 12], level=1), fall, ticks=3)
        self.assertEqual(self.play(content)["events"]["fell"], 1)


class Recordings(GroundTest):
    def test_an_export_from_mid_game_has_the_ground_as_it_stood(self) -> None:
        works = [BRIDGE, {**FERRY, "classes": ["hover"]}, GATE, DIAMOND]
        units = [one("ship", [16, 12]), one("soldier", [16, 12], level=1), one("ship", [16, 20])]
        gone = [{"tick": 1, "do": "remove", "units": [0]}, {"tick": 1, "do": "hide", "units": [2]}]
        drain = {**FLOOD, "tick": 2, "rect": [14, 18, 4, 6], "surface": "ground"}
        save = self.folder / "save"
        sea = {**RIVER, "surfaces": [*RIVER["surfaces"], {"rect": [0, 0, 2, 2], "surface": "water"}]}
        self.expect(0, "run", self.write(river(*works, *units, *gone, drain, map=sea)), "--ticks", 5, "--save", save)
        self.expect(0, "run", save, "--ticks", 6, "--record", self.folder / "replay")
        exported = json.loads(self.expect(0, "replay", self.folder / "replay", "--export", "-").stdout)
        jsonschema.validate(exported, json.loads((ROOT / "docs/scenario.schema.json").read_text()))
        self.assertEqual(exported["classes"]["hover"], {"ground": 0, "water": {"cost": 0, "speed": 0.5}})
        written = {command["name"]: command for command in exported["commands"] if "name" in command}
        for command in works:
            self.assertEqual({key: written[command["name"]][key] for key in command}, command)
        expect = [{"units": [0], "at_most": 0}, {"units": [1], "level": 1}, {"units": [2], "activity": "hidden"}]
        self.play({**exported, "expect": expect})

    def test_an_export_keeps_what_has_lost_the_floor_at_its_ends(self) -> None:
        upper = {**BRIDGE, "name": "upper", "rect": [14, 10, 4, 4], "level": 2}
        ladder = {**FERRY, "to": [16, 12], "to_level": 1}
        wall = {"tick": 1, "do": "set_cost", "rect": [12, 3, 1, 1], "cost": 255}
        game = river(BRIDGE, upper, ladder, wall, {"tick": 1, "do": "demolish", "name": "bridge"})
        self.expect(0, "run", self.write(game), "--ticks", 2, "--save", self.folder / "save")
        self.expect(0, "run", self.folder / "save", "--ticks", 3, "--record", self.folder / "replay")
        exported = json.loads(self.expect(0, "replay", self.folder / "replay", "--export", "-").stdout)
        standing = {"upper": True, "ferry": True, "prop 1": False}
        self.play({**exported, "expect": [{"building": name, "standing": it} for name, it in standing.items()]})
        self.assertEqual(self.path(self.folder / "game.json", "12.5,3.5", "2,2")["status"], "start_blocked")

    def test_diff_names_what_differs(self) -> None:
        slower = {"tick": 0, "do": "set_class", "class": "ship", "surfaces": {"water": 9}}
        cases: list[tuple[list[Json], list[Json], Json]] = [
            ([GATE], [{**GATE, "open_to": [2]}], {"building": "gate", "field": "open_to", "a": [1], "b": [2]}),
            ([FERRY], [{**FERRY, "seconds": 2}], {"link": "ferry", "field": "seconds", "a": 1, "b": 2}),
            ([], [BRIDGE], {"deck": "bridge", "field": "standing", "a": False, "b": True}),
            ([], [slower], {"class": "ship", "field": "water", "a": 0, "b": 9}),
            ([], [FLOOD], {"cell": [0, 0], "field": "surface", "a": 0, "b": 1}),
        ]
        for first, second, difference in cases:
            replays = self.record(river(*first, ticks=2), "a"), self.record(river(*second, ticks=2), "b")
            self.assertEqual(self.summary("diff", *replays, status=1)["difference"], difference)


class Queries(GroundTest):
    def test_a_path_is_for_a_class_and_a_team(self) -> None:
        game = self.write(river(GATE, ticks=0))
        self.assertEqual(self.path(game, "2,2", "22,2")["status"], "cut_off")
        self.assertEqual(self.path(game, "2,2", "22,2", "--class", "ship")["status"], "start_blocked")
        self.assertEqual(self.path(game, "2,2", "30,2", "--class", "hover")["status"], "cut_off")
        self.assertEqual(self.path(game, "2,2", "30,2", "--class", "hover", "--team", 1)["length"], 28)
        self.assert_refused(["mesh", game, "--class", "hoover"], 'did you mean "hover"')

    def test_a_path_tells_its_levels_and_links(self) -> None:
        game = self.write(river(BRIDGE, FERRY, ticks=0))
        up = self.path(game, "8,12", "16,12", "--to-level", 1)
        self.assertEqual((up["levels"][0], up["levels"][-1], up["links"]), (0, 1, []))
        self.assertEqual(self.path(game, "16,12", "8,12", "--from-level", 1)["levels"][0], 1)
        over = self.path(game, "8,3", "24,3")
        (link,) = over["links"]
        self.assertEqual((link["name"], over["points"][link["from_point"] + 1]), ("ferry", FERRY["to"]))
        self.assertEqual(self.path(game, "8,3", "24,3", "--speed", 100)["links"], [])

    def test_a_mesh_is_for_a_class_and_a_level(self) -> None:
        game = self.write(river({**BRIDGE, "ends": []}, ticks=0))

        def corners(*words: object) -> set[tuple[int, ...]]:
            lines = self.expect(0, "mesh", game, *words).stdout.splitlines()
            return {tuple(map(int, line.split()[1:3])) for line in lines if line[0] == "v"}

        self.assertEqual(corners("--class", "ship"), {(14, 0), (18, 0), (14, 24), (18, 24)})
        self.assertEqual(corners("--on-level", 1), {(12, 10), (20, 10), (12, 14), (20, 14)})


class Maps(GroundTest):
    def setUp(self) -> None:
        super().setUp()
        self.write(b"type octile\nheight 4\nwidth 8\nmap\n" + b"...WW...\n" * 4, "river.map")

    def test_a_moving_ai_w_is_water(self) -> None:
        game = self.write(river(map={"file": "river.map"}))
        self.assertTrue(self.path(game, "4,0.5", "4,3.5", "--class", "ship")["found"])
        self.assertFalse(self.path(self.folder / "river.map", "1,1", "7,1")["found"])
        archer = {"radius": 0.5, "speed": 4, "range": 6, "needs_sight": True}
        commands = [one("soldier", [7, 2], team=1), one("archer", [1, 2])]
        expect = [{"group": "archer", "activity": "in_range"}]
        types = {"soldier": TYPES["soldier"], "archer": archer}
        self.play(scenario(*commands, map={"file": "river.map"}, types=types, ticks=20, expect=expect))

    def test_it_is_still_a_wall_to_a_scenario_of_release_1(self) -> None:
        ford = {"tick": 1, "do": "set_cost", "rect": [3, 0, 2, 2], "cost": 0}
        commands = [one("soldier", [3.2, 3], evict=True), ford, {**going([7, 1]), "tick": 1, "group": "soldier"}]
        expect = [{"group": "soldier", "ended": "arrived"}]
        walled = scenario(*commands, map={"width": 8, "height": 4, "walls": [[3, 0, 2, 4]]}, expect=expect)
        self.assertEqual(self.play({**walled, "map": {"file": "river.map"}})["hash"], self.play(walled)["hash"])

    def test_a_tiled_surface_is_passed_over_for_a_scenario_of_release_1(self) -> None:
        layer = '<layer name="lawn" width="1" height="1"><data encoding="csv">1</data>{}</layer>'
        grass = '<properties><property name="surface" value="grass"/></properties>'
        level = f'<map width="1" height="1" tilewidth="8" tileheight="8">{layer.format(grass)}</map>'
        self.write(level.encode(), "a.tmx")
        for version, warning in ((1, "passed over"), (2, 'no class names the surface "grass"')):
            game = self.write({"version": version, "ticks": 0, "map": {"file": "a.tmx"}})
            result = self.expect(0, "path", game, "--from", "0.5,0.5", "--to", "0.5,0.5")
            self.assertIn(warning, result.stderr)
            self.assertEqual(json.loads(result.stdout)["found"], version == 1)

    def test_a_level_gives_surfaces_by_key_and_by_option(self) -> None:
        grid = {"__identifier": "Sea", "__type": "IntGrid", "__gridSize": 8, "__cWid": 3, "__cHei": 1}
        level = self.write({"identifier": "Bay", "layerInstances": [{**grid, "intGridCsv": [0, 2, 0]}]}, "sea.ldtkl")
        rule = {"layer": "Sea", "tiles": [2], "surface": "water"}
        game = self.write(river(map={"file": level.name, "wall_tiles": "none", "layer_surfaces": [rule]}))
        afloat = (game, "1.5,0.5", "1.5,0.5", "--class", "ship")
        self.assertTrue(self.path(*afloat)["found"])
        self.assertFalse(self.path(*afloat, "--layer-surface", "Sea:empty=water")["found"])

    def test_generated_waters_leave_the_bases_joined_and_the_rivers_open(self) -> None:
        for seed, width, height, rivers, lakes in ((1, 108, 9, 1, 0), (2, 108, 110, 1, 1), (3, 290, 150, 2, 3)):
            ground = {"width": width, "height": height, "generate": seed, "rivers": rivers, "lakes": lakes}
            game = self.write(river(map=ground, ticks=0))
            bases = round(width / 72 + 0.01) * max(1, round(height / 72))
            with self.subTest(ground):
                for base in range(1, bases):
                    self.assertTrue(self.path(game, "base", f"base[{base}]", "--radius", 2)["found"])
                self.assertTrue(self.path(game, "source", "mouth", "--class", "ship", "--radius", 0.5)["found"])
                self.assertTrue(self.path(game, "bridge", "base", "--from-level", 1)["found"])
                if lakes:
                    self.assertTrue(self.path(game, "lake", "lake", "--class", "ship")["found"])

    def test_a_generated_bridge_can_be_demolished_after_a_save(self) -> None:
        fall = {"tick": 3, "do": "demolish", "name": "bridge[0]"}
        game = self.write(river(fall, map={"width": 120, "height": 40, "generate": 1, "rivers": 1}, ticks=5))
        self.expect(0, "run", game, "--ticks", 1, "--save", self.folder / "save")
        self.assertEqual(self.path(self.folder / "save", "base[0]", "base[1]")["status"], "cut_off")


if __name__ == "__main__":
    unittest.main()

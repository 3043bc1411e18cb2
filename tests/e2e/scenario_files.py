"""Scenarios as people save them, and what is said about those that cannot be used."""

import json
import os
import unittest

from harness import MOVE, SPAWN, Json, ProgramTest, scenario

BUILD: Json = {"tick": 3, "do": "build", "name": "hut", "rect": [20, 4, 2, 2]}
AT: Json = {"tick": 0, "do": "spawn", "group": "a", "type": "soldier", "at": [[3, 3], [5, 5]]}


class AsPeopleSaveThem(ProgramTest):
    def hash_of(self, content: Json | bytes, name: str = "game.json") -> str:
        return self.summary("run", self.write(content, name), "--ticks", 20)["hash"]

    def test_every_form_reads_like_the_clean_one(self) -> None:
        clean = scenario(SPAWN, MOVE, BUILD, description="Crème brûlée")
        text = json.dumps(clean, indent=2, ensure_ascii=False)
        forms: dict[str, Json | bytes] = {
            "crlf.json": text.replace("\n", "\r\n").encode(),
            "bom.json": text.encode("utf-8-sig"),
            "utf-16.json": text.encode("utf-16"),
            "utf-16-be.json": text.encode("utf-16-be"),
            "spaces.json": ("\n\n" + text.replace("\n", " \t\n\n")).encode(),
            "reals.json": json.loads(text, parse_int=float),
            "sorted.json": json.dumps(clean, sort_keys=True).encode(),
            "out of order.json": scenario(BUILD, SPAWN, MOVE),
            "UPPER.JSON": clean,
            "бой 戦.txt": clean,
        }
        expected = self.hash_of(clean)
        for name, content in forms.items():
            with self.subTest(name):
                self.assertEqual(self.hash_of(content, name), expected)

    def test_a_map_file_is_found_beside_its_scenario(self) -> None:
        rows = ["." * 15 + "@T" + "." * 15] * 14 + ["." * 32] * 10
        (self.folder / "my maps").mkdir()
        path = self.write(
            "\r\n".join(["type octile", "height 24", "width 32", "map", *rows]).encode(), "my maps/é.MAP"
        )
        for file in ("my maps/é.MAP", "my maps\\é.MAP", str(path)):
            self.assertEqual(self.hash_of(scenario(map={"file": file})), self.hash_of(scenario()))

    def test_the_locale_changes_nothing(self) -> None:
        words = ("run", self.write(scenario()), "--ticks", 3, "--trace", "-")
        german = self.expect(0, *words, env={**os.environ, "LC_ALL": "de_DE.UTF-8"})
        self.assertEqual(german.stdout, self.expect(0, *words).stdout)

    def test_a_level_lends_its_places(self) -> None:
        tiles = {
            "type": "tilelayer",
            "name": "walls",
            "width": 8,
            "height": 4,
            "data": [0, 0, 0, 2, 0, 0, 0, 0] * 3 + [1] * 8,
        }
        objects = [
            {"name": "start", "x": 15, "y": 5, "point": True},
            {"name": "coin", "x": 65, "y": 5, "point": True},
        ]
        level = {
            "type": "map",
            "orientation": "orthogonal",
            "width": 8,
            "height": 4,
            "tilewidth": 10,
            "tileheight": 10,
        }
        self.write(
            {**level, "layers": [tiles, {"type": "objectgroup", "name": "things", "objects": objects}]},
            "level.json",
        )
        game = scenario(
            {**AT, "at": "start", "order": {"do": "move", "to": "coin"}},
            map={"file": "level.json", "layer": "walls", "wall_tiles": [2]},
            expect=[
                {"group": "a", "tick": 20, "inside": [0, 2, 8, 2]},
                {"group": "a", "near": [6.5, 0.5], "within": 0.3},
            ],
        )
        self.expect(0, "run", self.write(game), "--ticks", 10, "--save", self.folder / "save")
        self.expect(0, "run", self.write({**game, "map": {**game["map"], "wall_tiles": 2}}))
        self.expect(1, "run", self.write(game), "--wall-tiles", "any")
        (self.folder / "level.json").unlink()
        self.assertEqual(self.summary("run", self.folder / "save")["expect"]["met"], 2)


class Refusals(ProgramTest):
    def check_cases(self, cases: list[tuple[Json | bytes, str, str]]) -> None:
        for content, place, cause in cases:
            for command in ("run", "check"):
                with self.subTest(command=command, place=place, cause=cause):
                    self.assert_refused([command, self.write(content)], "game.json" + place, cause)

    def test_what_is_not_json(self) -> None:
        self.check_cases(
            [
                (b"", "", "empty"),
                (b'{\n "version": 1, // why\n "ticks": 1}', ":2", "comment"),
                (b'{"version": 1,\n "ticks": 1,\n}', ":", "comma"),
                (b'{"version": 1,\n "version": 1}', ":2", "version"),
                (b"[1, 2]", "", "object"),
            ]
        )

    def test_a_fault_is_named_by_its_path(self) -> None:
        self.check_cases(
            [
                (scenario(version=3, novelty=1), ": version", "newer"),
                (scenario(comands=[]), "", 'did you mean "commands"'),
                (scenario(SPAWN, {**MOVE, "qeue": True}), ": commands[1]", 'did you mean "queue"'),
                (scenario(SPAWN, {**MOVE, "do": "mvoe"}), ": commands[1].do", 'did you mean "move"'),
                (scenario({**SPAWN, "type": "solider"}), ": commands[0].type", 'did you mean "soldier"'),
                (scenario({**SPAWN, "count": "20"}), ": commands[0].count", "whole number"),
                (scenario(types={"soldier": {"radius": 0, "speed": 4}}), ": types.soldier.radius", "0.1"),
                (scenario(SPAWN, {**MOVE, "to": "home"}), ": commands[1].to", "no place"),
                (scenario(SPAWN, {**MOVE, "to": "p[1]"}, places={"p": [1, 1]}), ": commands[1].to", "0 to 0"),
                (scenario({**BUILD, "rect": [30, 4, 3, 2]}), ": commands[0].rect", "32 by 24"),
                (scenario({**AT, "at": [[3, 3], [33, 3]]}), ": commands[0].at[1]", "off the map"),
                (scenario({**AT, "count": 2}), ": commands[0]", "not both"),
                (scenario({**AT, "order": {"do": "remove"}}), ": commands[0].order.do", "not an order"),
                (scenario(map={"file": "gone.map"}), ": map.file", "gone.map"),
                (scenario(map={"file": "."}), ": map.file", "not a regular file"),
                (scenario(expect=[{"group": "a", "tick": 101}]), ": expect[0].tick", "0 to 100"),
            ]
        )

    def test_commands_must_fit_together(self) -> None:
        each = {"tick": 0, "do": "move", "group": "a", "each": [[1, 1]]}
        self.check_cases(
            [
                (scenario(SPAWN, {**MOVE, "group": "b"}), ": commands[1].group", 'no group called "b"'),
                (scenario({**SPAWN, "tick": 9}, MOVE), ": commands[1].group", "at tick 0"),
                (scenario(AT, each), ": commands[1].each", "1 points for 2 units"),
                (scenario(AT, {"tick": 0, "do": "hold", "units": [2]}), ": commands[1].units", "no unit 2"),
                (scenario(BUILD, BUILD), ": commands[1].name", "already stands"),
                (
                    scenario(BUILD, {"tick": 1, "do": "demolish", "name": "hut"}),
                    ": commands[1].name",
                    "no standing",
                ),
                (scenario(expect=[{"group": "b"}]), ": expect[0].group", "no group"),
                (scenario({**AT, "tick": 7, "at": [[3, 3], [15.5, 3]]}), ": commands[0].at[1]", "in a wall"),
            ]
        )

    def test_a_spawn_that_does_not_fit_says_how_many_would(self) -> None:
        message = self.expect(2, "run", self.write(scenario({**SPAWN, "count": 500}))).stderr
        self.assertIn("commands[0].area", message)
        fitting = int(message.split("; ")[1].split()[0])
        self.expect(0, "check", self.write(scenario({**SPAWN, "count": fitting})))
        self.expect(2, "check", self.write(scenario({**SPAWN, "count": fitting + 1})))

    def test_limits(self) -> None:
        waves = {**SPAWN, "every": 1}
        self.check_cases(
            [
                (scenario(map={"width": 4097, "height": 8}), ": map.width", "4096"),
                (scenario({**SPAWN, "count": 4000001}), ": commands[0].count", "4000000"),
                (scenario({**waves, "repeat": 26, "count": 4000000}), ": commands[0]", "100000000"),
                (scenario(SPAWN, {**waves, "repeat": 10000000}), ": commands[1]", "limit of 10000000"),
                (scenario({**waves, "repeat": 3, "every": 10**9}), ": commands[0].repeat", "limit"),
                (scenario({**SPAWN, "group": "g" * 257}), ": commands[0].group", "256"),
                (b'{"map": ' + b"[" * 100000, "", "64"),
            ]
        )
        huge = self.write(b"{}")
        os.truncate(huge, 300 << 20)
        self.assert_refused(["run", huge], "256")


if __name__ == "__main__":
    unittest.main()

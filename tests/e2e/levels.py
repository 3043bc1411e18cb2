"""Levels from editors, through the command line and scenarios."""

import json
import os
import unittest
from pathlib import Path

import jsonschema
from harness import ROOT, Json, ProgramTest

SAMPLES = ROOT / "tests/samples/levels"
MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map width="3" height="2" tilewidth="8" tileheight="8">
 <tileset firstgid="1" source="{tileset}"/>
 <layer name="forêt" width="3" height="2"><data encoding="csv">
2,1,2,
2,2,2
</data></layer>
</map>
"""
TILESET = """<tileset tilewidth="8" tileheight="8">
 <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
</tileset>
"""


def int_grid(name: str, values: list[int]) -> Json:
    size = {"__gridSize": 8, "__cWid": 3, "__cHei": 1}
    return {"__identifier": name, "__type": "IntGrid", **size, "intGridCsv": values}


class Levels(ProgramTest):
    def found(self, level: Path, options: list[str], queries: list[list[float]]) -> list[bool]:
        lines = "".join(" ".join(map(str, query)) + "\n" for query in queries)
        answers = self.expect(0, "path", level, *options, "--queries", "-", input=lines).stdout
        return [json.loads(line)["found"] for line in answers.splitlines()]

    def assert_rows(self, level: Path, options: list[str], rows: list[str]) -> None:
        """A row has # for a wall, and ? for a cell that may be either."""
        known = [(x, y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "?"]
        free = self.found(level, options, [[x + 0.5, y + 0.5] * 2 for x, y, _ in known])
        self.assertEqual(free, [cell == "." for _, _, cell in known])

    def hash_of(self, *words: object) -> str:
        return str(self.summary("run", *words, "--ticks", 0)["hash"])

    def check_sample(self, level: Path, expected: Json) -> None:
        options = expected.get("options", [])
        if "rows" in expected:
            self.assert_rows(level, options, expected["rows"])
        elif "apart" in expected:
            a, b = expected["apart"]
            self.assertEqual(self.found(level, options, [a + a, b + b, a + b]), [True, True, False])
        elif "place" in expected:
            name, *point = expected["place"]
            path = self.expect(0, "path", level, *options, "--from", "0.5,0.5", "--to", name).stdout
            self.assertEqual(json.loads(path)["points"][-1], point)
        else:
            self.assertEqual(self.hash_of(level), self.hash_of(SAMPLES / expected["same_as"]))

    def test_each_sample_reads_as_expected(self) -> None:
        for name, expected in json.loads((SAMPLES / "expected.json").read_text()).items():
            with self.subTest(name):
                self.check_sample(SAMPLES / name, expected)

    def test_text_and_paths_as_people_save_them(self) -> None:
        (self.folder / "my sets").mkdir()
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"):
            for line_end, slash in (("\n", "/"), ("\r\n", "\\"), ("\r", "/")):
                with self.subTest(encoding=encoding, line_end=line_end):
                    self.write(TILESET.replace("\n", line_end).encode(encoding), "my sets/é.tsx")
                    text = MAP.format(tileset=f"my sets{slash}é.tsx").replace("\n", line_end)
                    level = self.write(text.encode(encoding), "a level.TMX")
                    self.assert_rows(level, ["--layer", "forêt"], [".#.", "..."])

    def test_a_tileset_that_cannot_be_read_is_named(self) -> None:
        os.mkfifo(self.folder / "pipe.tsx")
        for name, cause in (("lost.tsx", "No such file"), ("pipe.tsx", "not a regular file")):
            level = self.write(MAP.format(tileset=name).encode(), "level.tmx")
            self.assert_refused(["run", level], f"depend on the tileset {self.folder / name}", cause)
            result = self.expect(0, "run", level, "--wall-tiles", "1", "--ticks", 0)
            self.assertIn(f"throng: warning: {level}:3: ", result.stderr)

    def test_a_ring_is_found_however_its_paths_are_spelt(self) -> None:
        self.write(f'<tileset source="../{self.folder.name}/./a.tsx"/>'.encode(), "a.tsx")
        self.assert_refused(["run", self.write(MAP.format(tileset="a.tsx").encode())], "back to itself")

    def test_keys_and_options_choose_alike(self) -> None:
        layers = [int_grid("A", [1, 0, 0]), int_grid("B", [0, 1, 0]), int_grid("C", [0, 0, 2])]
        levels = [
            {"identifier": "Hill", "layerInstances": [int_grid("A", [0, 0, 0])]},
            {"identifier": "Cave", "layerInstances": layers},
        ]
        project = self.write({"jsonVersion": "1.5.3", "levels": levels}, "game.ldtk")
        costs = [{"layer": "C", "tiles": [2], "cost": 64}]
        keys = {"file": "game.ldtk", "level": "Cave", "layer": ["A", "B"], "layer_costs": costs}
        patch = {"rect": [2, 0, 1, 1], "cost": 64}
        drawn = {"width": 3, "height": 1, "walls": [[0, 0, 2, 1]], "costs": [patch]}
        options = ["--level", "Cave", "--layer", "A", "--layer", "B", "--layer-cost", "C:2=64"]
        game: Json = {"version": 1, "ticks": 0, "commands": []}
        expected = self.hash_of(self.write({**game, "map": drawn}))
        self.assertEqual(self.hash_of(self.write({**game, "map": keys})), expected)
        self.assertNotEqual(self.hash_of(self.write({**game, "map": keys}), "--layer-cost", "C=8"), expected)
        self.assertEqual(self.hash_of(self.write({**game, "map": {"file": str(project)}}), *options), expected)
        schema = json.loads((ROOT / "docs/scenario.schema.json").read_text())
        jsonschema.validate({**game, "map": keys}, schema)


if __name__ == "__main__":
    unittest.main()

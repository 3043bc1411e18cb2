"""`throng path`, `throng mesh` and `throng compare`."""

import json
import math
import unittest
from pathlib import Path

from harness import ROOT, Json, ProgramTest, scenario

LEVEL = ROOT / "scenarios/levels/valley.json"
PLANNERS = "polyanya ta centroid midpoint vertex polygons visibility network grid theta flow dijkstra".split()


class PathCommands(ProgramTest):
    def draw(self, *rows: str) -> Path:
        header = f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n"
        return self.write((header + "\n".join(rows)).encode(), "drawn.map")

    def lines(self, *words: object, queries: str | None = None) -> list[Json]:
        return [json.loads(line) for line in self.expect(0, *words, input=queries).stdout.splitlines()]

    def test_each_query_gets_its_path_or_the_reason_that_there_is_none(self) -> None:
        ground = self.draw("....@.", ".@@.@.", "....@.")
        queries = "0.5 1.25 3.5 1.25\n-1 0 1 0\n0 0 9 9\n1.5 1.5 0 0\n0 0 1.5 1.5\n0 0 5.5 1\n"
        found, *others = self.lines("path", ground, "--queries", "-", queries=queries)
        self.assertEqual(found["points"], [[0.5, 1.25], [1, 1], [3, 1], [3.5, 1.25]])
        self.assertAlmostEqual(found["length"], 2 + 2 * math.hypot(0.5, 0.25), places=5)
        statuses = ["start_off_map", "goal_off_map", "start_blocked", "goal_blocked", "cut_off"]
        self.assertEqual([(answer["found"], answer["status"]) for answer in others], [(False, s) for s in statuses])

    def test_a_scenario_is_asked_at_its_last_tick(self) -> None:
        gate = {"tick": 5, "do": "build", "name": "gate", "rect": [15, 14, 2, 10]}
        reopen = {"tick": 9, "do": "demolish", "name": "gate"}
        for commands, found in (([gate], False), ([gate, reopen], True)):
            game = self.write(scenario(*commands))
            self.assertEqual(self.lines("path", game, "--from", "2,2", "--to", "30,2")[0]["found"], found)

    def test_a_scen_file_is_set_against_its_own_lengths(self) -> None:
        ground = self.draw("....", ".@@.", "....")
        scen = self.write(b"version 1\n0\tdrawn.map\t4\t3\t0\t1\t3\t1\t5\n", "drawn.map.scen")
        result = self.expect(0, "path", ground, "--queries", scen, "--planner", "grid")
        self.assertEqual(json.loads(result.stdout)["ratio"], 1)
        self.assertIn("Found 1 of 1", result.stderr)
        self.assert_refused(["path", LEVEL, "--queries", scen], "4 by 3", "64 by 36")

    def test_a_level_names_its_places(self) -> None:
        words = ["path", LEVEL, "--from", "spawn", "--planner", "ta", "--radius", 0.5, "--gateways", "--to"]
        taut, curved = (self.lines(*words, "keep", *more)[0] for more in ([], ["--spline"]))
        self.assertEqual([taut["points"][0], taut["points"][-1]], [[5.5, 7], [57.5, 24.5]])
        self.assertTrue(taut["gateways"])
        self.assertGreater(len(curved["points"]), len(taut["points"]))
        game = ROOT / "scenarios/tower-defence.json"
        self.assertEqual(self.lines("path", game, "--from", "spawn", "--to", "checkpoint[2]")[0]["points"][-1], [33.5, 27.5])
        self.assert_refused([*words, "kep"], 'did you mean "keep"')
        self.assert_refused(["path", LEVEL, "--from", "spawn"], "both --from and --to")

    def test_too_many_corners_are_refused_clearly(self) -> None:
        ground = self.draw(*["." * 150, ".@" * 75] * 75)
        words = ["path", ground, "--from", "0,0", "--to", "9,0", "--planner", "visibility"]
        self.assert_refused(words, "limit of 20000", "polyanya")

    def test_the_mesh_covers_the_free_ground(self) -> None:
        rows = [line.split() for line in self.expect(0, "mesh", self.draw("....", ".@..", "..@.")).stdout.splitlines()]
        points = [complex(int(row[1]), int(row[2])) for row in rows if row[0] == "v"]
        faces = [[points[int(index) - 1] for index in row[1:]] for row in rows if row[0] == "f"]
        self.assertEqual(sum(((b - a).conjugate() * (c - a)).imag for a, b, c in faces), 2 * 10)
        self.assertEqual(self.expect(0, "mesh", self.draw("@")).stdout, "")

    def test_compare_measures_every_planner(self) -> None:
        rows = {row["planner"]: row for row in self.lines("compare", LEVEL, "--count", 30, "--json")}
        self.assertEqual(list(rows), PLANNERS)
        self.assertEqual({row["paths"] for row in rows.values()}, {30})
        self.assertAlmostEqual(rows["visibility"]["worst_ratio"], 1, places=4)
        self.assertTrue(1 <= rows["flow"]["mean_ratio"] < rows["dijkstra"]["mean_ratio"] < 1.15)
        table = self.expect(0, "compare", LEVEL, "--planners", "grid,ta").stdout
        self.assertEqual([row.split()[0] for row in table.splitlines()], ["planner", "ta", "grid"])
        self.assert_refused(["compare", LEVEL, "--planners", "thetta"], 'did you mean "theta"')
        self.assert_refused(["compare", self.draw("@@")], "nothing to compare")


if __name__ == "__main__":
    unittest.main()

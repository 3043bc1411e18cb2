"""Options, summaries, traces and expectations."""

import csv
import io
import os
import pty
import re
import struct
import subprocess
import unittest

from harness import MOVE, PATROL, SPAWN, Json, ProgramTest, command_for, scenario


def rows_of(trace: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(trace, newline="")))


class Usage(ProgramTest):
    def test_help_covers_every_command(self) -> None:
        names = re.findall(r"^  ([a-z]+) ", self.expect(0, "--help").stdout, re.MULTILINE)
        self.assertLessEqual({"run", "stress", "check", "replay", "diff", "path", "mesh"}, set(names))
        for name in set(names) - {"view"}:  # which a build for servers refuses
            self.assertIn(f"Usage: throng {name}", self.expect(0, name, "--help").stdout)

    def test_version(self) -> None:
        self.assertRegex(
            self.expect(0, "--version").stdout, r"^throng \d+\.\d+\.\d+ \(rules version \d+\)\n$"
        )

    def test_wrong_usage_says_what_to_do(self) -> None:
        game, out = self.write(scenario()), self.folder / "out"
        cases: list[tuple[list[object], str]] = [
            ([], "Usage"),
            (["rnu"], "run"),
            (["run"], "SCENARIO"),
            (["run", game, game], "did not expect"),
            (["run", game, "--tick", 5], "did you mean --ticks"),
            (["run", game, "--ticks"], "needs a value"),
            (["run", game, "--ticks", "-1"], "whole number from 0"),
            (["run", game, "--ticks", "2.5"], "whole number"),
            (["run", game, "--threads", "nan"], "from 1 to 256"),
            (["run", game, "--simd", "mmx"], "scalar"),
            (["run", game, "--json=yes"], "takes no value"),
            (["run", game, "--trace-every", 5], "without --trace"),
            (["run", game, "--trace", out, "--save", out], "same file"),
            (["run", game, "--save", self.folder / "no/such"], "No such file"),
            (["run", self.folder / "missing.json"], "missing.json"),
            (["replay", game], "throng run"),
            (["diff", game, game], "--record"),
        ]
        for words, phrase in cases:
            with self.subTest(words):
                self.assert_refused(words, phrase)

    def test_no_output_writes_over_the_input(self) -> None:
        game = self.write(scenario())
        before = game.read_bytes()
        for option in ("--trace", "--record", "--save", "--png"):
            self.assert_refused(["run", game, option, f"{self.folder}/./game.json"], "write over")
        self.assertEqual(game.read_bytes(), before)

    def test_only_a_terminal_gets_a_progress_bar(self) -> None:
        game = self.write(scenario(SPAWN, PATROL, ticks=10**9))
        screen, terminal = pty.openpty()
        with subprocess.Popen(command_for("run", game), stdout=subprocess.DEVNULL, stderr=terminal) as run:
            os.close(terminal)
            shown = b""
            while b"left" not in shown:
                shown += os.read(screen, 200)
            run.terminate()
        os.close(screen)
        self.assertRegex(shown, rb"\r\[ +\] tick \d+ of 1000000000")
        self.assertEqual(self.expect(0, "run", game, "--ticks", 3000).stderr, "")


class Summaries(ProgramTest):
    def test_speed_options_change_no_result(self) -> None:
        game = self.write(scenario())
        ways: list[list[object]] = [["--threads", 1], ["--threads=5"], ["--simd", "scalar"]]
        self.assertEqual(len({self.summary("run", game, *way)["hash"] for way in ways}), 1)
        self.assertNotEqual(
            self.summary("run", game, "--ticks", 99)["hash"], self.summary("run", game)["hash"]
        )

    def test_the_summary_adds_up(self) -> None:
        summary = self.summary("run", self.write(scenario(ticks=400)))
        self.assertEqual((summary["ticks"], summary["steps"], summary["units"]), (400, 400, 20))
        times = summary["step_ms"]
        self.assertTrue(0 < times["p50"] <= times["p99"] <= times["max"])
        self.assertTrue(0 < sum(summary["phase_ms"].values()) <= times["mean"])
        self.assertEqual(summary["groups"], [{"name": "a", "units": 20, "arrived": 20, "fallen": 0}])
        self.assertGreater(summary["memory"]["world_peak_bytes"], 0)

    def test_quality_tells_good_movement_from_bad(self) -> None:
        def quality(*commands: Json) -> Json:
            lane = {"width": 200, "height": 1}
            return self.summary("run", self.write(scenario(*commands, map=lane, settings={"patience": 60})))[
                "quality"
            ]

        walker = {"tick": 0, "do": "spawn", "group": "a", "type": "soldier", "at": [[0.5, 0.5]]}
        guard = {**walker, "group": "guard", "team": 1, "at": [[1.5, 0.5]]}
        hold, move = {"tick": 0, "do": "hold", "group": "guard"}, {**MOVE, "to": [190, 0.5]}
        free, barred = quality(walker, move), quality(walker, guard, hold, move)
        self.assertTrue(free["progress"] > 0.9 and free["stalled"] == free["overlap_max"] == 0, free)
        self.assertTrue(barred["progress"] < 0.1 and barred["stalled"] == 1, barred)
        pit = [{"tick": 0, "do": "set_cost", "rect": [x, 0, 1, 1], "cost": 255} for x in (4, 6)]
        pair = {**guard, "type": {"radius": 0.4, "speed": 4}, "at": [[5.4, 0.4], [5.6, 0.6]]}
        self.assertAlmostEqual(quality(*pit, pair, hold)["overlap_max"], 1 - 0.2 * 2**0.5 / 0.8, 3)

    def test_stress_makes_the_battle_asked_for(self) -> None:
        summary = self.summary("stress", "--units", 700, "--ticks", 40)
        self.assertEqual((summary["units"] + summary["quality"]["fallen"], summary["ticks"]), (700, 40))
        self.assertGreater(summary["quality"]["moving"], 600)
        groups = self.summary("stress", "--units", 100, "--ticks", 700, "--threads", 1)["groups"]
        self.assertEqual([group["fallen"] > 0 for group in groups], [True, True])
        tiny = self.write(b"type octile\nheight 10\nwidth 10\nmap\n" + b"..........\n" * 10, "tiny.map")
        self.assertEqual(self.summary("stress", "--map", tiny, "--units", 40, "--ticks", 5)["units"], 40)
        self.assert_refused(["stress", "--map", tiny, "--units", 41], "40 would")


class Traces(ProgramTest):
    def test_rows_follow_the_units(self) -> None:
        lone = {"tick": 0, "do": "spawn", "group": "lone", "type": "soldier", "at": [[28.123456, 20.5]]}
        game = self.write(scenario(SPAWN, MOVE, lone, {"tick": 4, "do": "remove", "units": [3]}, ticks=9))
        result = self.expect(0, "run", game, "--trace", "-", "--trace-every", 4, "--json")
        rows = rows_of(result.stdout)
        expected = [(4, unit) for unit in range(21)] + [(8, unit) for unit in range(21) if unit != 3]
        self.assertEqual([(int(row["tick"]), int(row["unit"])) for row in rows], expected)
        self.assertEqual(struct.pack("f", float(rows[-1]["x"])), struct.pack("f", 28.123456))
        self.assertIn('"hash"', result.stderr)

    def test_group_names_stay_text(self) -> None:
        plain = ['a,"b"', "two\nlines", "007", "軍 ٣", "%s%n", "semi;colon"]
        formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1"]
        names = plain + formulas
        spawns = [{**SPAWN, "group": name, "count": 1} for name in names]
        trace = self.folder / "trace.csv"
        summary = self.summary("run", self.write(scenario(*spawns, ticks=1)), "--trace", trace)
        self.assertEqual([group["name"] for group in summary["groups"]], names)
        cells = [row["group"] for row in rows_of(trace.read_text("utf-8"))]
        self.assertEqual(cells, plain + ["'" + name for name in formulas])


class Expectations(ProgramTest):
    def test_each_condition_can_fail(self) -> None:
        build = {"tick": 5, "do": "build", "name": "hut", "rect": [28, 20, 2, 2]}
        stacked = {"tick": 0, "do": "spawn", "group": "b", "type": "soldier", "at": [[0.5, 23.5]] * 2}
        pit = [{"tick": 0, "do": "set_cost", "rect": [x, 22, 1, x + 1], "cost": 255} for x in (0, 1)]
        wrong: list[Json] = [
            {"group": "a", "ended": "arrived"},
            {"group": "a", "activity": "holding"},
            {"group": "a", "resting": True},
            {"group": "a", "inside": [20, 0, 12, 24]},
            {"group": "a", "near": [26, 6], "within": 5},
            {"group": "b", "max_overlap": 0.4},
            {"group": "a", "at_least": 21},
            {"group": "a", "at_most": 19},
            {"building": "hut", "standing": False},
            {"building": "hut", "standing": True, "since": 2},
        ]
        right: list[Json] = [
            {"group": "a", "tick": 1, "inside": [0, 0, 12, 12]},
            {"building": "hut", "standing": True},
        ]
        hold = {"tick": 0, "do": "hold", "group": "b"}
        game = self.write(scenario(SPAWN, MOVE, build, *pit, stacked, hold, ticks=10, expect=wrong + right))
        said = self.expect(1, "run", game).stderr
        conditions = ["ended", "activity", "resting", "inside", "near", "max_overlap"]
        self.assertEqual(re.findall(r'unit \d+, \w+ at .* fails "(\w+)"', said), conditions)
        failed = re.findall(r"game\.json: expect\[(\d+)\] failed", said)
        self.assertEqual(failed, [str(index) for index in range(len(wrong))])
        early = self.summary("run", game, "--ticks", 1)["expect"]
        self.assertEqual((early["met"], early["unchecked"]), (1, len(wrong) + 1))


if __name__ == "__main__":
    unittest.main()

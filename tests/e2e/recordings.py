"""Replays and saves: playing on, versions, divergence and differences."""

import json
import subprocess
import unittest
from pathlib import Path

from harness import EVERYTHING, MOVE, REPORT, ROOT, SPAWN, Json, ProgramTest, scenario

SHOVE: Json = {"tick": 41, "do": "impulse", "units": [7], "impulse": [0, 9]}


class PlayingOn(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.replay, self.save = self.folder / "game.replay", self.folder / "game.save"
        self.whole = self.summary("run", EVERYTHING, "--record", self.replay, "--keyframe-every", 30)

    def assert_same_end(self, *words: object) -> Json:
        summary = self.summary(*words)
        for key in ("ticks", "hash", "groups"):
            self.assertEqual(summary[key], self.whole[key])
        return summary

    def test_a_replay_verifies_and_traces_alike(self) -> None:
        self.assertEqual(self.assert_same_end("replay", self.replay)["replay"]["checked_ticks"], 80)
        traces = [
            self.expect(0, *words, "--trace", "-").stdout
            for words in (["run", EVERYTHING], ["replay", self.replay])
        ]
        self.assertEqual(*traces)

    def test_seeking_starts_from_a_keyframe(self) -> None:
        summary = self.assert_same_end("replay", self.replay, "--from", 65)
        self.assertEqual((summary["steps"], summary["replay"]["checked_ticks"]), (15, 20))
        self.assert_refused(["replay", self.replay, "--from", 81], "0 to 80")
        self.assert_refused(["replay", self.replay, "--ticks", 81], "ends at tick 80")

    def test_info(self) -> None:
        info = self.summary("replay", self.replay, "--info")
        self.assertEqual((info["last_tick"], info["keyframes"], info["whole"]), (80, [0, 30, 60], True))

    def test_a_chain_of_saves_equals_never_stopping(self) -> None:
        source: Path = EVERYTHING
        for tick in (0, 1, 2, 3, 20, 21, 55, 70, 80):
            self.expect(0, "run", source, "--ticks", tick, "--save", self.save)
            source = self.save
            self.assert_same_end("run", self.save)
        self.assert_refused(["run", self.save, "--ticks", 79], "before tick 80")

    def test_a_replay_can_be_saved_and_a_save_recorded(self) -> None:
        self.expect(0, "replay", self.replay, "--ticks", 44, "--save", self.save)
        self.assert_same_end("run", self.save, "--record", self.replay)
        self.assertEqual(self.assert_same_end("replay", self.replay)["steps"], 36)

    def test_an_export_runs_to_the_same_hash(self) -> None:
        exported = self.write(self.expect(0, "replay", self.replay, "--export", "-").stdout.encode())
        self.assert_same_end("run", exported)
        self.assertIn(
            {"tick": 55, "do": "demolish", "name": "hut"}, json.loads(exported.read_text())["commands"]
        )


class Versions(ProgramTest):
    def test_the_samples_of_every_format_open_whole_and_run(self) -> None:
        present = self.summary("check", self.record(scenario(), "new"))["format_version"]
        for version in range(1, present + 1):
            for command, kind in (("replay", "replay"), ("run", "save")):
                result = self.expect(0, command, ROOT / f"tests/samples/format-{version}.{kind}", "--json")
                summary = json.loads(result.stdout)
                self.assertEqual(summary["ticks"], 80)
                self.assertEqual([group["name"] for group in summary["groups"]], ["a", "b", "c", "d"])
                self.assertEqual(summary["groups"][0]["units"], 11)

    def test_a_save_of_release_1_with_every_order_is_as_that_release_reported_it(self) -> None:
        save = ROOT / "tests/samples/format-1.every-order.save"
        report = subprocess.run([REPORT, save], capture_output=True, text=True, check=True).stdout
        self.assertEqual(report.splitlines(), save.with_suffix(".txt").read_text().splitlines())
        expected = json.loads((ROOT / "tests/samples/every-order.json").read_text())["expect"]
        self.assertEqual(self.summary("run", save)["expect"]["met"], len(expected))

    def test_hashes_from_other_rules_are_no_desync(self) -> None:
        astray = self.forge(self.record(scenario(SPAWN, MOVE, SHOVE), "game"), "drop", SHOVE["tick"])
        result = self.expect(0, "replay", self.forge(astray, "rules", 0))
        self.assertIn("its hashes belong to those rules", result.stderr)
        self.assertNotRegex(result.stdout + result.stderr, "diverged|desync")

    def test_a_newer_format_is_refused(self) -> None:
        self.assert_refused(
            ["replay", self.forge(self.record(scenario(), "game"), "format", 999)], "999", "upgrade"
        )


class Partings(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.plain = self.record(scenario(), "plain", "--keyframe-every", 50)
        self.shoved = self.record(scenario(SPAWN, MOVE, SHOVE), "shoved", "--keyframe-every", 50)

    def save_of(self, content: Json, tick: int, name: str) -> Path:
        self.expect(0, "run", self.write(content), "--ticks", tick, "--save", self.folder / name)
        return self.folder / name

    def test_a_divergence_names_its_tick_and_part(self) -> None:
        result = self.expect(1, "replay", self.forge(self.shoved, "drop", SHOVE["tick"]))
        self.assertRegex(result.stderr, r"diverged at tick 42, in: .*units")

    def test_diff_names_the_tick_unit_and_field(self) -> None:
        tagged = self.record(
            scenario(SPAWN, MOVE, {"tick": 9, "do": "set_user_data", "units": [7], "user_data": 5}), "tag"
        )
        report = self.summary("diff", self.plain, tagged, status=1)
        self.assertEqual(report["tick"], 10)
        self.assertEqual(
            report["difference"], {"unit": 7, "group": "a", "field": "user_data", "a": 0, "b": 5}
        )
        self.assertRegex(
            self.expect(1, "diff", self.plain, self.shoved).stdout, r"tick 42.*\n.*position of unit \d+"
        )
        self.assertEqual(
            self.summary("diff", self.forge(self.plain, "rules", 0), tagged, status=1)["tick"], 10
        )

    def test_diff_of_a_machine_gone_astray_looks_at_its_keyframes(self) -> None:
        report = self.summary("diff", self.plain, self.forge(self.shoved, "drop", SHOVE["tick"]), status=1)
        self.assertEqual(
            (report["tick"], report["seen_at_tick"], report["difference"]["field"]), (42, 50, "position")
        )

    def test_diff_sees_the_ground_and_the_length(self) -> None:
        paint = {"tick": 5, "do": "set_cost", "rect": [30, 22, 1, 1], "cost": 9}
        bare, painted = self.record(scenario(SPAWN), "bare"), self.record(scenario(SPAWN, paint), "painted")
        difference = self.summary("diff", bare, painted, status=1)["difference"]
        self.assertEqual(difference, {"cell": [30, 22], "field": "cost", "a": 0, "b": 9})
        self.assertEqual(
            self.summary("diff", self.plain, self.record(scenario(ticks=70), "short"), status=1)["tick"], 71
        )

    def test_diff_of_saves(self) -> None:
        save = self.save_of(scenario(), 30, "save")
        for same in (save, self.plain, self.shoved):
            self.assertTrue(self.summary("diff", save, same)["same"])
        later, shoved = self.save_of(scenario(), 31, "later"), self.save_of(
            scenario(SPAWN, MOVE, SHOVE), 30, "other"
        )
        self.assertEqual(self.summary("diff", save, later, status=1)["difference"]["field"], "tick")
        self.assertEqual(self.summary("diff", save, shoved, status=1)["tick"], 42)


if __name__ == "__main__":
    unittest.main()

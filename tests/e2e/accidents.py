"""Killed runs, damaged files, Ctrl-C, closed pipes and full disks: nothing is lost or passes as whole."""

import json
import random
import resource
import signal
import subprocess
import time
import unittest
from pathlib import Path
from typing import Callable

from harness import PATIENCE, PATROL, SPAWN, ProgramTest, command_for, scenario, throng

ENDLESS = scenario(SPAWN, PATROL, ticks=10**9)
SOME_BLOCKS = 8000  # bytes: the first keyframe and more


def disk_with_room_for(size: int) -> Callable[[], None]:
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class Accidents(ProgramTest):
    def start_recording(self, replay: Path, *words: object) -> subprocess.Popen[str]:
        """Gives a run that has written some blocks, and will not end by itself."""
        replay.unlink(missing_ok=True)
        command = command_for("run", self.write(ENDLESS), "--threads", 1, "--record", replay, *words)
        run = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.addCleanup(run.kill)
        while run.poll() is None and not (replay.exists() and replay.stat().st_size > SOME_BLOCKS):
            time.sleep(0.001)
        return run

    def test_a_killed_recording_plays_up_to_its_last_whole_block(self) -> None:
        chance, replay = random.Random(1), self.folder / "replay"
        for _ in range(8):
            run = self.start_recording(replay, "--keyframe-every", chance.choice([7, 600]))
            time.sleep(chance.uniform(0, 0.03))
            run.kill()
            run.communicate()
            result = self.expect(1, "replay", replay, "--threads", 1, "--json")
            self.assertIn("was cut short", result.stderr)
            played = json.loads(result.stdout)
            self.assertTrue(0 < played["ticks"] == played["replay"]["checked_ticks"])
            fresh = self.summary("run", self.write(ENDLESS), "--threads", 1, "--ticks", played["ticks"])
            self.assertEqual(played["hash"], fresh["hash"])

    def test_a_damaged_file_never_passes_as_whole(self) -> None:
        chance, save = random.Random(2), self.folder / "save"
        replay = self.record(scenario(), "replay", "--keyframe-every", 40, "--ticks", 70, "--save", save)
        for command, path in (("replay", replay), ("run", save)):
            whole = path.read_bytes()
            ends = [*range(0, 48, 4), *range(len(whole) - 40, len(whole), 5)]
            places = ends + chance.sample(range(len(whole)), 20)
            cuts = [whole[:at] for at in places]
            flips = [
                whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :] for at in places
            ]
            for index, damaged in enumerate([*cuts, *flips, whole + b"\0", whole + whole]):
                with self.subTest(command=command, index=index):
                    result = throng(command, self.write(damaged, "damaged"), "--threads", 1)
                    self.assertIn(result.returncode, (1, 2) if command == "replay" else (2,))
                    self.assertRegex(result.stderr, r"\Athrong: .*damaged.*\n\Z")

    def test_ctrl_c_finishes_every_output(self) -> None:
        replay, trace, save = self.folder / "replay", self.folder / "trace", self.folder / "save"
        run = self.start_recording(replay, "--trace", trace, "--save", save, "--json")
        run.send_signal(signal.SIGINT)
        summary = json.loads(run.communicate(timeout=PATIENCE)[0])
        self.assertEqual((run.returncode, summary["interrupted"]), (128 + signal.SIGINT, True))
        self.assertEqual(self.summary("replay", replay)["hash"], summary["hash"])
        self.assertEqual(self.summary("run", save, "--ticks", summary["ticks"])["hash"], summary["hash"])
        self.assertEqual(trace.read_text().count("\n"), 1 + summary["ticks"] * summary["units"])

    def test_a_closed_pipe_is_reported_and_the_replay_finished(self) -> None:
        replay = self.folder / "replay"
        command = command_for("run", self.write(ENDLESS), "--trace", "-", "--record", replay)
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
            assert run.stdout and run.stderr
            run.stdout.readline()
            run.stdout.close()
            self.assertIn(b"Broken pipe", run.stderr.read())
        self.assertEqual(run.returncode, 2)
        self.expect(0, "replay", replay)

    def test_a_full_disk_is_reported(self) -> None:
        game, out = self.write(ENDLESS), self.folder / "out"
        for option in ("--trace", "--record"):
            self.assert_refused(
                ["run", game, option, out], "out: cannot write", preexec_fn=disk_with_room_for(SOME_BLOCKS)
            )
        self.assertIn("was cut short", self.expect(1, "replay", out).stderr)
        with out.open("w") as summary:
            words: list[object] = ["run", game, "--ticks", 1]
            self.assert_refused(words, "standard output", stdout=summary, preexec_fn=disk_with_room_for(10))

    def test_a_faulty_scenario_costs_no_older_output(self) -> None:
        game, older = self.write(scenario({**SPAWN, "tick": 50, "count": 999})), self.write(b"older", "older")
        for option in ("--trace", "--record", "--save"):
            self.assert_refused(["run", game, option, older], "do not fit")
            self.assertEqual(older.read_bytes(), b"older")

    def test_a_failed_save_leaves_the_old_one(self) -> None:
        game, save = self.write(scenario()), self.folder / "save"
        self.expect(0, "run", game, "--ticks", 10, "--save", save)
        before = save.read_bytes()
        self.assert_refused(
            ["run", save, "--save", save], "save: cannot write", preexec_fn=disk_with_room_for(200)
        )
        self.assertEqual(save.read_bytes(), before)
        self.assertEqual(sorted(self.folder.iterdir()), [game, save])


if __name__ == "__main__":
    unittest.main()

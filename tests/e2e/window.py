"""Plays the program in a real window, under Xvfb and through xdotool.

Usage: window.py PROGRAM
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any, Callable

PROGRAM = str(Path(sys.argv.pop(1)).resolve())
SKIPPED = 77  # as Meson reads an exit status
PATIENCE = 120  # seconds, for a loaded machine under sanitizers
WIDTH, HEIGHT, ZOOM = 1000, 600, 10
SCENARIO = {
    "version": 1,
    "ticks": 10,
    "map": {"width": WIDTH // ZOOM, "height": HEIGHT // ZOOM},
    "types": {"soldier": {"radius": 0.5, "speed": 4}},
    "commands": [
        {"tick": 0, "do": "spawn", "group": "near", "type": "soldier", "count": 20, "area": [22, 22, 8, 8]},
        {"tick": 0, "do": "spawn", "group": "far", "type": "soldier", "count": 5, "area": [70, 10, 5, 5]},
    ],
}


def wait_for(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the window did not answer")
        time.sleep(0.05)


def point_at(x: float, y: float) -> str:
    """The xdotool words that put the pointer on a place on the map."""
    return f"mousemove {round(x * ZOOM)} {round(y * ZOOM)}"


class Sandbox(unittest.TestCase):
    """A folder with the scenario in it, and an environment with no display."""

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        (self.folder / "scene.json").write_text(json.dumps(SCENARIO))
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER", "THRONG_FONT")
        self.environment = {name: value for name, value in os.environ.items() if name not in hidden}

    def call(self, *words: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            words, cwd=self.folder, env=self.environment, capture_output=True, text=True, timeout=PATIENCE
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def summary(self, *words: str) -> dict[str, Any]:
        return dict(json.loads(self.call(PROGRAM, *words, "--json").stdout))


class WithoutDisplay(Sandbox):
    def png_size(self, name: str) -> tuple[int, int]:
        data = (self.folder / name).read_bytes()
        self.assertEqual(data[:4], b"\x89PNG")
        return int.from_bytes(data[16:20], "big"), int.from_bytes(data[20:24], "big")

    def test_view_says_what_to_use_instead(self) -> None:
        self.assertIn("--png", self.call(PROGRAM, "view", "scene.json", status=2).stderr)

    def test_pictures_and_frames_leave_the_hash_alone(self) -> None:
        drawing = "--png end.png --frames film --frame-every 4 --overlays all --size 320x200".split()
        self.assertEqual(self.summary("run", "scene.json", *drawing)["hash"], self.summary("run", "scene.json")["hash"])
        self.assertEqual(self.png_size("end.png"), (320, 200))
        self.assertEqual(sorted(os.listdir(self.folder / "film")), ["000001.png", "000002.png"])

    def test_a_picture_takes_the_shape_of_its_area(self) -> None:
        self.call(PROGRAM, "run", "scene.json", "--png", "end.png", "--area", "10,10,40,20")
        self.assertEqual(self.png_size("end.png"), (1280, 640))

    def test_a_picture_does_without_a_font(self) -> None:
        self.environment["THRONG_FONT"] = "missing.ttf"
        self.assertIn("missing.ttf", self.call(PROGRAM, "run", "scene.json", "--png", "end.png").stderr)
        self.assertEqual(self.png_size("end.png"), (1280, 768))

    def test_bad_options_are_explained(self) -> None:
        for words, explanation in [
            ("--png end.png --overlays contors", '"contours"'),
            ("--png end.png --size 100", "WIDTHxHEIGHT"),
            ("--png end.png --size 99999x100", "8192"),
            ("--png end.png --area 0,0,0,5", "at least 1"),
            ("--png nowhere/end.png", "nowhere"),
            ("--frames scene.json", "scene.json"),
            ("--overlays mesh", "--png"),
        ]:
            with self.subTest(words):
                self.assertIn(explanation, self.call(PROGRAM, "run", "scene.json", *words.split(), status=2).stderr)
        self.assertEqual(os.listdir(self.folder), ["scene.json"])


class InWindow(Sandbox):
    def start(self, *words: str) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(words, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def setUp(self) -> None:
        super().setUp()
        server = self.start("Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-nolisten", "tcp", "-noreset")
        assert server.stdout
        self.environment.update(
            DISPLAY=":" + server.stdout.readline().decode().strip(),
            SDL_VIDEODRIVER="x11",
            SDL_RENDER_DRIVER="software",
            SDL_FRAMEBUFFER_ACCELERATION="0",
            DBUS_SESSION_BUS_ADDRESS="disabled:",  # SDL would look for a desktop's bus, and libdbus leaks
            DBUS_SYSTEM_BUS_ADDRESS="disabled:",
            THRONG_SCALE="1",
        )

    def xdotool(self, *steps: str) -> None:
        self.call("xdotool", *" ".join(steps).split())

    def open_window(self, *words: str) -> subprocess.Popen[bytes]:
        """The window fills the screen, and the map fills the window."""
        area = f"0,0,{WIDTH // ZOOM},{HEIGHT // ZOOM}"
        viewer = self.start(PROGRAM, "view", *words, "--paused", "--size", f"{WIDTH}x{HEIGHT}", "--area", area)
        self.xdotool("search --sync --onlyvisible --name Throng windowfocus --sync")
        self.take_save()
        return viewer

    def take_save(self) -> str:
        """Presses F5. Once the file is there, all earlier input has been taken and a frame is under way."""
        name = f"throng-{len(list(self.folder.glob('*.save'))) + 1}.save"
        self.xdotool("key F5")
        wait_for((self.folder / name).exists)
        return name

    def quit(self, viewer: subprocess.Popen[bytes]) -> None:
        self.xdotool("key ctrl+q")
        self.assertEqual(viewer.wait(PATIENCE), 0)

    def step(self, ticks: int) -> None:
        self.xdotool(f"key --delay 2 --repeat {ticks} period")
        self.take_save()

    def test_a_played_game_verifies_headless_and_holds_its_commands(self) -> None:
        viewer = self.open_window("scene.json", "--record", "game.replay", "--save", "end.state")
        self.xdotool(point_at(20, 20), "mousedown 1", point_at(32, 32), "mouseup 1", point_at(60, 26), "click 3")
        self.step(20)
        self.xdotool("key b", point_at(38, 26), "click 1")
        self.step(20)
        self.xdotool("key space sleep 0.5")
        self.quit(viewer)

        replayed = self.summary("replay", "game.replay")
        self.call(PROGRAM, "replay", "game.replay", "--export", "played.json")
        self.assertGreater(replayed["ticks"], 40)
        self.assertEqual(replayed["hash"], self.summary("run", "end.state", "--ticks", str(replayed["ticks"]))["hash"])
        move, build = json.loads((self.folder / "played.json").read_text())["commands"][2:]
        self.assertEqual((move["tick"], move["do"], move["group"]), (0, "move", "near"))
        self.assertEqual([round(coordinate) for coordinate in move["to"]], [60, 26])
        self.assertEqual((build["tick"], build["do"], build["rect"]), (20, "build", [36, 24, 4, 4]))

    def test_scrubbing_both_ways_shows_the_recorded_states(self) -> None:
        order = {"tick": 0, "do": "move", "group": "near", "to": [90, 50]}
        (self.folder / "long.json").write_text(json.dumps({**SCENARIO, "ticks": 400, "commands": [*SCENARIO["commands"], order]}))
        self.call(PROGRAM, "run", "long.json", "--record", "game.replay", "--keyframe-every", "100")
        viewer = self.open_window("game.replay", "--overlays", "all")
        ticks = []
        for gesture in ["mousemove 700 573 click 1", "mousemove 500 573 click 1", "key comma"]:
            self.xdotool(gesture)
            save = self.take_save()
            ticks.append(self.summary("check", save)["first_tick"])
            until = ("--ticks", str(ticks[-1]))
            self.assertEqual(self.summary("run", save, *until)["hash"], self.summary("run", "long.json", *until)["hash"])
        self.quit(viewer)
        self.assertTrue(ticks[0] > ticks[1] + 100 and ticks[1] == ticks[2] + 1, ticks)


if __name__ == "__main__":
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        print("Xvfb and xdotool are needed")
        sys.exit(SKIPPED)
    unittest.main()

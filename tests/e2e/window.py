"""Pictures without a display, and play in a real window under Xvfb, through xdotool.

THRONG_WITHOUT_VIEWER names the program as a build without SDL2 has it.
"""

import json
import os
import shutil
import subprocess
import time
import unittest
from typing import Any, Callable

from harness import PATIENCE, PROGRAM, ProgramTest

WIDTH, HEIGHT, ZOOM = 1000, 600, 10
SCENARIO: dict[str, Any] = {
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


class Sandbox(ProgramTest):
    """Runs the program in the folder with the scenario, with no display."""

    def setUp(self) -> None:
        super().setUp()
        self.write(SCENARIO, "scene.json")
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER", "THRONG_FONT")
        self.environment = {name: value for name, value in os.environ.items() if name not in hidden}
        # SDL would look for a desktop's bus, and libdbus leaks when there is none.
        self.environment.update(DBUS_SESSION_BUS_ADDRESS="disabled:", DBUS_SYSTEM_BUS_ADDRESS="disabled:")

    def expect(self, status: int, *words: object, **options: Any) -> subprocess.CompletedProcess[str]:
        return super().expect(status, *words, cwd=self.folder, env=self.environment, **options)


class WithoutDisplay(Sandbox):
    def png_size(self, name: str) -> tuple[int, int]:
        data = (self.folder / name).read_bytes()
        self.assertEqual(data[:4], b"\x89PNG")
        return int.from_bytes(data[16:20], "big"), int.from_bytes(data[20:24], "big")

    def test_view_says_what_to_use_instead(self) -> None:
        self.assertRegex(self.expect(2, "view", "scene.json").stderr, r"^throng: .*no display.*--png.*\n$")

    def test_view_does_not_write_over_what_it_reads(self) -> None:
        for option in ("--record", "--save", "--export"):
            self.assert_refused(["view", "scene.json", option, "./scene.json"], "would write over")

    def test_a_build_without_the_viewer_runs_but_refuses_to_draw(self) -> None:
        server = os.path.abspath(os.environ["THRONG_WITHOUT_VIEWER"])
        self.expect(0, "run", "scene.json", executable=server)
        for words in ("view", "run scene.json --png end.png", "run scene.json --frames film"):
            self.assert_refused([*words.split()], "SDL2", "-Dviewer=enabled", executable=server)

    def test_pictures_and_frames_leave_the_hash_alone(self) -> None:
        drawing = "--png end.png --frames film --frame-every 4 --overlays all --size 320x200".split()
        self.assertEqual(self.summary("run", "scene.json", *drawing)["hash"], self.summary("run", "scene.json")["hash"])
        self.assertEqual(self.png_size("end.png"), (320, 200))
        self.assertEqual(sorted(os.listdir(self.folder / "film")), ["000001.png", "000002.png"])
        self.assertIn("earlier film", self.expect(0, "run", "scene.json", "--frames", "film", "--ticks", 1).stderr)

    def test_a_picture_takes_the_shape_of_its_area(self) -> None:
        self.expect(0, "run", "scene.json", "--png", "end.png", "--area", "10,10,40,20")
        self.assertEqual(self.png_size("end.png"), (1280, 640))

    def test_a_picture_does_without_a_font(self) -> None:
        self.environment["THRONG_FONT"] = "missing.ttf"
        self.assertIn("missing.ttf", self.expect(0, "run", "scene.json", "--png", "end.png").stderr)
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
            ("--show-level 1", "--png"),
            ("--png end.png --show-level 8", "0 to 7"),
            ("--png end.png --show-team red", "0 to 63"),
            ("--png end.png --show-class defualt", '"default"'),
        ]:
            with self.subTest(words):
                self.assert_refused(["run", "scene.json", *words.split()], explanation)
        self.assertEqual(os.listdir(self.folder), ["scene.json"])


@unittest.skipUnless(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb and xdotool are needed")
class InWindow(Sandbox):
    def start(self, *words: str) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(words, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def setUp(self) -> None:
        super().setUp()
        server = self.start(*f"Xvfb -displayfd 1 -screen 0 {WIDTH}x{HEIGHT}x24 -nolisten tcp -noreset".split())
        assert server.stdout
        self.environment.update(
            DISPLAY=":" + server.stdout.readline().decode().strip(),
            SDL_VIDEODRIVER="x11",
            SDL_RENDER_DRIVER="software",
            SDL_FRAMEBUFFER_ACCELERATION="0",
            THRONG_SCALE="1",
        )

    def xdotool(self, *steps: str) -> None:
        subprocess.run(["xdotool", *" ".join(steps).split()], env=self.environment, timeout=PATIENCE, check=True)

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

    def test_without_a_font_the_window_says_why_it_does_not_open(self) -> None:
        self.environment["THRONG_FONT"] = "missing.ttf"
        self.assert_refused(["view", "scene.json"], "missing.ttf", "font")

    def test_a_played_game_verifies_headless_and_holds_its_commands(self) -> None:
        viewer = self.open_window("scene.json", "--record", "game.replay", "--save", "end.state")
        self.xdotool(point_at(20, 20), "mousedown 1", point_at(32, 32), "mouseup 1", point_at(60, 26), "click 3")
        self.step(20)
        self.xdotool("key b", point_at(38, 26), "click 1")
        self.step(20)
        self.xdotool("key space sleep 0.5")
        self.quit(viewer)

        replayed = self.summary("replay", "game.replay")
        self.expect(0, "replay", "game.replay", "--export", "played.json")
        self.assertGreater(replayed["ticks"], 40)
        self.assertEqual(replayed["hash"], self.summary("run", "end.state", "--ticks", str(replayed["ticks"]))["hash"])
        move, build = json.loads((self.folder / "played.json").read_text())["commands"][2:]
        self.assertEqual((move["tick"], move["do"], move["group"]), (0, "move", "near"))
        self.assertEqual([round(coordinate) for coordinate in move["to"]], [60, 26])
        self.assertEqual((build["tick"], build["do"], build["rect"]), (20, "build", [36, 24, 4, 4]))

    def test_a_deck_is_dragged_out_and_an_order_goes_onto_the_level_shown(self) -> None:
        viewer = self.open_window("scene.json", "--export", "played.json", "--show-level", "0")
        self.xdotool("key d", point_at(40.5, 20.5), "mousedown 1", point_at(59.5, 29.5), "mouseup 1 key v ctrl+a")
        self.xdotool(point_at(50, 25), "click 3 key l click 3")
        self.quit(viewer)
        deck, *moves = json.loads((self.folder / "played.json").read_text())["commands"][2:]
        self.assertEqual((deck["do"], deck["rect"], deck["ends"]), ("deck", [40, 20, 20, 10], ["left", "right"]))
        self.assertEqual([move.get("level", 0) for move in moves], [0, 1])

    def test_spawned_fighters_attack_and_the_recording_has_their_blows(self) -> None:
        self.write({**SCENARIO, "commands": []}, "empty.json")
        viewer = self.open_window("empty.json", "--record", "game.replay", "--export", "played.json")
        self.xdotool("key u", point_at(20, 26), "click 1 key t key --repeat 7 bracketleft")
        self.xdotool(point_at(32.5, 26.5), "click 1 key v")
        self.xdotool(point_at(14, 20), "mousedown 1", point_at(26, 32), "mouseup 1")
        self.xdotool(point_at(32.5, 26.5), "click 3 key a keydown shift", point_at(20, 40), "click 1 keyup shift")
        self.step(200)
        self.quit(viewer)

        commands = json.loads((self.folder / "played.json").read_text())["commands"]
        self.assertEqual([command["do"] for command in commands], ["spawn", "spawn", "attack", "attack_move"])
        replayed = self.summary("replay", "game.replay")
        self.assertEqual(replayed["quality"]["fallen"], 1)
        self.assertEqual(replayed["hash"], self.summary("run", "played.json")["hash"])

    def test_scrubbing_both_ways_shows_the_recorded_states(self) -> None:
        order = {"tick": 0, "do": "move", "group": "near", "to": [90, 50]}
        self.write({**SCENARIO, "ticks": 400, "commands": [*SCENARIO["commands"], order]}, "long.json")
        self.expect(0, "run", "long.json", "--record", "game.replay", "--keyframe-every", "100")
        viewer = self.open_window("game.replay", "--overlays", "all")
        ticks = []
        for gesture in ["mousemove 700 573 click 1", "mousemove 500 573 click 1", "key comma"]:
            self.xdotool(gesture)
            save = self.take_save()
            ticks.append(self.summary("check", save)["first_tick"])
            until = ("--ticks", str(ticks[-1]))
            shown, unwatched = (self.summary("run", source, *until)["hash"] for source in (save, "long.json"))
            self.assertEqual(shown, unwatched)
        self.quit(viewer)
        self.assertTrue(ticks[0] > ticks[1] + 100 and ticks[1] == ticks[2] + 1, ticks)


if __name__ == "__main__":
    unittest.main()

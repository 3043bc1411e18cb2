"""What the tests of the command line share. Each is run as: SCRIPT PROGRAM FORGE REPORT."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

PROGRAM, FORGE, REPORT = (str(Path(sys.argv.pop(1)).resolve()) for _ in range(3))
ROOT = Path(__file__).resolve().parents[2]
EVERYTHING = ROOT / "tests/samples/everything.json"
PATIENCE = 300  # seconds, for a loaded machine under sanitizers

Json = dict[str, Any]
SPAWN: Json = {"tick": 0, "do": "spawn", "group": "a", "type": "soldier", "count": 20, "area": [2, 2, 8, 8]}
MOVE: Json = {"tick": 0, "do": "move", "group": "a", "to": [26.5, 6.5]}
PATROL: Json = {**MOVE, "do": "patrol"}


def scenario(*commands: Json, **changes: Any) -> Json:
    """A small scenario with a wall, and by default a squad that walks round it."""
    return {
        "version": 1,
        "ticks": 100,
        "map": {"width": 32, "height": 24, "walls": [[15, 0, 2, 14]]},
        "types": {"soldier": {"radius": 0.5, "speed": 4}},
        "commands": list(commands or (SPAWN, MOVE)),
        **changes,
    }


def command_for(*words: object) -> list[str]:
    return [PROGRAM, *map(str, words)]


def throng(*words: object, **options: Any) -> subprocess.CompletedProcess[str]:
    options.setdefault("stdout", subprocess.PIPE)
    return subprocess.run(
        command_for(*words),
        stderr=subprocess.PIPE,
        encoding="utf-8",
        timeout=PATIENCE,
        check=False,
        **options,
    )


class ProgramTest(unittest.TestCase):
    """Gives each test a folder of its own."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, content: Json | bytes, name: str = "game.json") -> Path:
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content, indent=1).encode())
        return path

    def expect(self, status: int, *words: object, **options: Any) -> subprocess.CompletedProcess[str]:
        result = throng(*words, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def summary(self, *words: object, status: int = 0) -> Json:
        return json.loads(self.expect(status, *words, "--json").stdout)

    def assert_refused(self, words: list[object], *phrases: str, **options: Any) -> None:
        result = self.expect(2, *words, **options)
        self.assertFalse(result.stdout)
        for phrase in phrases:
            self.assertIn(phrase, result.stderr)

    def record(self, content: Json, name: str, *words: object) -> Path:
        self.expect(0, "run", self.write(content), "--record", self.folder / name, *words)
        return self.folder / name

    def forge(self, path: Path, change: str, number: int) -> Path:
        forged = subprocess.run([FORGE, str(path), change, str(number)], stdout=subprocess.PIPE, check=True)
        return self.write(forged.stdout, f"{change}-{path.name}")

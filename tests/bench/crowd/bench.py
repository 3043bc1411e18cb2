"""Building the programs and running them by turns with the yardstick."""

import json
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .scenes import Ground, Scenario

YARDSTICK_UNITS = 10_000

Summary = dict[str, Any]  # what `throng run --json` prints


class BenchError(Exception):
    """Says why a figure cannot be taken."""


@dataclass
class Trial:
    """One run of a scene, and the yardstick's nanoseconds for a unit and tick just before it."""

    summary: Summary
    yardstick_ns: float

    def ticks_in_d(self, figure: str) -> float:
        """A figure of the step's time, as a multiple of the yardstick's whole tick."""
        return float(self.summary["step_ms"][figure]) * 1e6 / (self.yardstick_ns * YARDSTICK_UNITS)

    def unit_ns(self) -> float:
        """CPU time for one unit and tick."""
        return float(self.summary["step_ms"]["cpu_mean"] * 1e6 / max(self.summary["units"], 1))

    def megabytes(self) -> float:
        return float(self.summary["memory"]["process_peak_bytes"]) / 1e6


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, capture_output=True, text=True, check=False)
    except OSError as error:
        raise BenchError(f"cannot run {words[0]}: {error.strerror}") from error
    if done.returncode != 0:
        raise BenchError(f"{' '.join(words)} failed:\n{(done.stderr or done.stdout).strip()}")
    return done.stdout


def median_of(trials: list[Trial], figure: Callable[[Trial], float]) -> float:
    return statistics.median(figure(trial) for trial in trials)


@dataclass
class Bench:
    """A build to measure, and a folder for the scenes."""

    build: Path
    scratch: Path
    rounds: int
    given_map: Path | None

    def program(self, name: str) -> Path:
        """Builds a program, and gives its path."""
        target = name if name == "throng" else f"tests/bench/crowd/{name}"
        output_of("ninja", "-C", self.build, target)
        return self.build / target

    def yardstick_ns(self) -> float:
        try:
            yardstick = self.program("bench_yardstick")
        except BenchError as error:
            advice = f"install librecast-dev and g++, then run `meson setup --reconfigure {self.build}`"
            raise BenchError(f"{error}\nThe yardstick is DetourCrowd: {advice}") from error
        return float(output_of(yardstick))

    def ground(self, source: Path | int) -> Ground:
        """A map file, or a generated map of that side."""
        text = output_of(self.program("bench_map"), source)
        path = source if isinstance(source, Path) else self.scratch / f"{source}.map"
        if isinstance(source, int):
            path.write_text(text)
        return Ground(path, text.splitlines()[4:])

    def write(self, name: str, scene: Scenario) -> Path:
        path = self.scratch / f"{name}.json"
        path.write_text(json.dumps(scene))
        return path

    def run(self, scene: Path, threads: int, *options: object) -> Summary:
        summary: Summary = json.loads(
            output_of(self.program("throng"), "run", scene, "--json", "--threads", threads, *options)
        )
        return summary

    def trials(self, scene: Path, threads: int) -> list[Trial]:
        return [
            Trial(yardstick_ns=self.yardstick_ns(), summary=self.run(scene, threads))
            for _ in range(self.rounds)
        ]

"""Building the programs and running them by turns with the yardstick."""

import json
import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
        step_ms = self.summary["step_ms"]
        return float(self.summary["unit_step_ns"] * step_ms["cpu_mean"] / step_ms["mean"])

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


@contextmanager
def busy_program() -> Iterator[None]:
    """Keeps all the cores but one busy."""
    command = [sys.executable, "-c", "while True: pass"]
    spinners = [subprocess.Popen(command) for _ in range(max((os.cpu_count() or 1) - 1, 1))]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def median_of(trials: list[Trial], figure: Callable[[Trial], float]) -> float:
    return statistics.median(figure(trial) for trial in trials)


@dataclass
class Bench:
    """A build to measure, and a folder for the scenes."""

    build: Path
    scratch: Path
    rounds: int
    given_map: Path | None
    simd: str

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

    def run(self, scene: Path, threads: int | None, *options: object) -> Summary:
        """With no count of threads, the engine chooses."""
        options += ("--simd", self.simd, *(("--threads", threads) if threads else ()))
        summary: Summary = json.loads(output_of(self.program("throng"), "run", scene, "--json", *options))
        return summary

    def trials(self, scene: Path, threads: int) -> list[Trial]:
        return [
            Trial(yardstick_ns=self.yardstick_ns(), summary=self.run(scene, threads))
            for _ in range(self.rounds)
        ]

"""Runs one march by turns from C and from each binding."""

import shutil
from pathlib import Path

from .bench import Bench, BenchError, output_of

ROOT = Path(__file__).resolve().parents[3]
PACKAGES, SOURCES = ROOT / "build/bindings", ROOT / "tests/bench/bindings"
WARM_TICKS, TICKS = 200, 1000  # the first let a just-in-time compiler finish


def commands() -> dict[str, list[object]]:
    """Builds the packages, and gives the command of each march. C's comes first, and writes the snapshot."""
    output_of(ROOT / "bindings/build", "python", "csharp", "js")
    output_of("ninja", "-C", ROOT / "build", "tests/bench/bindings/bench_march")
    program = PACKAGES / "csharp/March.exe"
    output_of("mcs", "-optimize", f"-r:{PACKAGES}/csharp/Throng.Net.dll", f"-out:{program}", SOURCES / "March.cs")
    return {
        "C": [ROOT / "build/tests/bench/bindings/bench_march"],
        "Python": ["/usr/bin/python3", shutil.copy(SOURCES / "march.py", PACKAGES / "python")],
        "C#": ["mono", program],
        "WebAssembly": ["node", shutil.copy(SOURCES / "march.mjs", PACKAGES / "js")],
    }


def tick_seconds(bench: Bench) -> dict[str, list[float]]:
    """The CPU time of a step and a bulk read, in each round."""
    marches, hashes = commands(), set()
    times: dict[str, list[float]] = {name: [] for name in marches}
    for _ in range(bench.rounds):
        for name, command in marches.items():
            seconds, reached = output_of(*command, bench.scratch / "march.snapshot", WARM_TICKS, TICKS).split()
            times[name].append(float(seconds) / TICKS)
            hashes.add(reached)
    if len(hashes) > 1:
        raise BenchError("the bindings did not all reach the hash of C, so they did not do the same work")
    return times

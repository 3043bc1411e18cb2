"""Runs one march by turns from C and from each binding."""

import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

from .bench import Bench, BenchError, output_of

ROOT = Path(__file__).resolve().parents[3]
PACKAGES, SOURCES = ROOT / "build/bindings", ROOT / "tests/bench/bindings"
WARM_TICKS = 200  # which let a just-in-time compiler finish
TURNS, TURN_TICKS = 100, 10  # short turns share the machine's changes of speed out evenly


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


def play(march: "subprocess.Popen[str]", ticks: int) -> float:
    """Gives the CPU seconds that the march has used so far."""
    assert march.stdin and march.stdout
    print(ticks, file=march.stdin, flush=True)
    if answer := march.stdout.readline():
        return float(answer)
    raise BenchError(f"{march.args} failed")


def one_round(marches: list[list[object]], snapshot: Path) -> list[float]:
    with ExitStack() as stack:
        running, began = [], []
        for command in marches:
            words = [str(word) for word in [*command, snapshot]]
            march = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            running.append(stack.enter_context(march))
            began.append(play(march, WARM_TICKS))
        turns = [[play(march, TURN_TICKS) for march in running] for _ in range(TURNS)]
        if len({march.communicate()[0] for march in running}) > 1:
            raise BenchError("the bindings did not all reach the hash of C, so they did not do the same work")
    return [(last - first) / (TURNS * TURN_TICKS) for first, last in zip(began, turns[-1])]


def tick_seconds(bench: Bench) -> dict[str, tuple[float, ...]]:
    """The CPU time of a step and a bulk read, in each round."""
    marches = commands()
    rounds = [one_round(list(marches.values()), bench.scratch / "march.snapshot") for _ in range(bench.rounds)]
    return dict(zip(marches, zip(*rounds)))

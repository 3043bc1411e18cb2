"""The benchmark's command line."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from . import plot
from .bench import Bench, BenchError, output_of
from .rows import ROWS, Figure, any_scene

ROOT = Path(__file__).resolve().parents[3]
ABOUT = """Times the engine by turns with DetourCrowd on a march of 10,000. d is DetourCrowd's time for one
unit and tick, and D its time for the whole tick. Exits with 1 if a target is missed."""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=ABOUT)
    what = f"one of {', '.join(ROWS)}, or a scenario; one named after a row is held to its targets (default: every row)"
    parser.add_argument("rows", nargs="*", metavar="ROW|SCENARIO", help=what)
    parser.add_argument(
        "--rounds", type=int, default=3, metavar="N", help="take the median of N turns (default: 3)"
    )
    parser.add_argument(
        "--map", type=Path, metavar="FILE", help="for war-50k, errands-2k and field (default: generated)"
    )
    parser.add_argument(
        "--plot", type=Path, metavar="SVG", help="draw cost against units, and run only the rows named"
    )
    parser.add_argument("--simd", default="auto", metavar="SET", help="as for `throng run` (default: auto)")
    parser.add_argument("--build", type=Path, default=ROOT / "build", metavar="DIR", help="(default: build)")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    for name in arguments.rows:
        if name not in ROWS and not Path(name).is_file():
            parser.error(f"{name} is no file and no row; the rows are {', '.join(ROWS)}")
    return arguments


def figures_of(bench: Bench, name: str) -> Iterator[Figure]:
    if name in ROWS:
        return ROWS[name](bench, None)
    scene = Path(name)
    return ROWS[scene.stem](bench, scene) if scene.stem in ROWS else any_scene(bench, scene)


def print_line(scene: str, name: str, value: str, target: str, verdict: str, beside: str) -> None:
    print(f"{scene:<11} {name:<15} {value:>8} {target:>8} {verdict:<6} {beside}".rstrip(), flush=True)


def report(bench: Bench, names: list[str]) -> bool:
    """Gives whether every target was met."""
    all_met = True
    if names:
        print_line("Scene", "Figure", "Measured", "Target", "", "")
    for name in names:
        for figure in figures_of(bench, name):
            target = figure.at_least or figure.at_most
            verdict = "" if target is None else "met" if figure.is_met() else "MISSED"
            shown = "" if target is None else figure.form.format(target)
            print_line(
                Path(name).stem, figure.name, figure.form.format(figure.value), shown, verdict, figure.beside
            )
            all_met = all_met and figure.is_met()
    return all_met


def main() -> int:
    arguments = parse_arguments()
    try:
        if not (arguments.build / "build.ninja").exists():
            output_of("meson", "setup", arguments.build, ROOT)
        build = arguments.build.resolve()
        given_map = arguments.map and arguments.map.resolve()
        bench = Bench(build, build / "bench-scenes", arguments.rounds, given_map, arguments.simd)
        bench.scratch.mkdir(exist_ok=True)
        all_met = report(bench, arguments.rows or ([] if arguments.plot else list(ROWS)))
        if arguments.plot:
            plot.draw(bench, arguments.plot)
    except (BenchError, OSError, ValueError) as error:
        print(f"tests/bench/run: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0 if all_met else 1

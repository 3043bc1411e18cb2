"""The figures that have targets: what each row runs, and how it is judged."""

import json
import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from . import bindings, scenes
from .bench import Bench, Summary, Trial, busy_program, median_of, output_of

WAR_MAP_SIDE, FIELD_MAP_SIDE = 1024, 512
MOST_SLOWDOWN = 1.25  # of the default threads, against one
MARCH_TICKS = {1_000: 1000, 10_000: 400, 100_000: 200, 1_000_000: 100}


@dataclass
class Figure:
    """A measurement. `form` shows it and its target."""

    name: str
    form: str
    value: float
    at_least: float | None = None
    at_most: float | None = None
    beside: str = ""

    def is_met(self) -> bool:
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )


# A row takes the scene to run in place of its own, if the user gave one.
Row = Callable[[Bench, Path | None], Iterator[Figure]]


def movement(summary: Summary) -> str:
    quality = summary["quality"]
    return f"progress {quality['progress']:.0%}, overlap {quality['overlap_mean']:.1%} mean, {quality['overlap_max']:.0%} worst"


def unit_cost(trials: list[Trial], target: float | None) -> Figure:
    ratio = median_of(trials, lambda trial: trial.yardstick_ns / trial.unit_ns())
    times = f"{median_of(trials, Trial.unit_ns):.0f} ns, d {median_of(trials, lambda trial: trial.yardstick_ns):.0f} ns"
    return Figure(
        "unit and tick", "d/{:.1f}", ratio, at_least=target, beside=f"{times}; {movement(trials[0].summary)}"
    )


def tick_cost(trials: list[Trial], figure: str, target: float | None) -> Figure:
    ratio = median_of(trials, lambda trial: trial.ticks_in_d(figure))
    milliseconds = median_of(trials, lambda trial: trial.summary["step_ms"][figure])
    return Figure(
        f"{figure} tick",
        "{:.2f} D",
        ratio,
        at_most=target,
        beside=f"{milliseconds:.1f} ms; {movement(trials[0].summary)}",
    )


def memory(trials: list[Trial], target: float | None) -> Figure:
    return Figure("memory", "{:.0f} MB", max(trial.megabytes() for trial in trials), at_most=target)


def march_scene(bench: Bench, units: int) -> Path:
    ticks = MARCH_TICKS[min(MARCH_TICKS, key=lambda count: max(count / units, units / count))]
    return bench.write(f"march-{units}", scenes.march(units, ticks))


def march(units: int, target: float) -> Row:
    def row(bench: Bench, given: Path | None) -> Iterator[Figure]:
        yield unit_cost(bench.trials(given or march_scene(bench, units), 1), target)

    return row


def time_ratio(
    bench: Bench, first: tuple[Path, int | None], second: tuple[Path, int | None], figure: str
) -> tuple[float, str]:
    """Runs two scenes, each with its count of threads, by turns."""
    pairs = [(bench.run(*first), bench.run(*second)) for _ in range(bench.rounds)]
    ratio = statistics.median(one["step_ms"][figure] / other["step_ms"][figure] for one, other in pairs)
    return (
        ratio,
        " and ".join(f"{summary['step_ms'][figure]:.2f} ms" for summary in pairs[0])
        + f"; {movement(pairs[0][1])}",
    )


def march_100k(bench: Bench, given: Path | None) -> Iterator[Figure]:
    scene = given or march_scene(bench, 100_000)
    yield unit_cost(bench.trials(scene, 1), 17)
    ratio, beside = time_ratio(bench, (scene, 1), (scene, 2), "mean")
    yield Figure("two threads", "{:.2f} x", ratio, at_least=1.7, beside=beside)


def march_1m(bench: Bench, given: Path | None) -> Iterator[Figure]:
    trials = bench.trials(given or march_scene(bench, 1_000_000), 2)
    yield tick_cost(trials, "p50", 3.5)
    yield memory(trials, 400)


def clash_10k(bench: Bench, given: Path | None) -> Iterator[Figure]:
    yield unit_cost(bench.trials(given or bench.write("clash", scenes.clash(10_000, 400)), 1), 8)


def battle_10k(bench: Bench, given: Path | None) -> Iterator[Figure]:
    trials = bench.trials(given or bench.write("battle", scenes.battle(10, 600)), 1)
    yield unit_cost(trials, None)
    yield tick_cost(trials, "max", None)


def war_scene(bench: Bench) -> Path:
    return bench.write("war", scenes.war(bench.ground(bench.given_map or WAR_MAP_SIDE), 200, 600))


def war_50k(bench: Bench, given: Path | None) -> Iterator[Figure]:
    scene = given or war_scene(bench)
    yield unit_cost(bench.trials(scene, 1), None)
    trials = bench.trials(scene, 2)
    for figure, target in (("mean", 0.6), ("p99", 1.2), ("max", 3.5)):
        yield tick_cost(trials, figure, target)
    yield memory(trials, 300)


def threads(bench: Bench, given: Path | None) -> Iterator[Figure]:
    """What a second thread gains, and what the default loses where threads cannot help."""
    war = given or war_scene(bench)
    ratio, beside = time_ratio(bench, (war, 1), (war, 2), "mean")
    yield Figure("two threads", "{:.2f} x", ratio, at_least=1.7, beside=beside)
    small = bench.write("small", scenes.clash(200, 400))
    ratio, beside = time_ratio(bench, (small, None), (small, 1), "mean")
    yield Figure("small world", "{:.2f} x", ratio, at_most=MOST_SLOWDOWN, beside=beside)
    for name, scene in (("small", small), ("march", march_scene(bench, 10_000)), ("war", war)):
        with busy_program():
            ratio, beside = time_ratio(bench, (scene, None), (scene, 1), "mean")
        yield Figure(f"{name}, shared", "{:.2f} x", ratio, at_most=MOST_SLOWDOWN, beside=beside)


def errands_2k(bench: Bench, given: Path | None) -> Iterator[Figure]:
    scene = given or bench.write(
        "errands", scenes.errands(bench.ground(bench.given_map or WAR_MAP_SIDE), 2000, 200)
    )
    yield tick_cost(bench.trials(scene, 2), "max", 0.6)
    soon, later = (bench.run(scene, 2, "--ticks", scenes.ERRAND_TICK + ticks) for ticks in (10, 150))
    yield Figure("moving by 10", "{:.1%}", soon["quality"]["moving"] / soon["units"], at_least=0.99)
    yield Figure("planned by 150", "{:.1%}", 1 - later["quality"]["planning"] / later["units"], at_least=0.99)


def rest_100k(bench: Bench, given: Path | None) -> Iterator[Figure]:
    scene = given or bench.write("rest", scenes.rest(100_000, MARCH_TICKS[100_000]))
    ratio, beside = time_ratio(bench, (scene, 1), (march_scene(bench, 100_000), 1), "p50")
    yield Figure("of the march", "{:.3f}", ratio, at_most=0.1, beside=beside)


def field(bench: Bench, _given: Path | None) -> Iterator[Figure]:
    program = bench.program("bench_field")
    runs = [json.loads(output_of(program, bench.given_map or FIELD_MAP_SIDE)) for _ in range(bench.rounds)]
    ratio = statistics.median(run["marching_ns"] / run["solver_ns"] for run in runs)
    beside = "{solver_ns:.1f} ns a cell against {marching_ns:.1f}; values within {worst_difference:.2f} cells".format(
        **runs[0]
    )
    yield Figure("fast marching", "{:.1f} x", ratio, at_least=4, beside=beside)


def any_scene(bench: Bench, scene: Path) -> Iterator[Figure]:
    """The figures of a scenario that no row is named after."""
    yield unit_cost(bench.trials(scene, 1), None)
    trials = bench.trials(scene, 2)
    for figure in ("mean", "p99", "max"):
        yield tick_cost(trials, figure, None)
    yield memory(trials, None)


def growth(bench: Bench, what: str, small: Path, large: Path) -> Iterator[Figure]:
    """Ten times the work may take ten times as much, and a fifth more for the caches that it outgrows."""
    most = 12
    pairs = [(bench.run(small, 1), bench.run(large, 1)) for _ in range(bench.rounds)]
    ratio = statistics.median(
        more["step_ms"]["cpu_mean"] / less["step_ms"]["cpu_mean"] for less, more in pairs
    )
    beside = " to ".join(f"{summary['step_ms']['cpu_mean']:.2f} ms" for summary in pairs[0])
    yield Figure(
        f"{what}: time", "{:.1f} x", ratio, at_most=most, beside=f"{beside}; {movement(pairs[0][1])}"
    )
    before, after = (summary["memory"]["world_peak_bytes"] / 1e6 for summary in pairs[0])
    yield Figure(
        f"{what}: memory",
        "{:.1f} x",
        after / before,
        at_most=most,
        beside=f"{before:.1f} MB to {after:.1f} MB",
    )


def scaling(bench: Bench, _given: Path | None) -> Iterator[Figure]:
    """Ten times the units, the orders and the map's area."""
    ticks, sides = 300, (648, 2048)
    marches = [bench.write(f"units-{units}", scenes.march(units, ticks)) for units in (10_000, 100_000)]
    yield from growth(bench, "units", *marches)
    ground = bench.ground(WAR_MAP_SIDE)
    wars = [
        bench.write(f"orders-{armies}", scenes.war(ground, armies, ticks, 200 // armies))
        for armies in (20, 200)
    ]
    yield from growth(bench, "orders", *wars)
    wars = [bench.write(f"area-{side}", scenes.war(bench.ground(side), 20, ticks, 10)) for side in sides]
    yield from growth(bench, "area", *wars)


def from_bindings(bench: Bench, _given: Path | None) -> Iterator[Figure]:
    """A step of 10,000 units with a bulk read, against the same in C."""
    times = bindings.tick_seconds(bench)
    for name, most in {"Python": 1.1, "C#": 1.1, "WebAssembly": 2.5}.items():
        ratio = statistics.median(theirs / ours for theirs, ours in zip(times[name], times["C"]))
        beside = ", ".join(f"{statistics.median(times[each]) * 1e3:.2f} ms in {each}" for each in (name, "C"))
        yield Figure(name, "{:.2f} x", ratio, at_most=most, beside=beside)


ROWS: dict[str, Row] = {
    "march-1k": march(1_000, 13),
    "march-10k": march(10_000, 17),
    "march-100k": march_100k,
    "march-1m": march_1m,
    "clash-10k": clash_10k,
    "battle-10k": battle_10k,
    "war-50k": war_50k,
    "threads": threads,
    "errands-2k": errands_2k,
    "rest-100k": rest_100k,
    "field": field,
    "scaling": scaling,
    "bindings": from_bindings,
}

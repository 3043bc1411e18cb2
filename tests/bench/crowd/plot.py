"""The cost of a unit and tick against the count of units, as an SVG picture."""

import math
from pathlib import Path

from .bench import Bench, Trial, median_of
from .rows import march_scene

COUNTS = (1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000)
WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 720, 400, 64, 680, 48, 344
LEAST_NS, MOST_NS = 10, 3000
INK, GRID, YARDSTICK_COLOUR = "#222", "#ddd", "#777"
THREAD_COLOURS = {1: "#0072b2", 2: "#d55e00"}  # apart to colour-blind eyes too

Curve = list[tuple[int, float]]  # units, and nanoseconds for each


def x_of(units: float) -> float:
    return LEFT + (RIGHT - LEFT) * math.log(units / COUNTS[0]) / math.log(COUNTS[-1] / COUNTS[0])


def y_of(nanoseconds: float) -> float:
    return BOTTOM - (BOTTOM - TOP) * math.log(nanoseconds / LEAST_NS) / math.log(MOST_NS / LEAST_NS)


def text(x: float, y: float, words: str, anchor: str = "middle", colour: str = INK) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def line(points: list[tuple[float, float]], colour: str, width: int = 1) -> str:
    places = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{places}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def axes() -> list[str]:
    parts = [
        text(LEFT, TOP - 20, "Nanoseconds for one marching unit and tick", "start"),
        text(WIDTH / 2, HEIGHT - 12, "Units"),
    ]
    for units in COUNTS[::2]:
        parts += [
            line([(x_of(units), TOP), (x_of(units), BOTTOM)], GRID),
            text(x_of(units), BOTTOM + 20, f"{units:,}"),
        ]
    for tick in (10, 30, 100, 300, 1000, 3000):
        parts += [
            line([(LEFT, y_of(tick)), (RIGHT, y_of(tick))], GRID),
            text(LEFT - 8, y_of(tick) + 5, f"{tick:,}", "end"),
        ]
    return parts


def series(curve: Curve, name: str, colour: str, label_offset: int) -> list[str]:
    points = [(x_of(units), y_of(cost)) for units, cost in curve]
    dots = [f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="{colour}"/>' for x, y in points]
    x, y = points[-1]
    return [
        line(points, colour, 2),
        *dots,
        text(
            x,
            y + label_offset,
            f"{name}: {curve[-1][1]:,.0f}",
            "end" if len(points) > 1 else "middle",
            colour,
        ),
    ]


def measure(bench: Bench, threads: int) -> Curve:
    curve = []
    for units in COUNTS:
        trials = [Trial(bench.run(march_scene(bench, units), threads), 0) for _ in range(bench.rounds)]
        curve.append((units, median_of(trials, lambda trial: trial.summary["unit_step_ns"])))
        print(f"{units:>9,} units, {threads} thread(s): {curve[-1][1]:.0f} ns", flush=True)
    return curve


def draw(bench: Bench, path: Path) -> None:
    parts = axes() + series([(10_000, bench.yardstick_ns())], "DetourCrowd, one thread", YARDSTICK_COLOUR, 22)
    parts += series(measure(bench, 1), "Throng, one thread", THREAD_COLOURS[1], -14)
    parts += series(measure(bench, 2), "Throng, two threads", THREAD_COLOURS[2], 26)
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" font-family="sans-serif" font-size="14">'
    path.write_text(
        "\n".join([opening, '<rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"])
    )

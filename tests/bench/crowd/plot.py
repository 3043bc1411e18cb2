"""The cost of a unit and tick against the count of units, as an SVG picture."""

import math
import statistics
from pathlib import Path

from .bench import YARDSTICK_UNITS, Bench, Trial, median_of
from .rows import march_scene, movement

COUNTS = (1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000)
WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 720, 400, 72, 670, 48, 344
LEAST_NS, MOST_NS = 10, 5000
INK, GRID, YARDSTICK_COLOUR, ENGINE_COLOUR = "#222", "#ddd", "#666", "#0072b2"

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
        text(LEFT, TOP - 20, "CPU nanoseconds for one marching unit and tick, on one thread", "start"),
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
            text(LEFT - 16, y_of(tick) + 5, f"{tick:,}", "end"),
        ]
    return parts


def series(curve: Curve, name: str, colour: str) -> list[str]:
    points = [(x_of(units), y_of(cost)) for units, cost in curve]
    parts = [
        line(points, colour, 2),
        text(x_of(YARDSTICK_UNITS), points[len(points) // 3][1] + 24, name, colour=colour),
    ]
    for (x, y), (_, cost) in zip(points, curve):
        parts += [
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="{colour}"/>',
            text(x, y - 10, f"{cost:,.0f}", colour=colour),
        ]
    return parts


def draw(bench: Bench, path: Path) -> None:
    curve: Curve = []
    yardsticks: list[float] = []
    for units in COUNTS:
        trials = bench.trials(march_scene(bench, units), 1)
        yardsticks += [trial.yardstick_ns for trial in trials]
        curve.append((units, median_of(trials, Trial.unit_ns)))
        print(f"{units:>9,} units: {curve[-1][1]:.0f} ns; {movement(trials[0].summary)}", flush=True)
    parts = axes() + series(
        [(YARDSTICK_UNITS, statistics.median(yardsticks))], "DetourCrowd", YARDSTICK_COLOUR
    )
    parts += series(curve, "Throng", ENGINE_COLOUR)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" font-family="sans-serif">'
    )
    path.write_text(
        "\n".join([opening, '<rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"])
    )

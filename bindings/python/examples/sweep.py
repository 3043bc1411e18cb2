"""How long does an army take to get through a gate? Sweeps its width over several processes.

Usage: sweep.py FOLDER

It needs pygal. It writes sweep.svg, and a replay for each width that `throng view` opens.
"""

import sys
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import numpy as np
import pygal  # type: ignore[import]

import throng

WIDTH, HEIGHT, WALL_X = 96, 48, 44
SOLDIERS = 400
GATES = [2, 3, 4, 6, 8, 12]
PATIENCE = 6000  # ticks


def seconds_to_pass(gate: int, folder: Path) -> float:
    costs = np.zeros((HEIGHT, WIDTH), np.uint8)
    costs[:, WALL_X : WALL_X + 2] = throng.BLOCKED
    costs[(HEIGHT - gate) // 2 : (HEIGHT + gate) // 2] = 0
    host = throng.Host(thread_count=1)  # the processes already fill the cores
    with throng.World(width=WIDTH, height=HEIGHT, costs=costs, host=host) as world:
        world.record(folder / f"gate-{gate}.replay")
        army = world.spawn(count=SOLDIERS, area=(8, 8, 28, 32)).units
        world.move(army, (WIDTH - 16, HEIGHT / 2))
        while (world.read_units("positions").positions[:, 0] < WALL_X + 2).any():
            if world.tick == PATIENCE:
                raise TimeoutError(f"the army is stuck at a gate of {gate}")
            world.step()
        return world.tick / world.get_world_info().tick_rate


def plot(seconds: list[float], path: Path) -> None:
    labels = {"title": f"{SOLDIERS} soldiers through a gate", "x_title": "Width in cells", "y_title": "Seconds"}
    chart = pygal.XY(show_legend=False, include_x_axis=True, js=[], **labels)
    chart.add("Seconds", list(zip(GATES, seconds)))
    chart.render_to_file(path)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with Pool() as pool:
        seconds = pool.map(partial(seconds_to_pass, folder=folder), GATES)
    for gate, time in zip(GATES, seconds):
        print(f"a gate of {gate:2}: {time:5.1f} s")
    plot(seconds, folder / "sweep.svg")
    if seconds[0] <= seconds[-1]:
        sys.exit("the widest gate was no quicker than the narrowest")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))

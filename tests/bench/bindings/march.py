"""march.c, from Python."""

import sys
import time
from pathlib import Path

import throng


def play(world: throng.World, ticks: str) -> None:
    for _ in range(int(ticks)):
        world.step()
        world.read_units("ids", "positions", "previous")


world = throng.World.from_snapshot(Path(sys.argv[1]).read_bytes(), throng.Host(thread_count=1))
play(world, sys.argv[2])
began = time.process_time()
play(world, sys.argv[3])
print(time.process_time() - began, world.hash())

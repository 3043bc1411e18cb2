"""march.c, from Python."""

import sys
import time
from pathlib import Path

import throng

world = throng.World.from_snapshot(Path(sys.argv[1]).read_bytes(), throng.Host(thread_count=1))
for line in sys.stdin:
    for _ in range(int(line)):
        world.step()
        world.view_units("ids", "positions", "previous")
    print(time.process_time(), flush=True)
print(world.hash())

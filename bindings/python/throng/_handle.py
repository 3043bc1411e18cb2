"""Owns a native world. Its pointer is lent only under a lock, and only while the world exists."""

import atexit
import ctypes
import os
import threading
import weakref
from collections.abc import Callable
from typing import Any

from . import raw
from ._errors import check, check_file


class Handle:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._world, self._pathfinder, self._recorder = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_void_p()
        self._recording_process = 0
        self.trials: list[set[int]] = []  # for each that is open, the numbers of the points kept within it

    @staticmethod
    def create(function: Callable[..., Any], *arguments: object) -> "Handle":
        """Calls a function that makes a world through its last parameter, and gives a result or raises."""
        handle = Handle()
        check(function(*arguments, handle._world) or raw.THRONG_OK)
        return handle

    def __enter__(self) -> ctypes.c_void_p:
        self._lock.acquire()
        if not self._world:
            self._lock.release()
            raise ValueError("the world is closed")
        return self._world

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def pathfinder(self, world: ctypes.c_void_p) -> ctypes.c_void_p:
        if not self._pathfinder:
            check(raw.throng_create_pathfinder(world, self._pathfinder))
        return self._pathfinder

    def adopt_recorder(self, recorder: ctypes.c_void_p) -> None:
        self._recorder, self._recording_process = recorder, os.getpid()
        recorded.add(self)

    def refuse_while_recording(self) -> None:
        if self._recorder:
            raise ValueError("the world is being recorded; close that recording first")

    def refuse_to_leave_trial(self, point_number: int | None = None) -> None:
        """That would drop the point to which the trial must return."""
        if self.trials and point_number not in self.trials[-1]:
            raise ValueError("a trial can only roll back to a point that was kept within it")

    def record_step(self) -> None:
        if self._recorder and self._recording_process == os.getpid():
            check_file(raw.throng_record_step, self._recorder)

    def finish_recording(self, recorder: ctypes.c_void_p) -> None:
        """A forked child shares its parent's file, and must leave it alone."""
        with self._lock:
            if recorder and self._recording_process == os.getpid():
                check_file(raw.throng_finish_recording, taken(recorder))

    def close(self) -> None:
        with self._lock:
            try:
                self.finish_recording(self._recorder)
            finally:
                raw.throng_destroy_pathfinder(taken(self._pathfinder))
                raw.throng_destroy_world(taken(self._world))

    __del__ = close


recorded: weakref.WeakSet[Handle] = weakref.WeakSet()


@atexit.register
def finish_recordings() -> None:
    """Python does not promise to collect every object as it exits."""
    for handle in list(recorded):
        handle.finish_recording(handle._recorder)


def taken(pointer: ctypes.c_void_p) -> int | None:
    """Nulls a pointer before what it points to is freed, so that no interruption can leave it dangling."""
    address, pointer.value = pointer.value, None
    return address

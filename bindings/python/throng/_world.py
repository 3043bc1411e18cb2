"""A world: what the generated commands and queries leave out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property, partial
from typing import Any

from numpy.typing import ArrayLike

from . import raw
from ._codecs import Text
from ._columns import ColumnReader
from ._commands import Commander, as_bytes, pack_command, unpack_bytes, written_by
from ._debug import Drawing, draw
from ._errors import check, check_file
from ._files import PathName, Recording, c_path
from ._handle import Handle
from ._methods import Queries
from ._values import (
    EVENT_CODEC,
    HOST_CODEC,
    RECEIPT_CODEC,
    RESTORE_POINT_CODEC,
    Column,
    DebugDraw,
    Event,
    Host,
    Overlay,
    Receipt,
    RestorePoint,
    UnitArrays,
)


class World(Queries, Commander[Receipt]):
    """A map with its units and their orders. The keywords are the fields of WorldDef.

    Threads may share a world, and take turns at it. It pickles as a snapshot.
    """

    @staticmethod
    def from_snapshot(snapshot: bytes, host: Host = Host()) -> "World":
        data, world = as_bytes(snapshot), World.__new__(World)
        world._handle = Handle.create(raw.throng_create_world_from_snapshot, HOST_CODEC.pack(host), data, len(data))
        return world

    @staticmethod
    def load(path: PathName, host: Host = Host()) -> "World":
        """Makes a world from a save, or from a file of a snapshot's bytes."""
        world = World.__new__(World)
        world._handle = Handle.create(partial(check_file, raw.throng_load_world), c_path(path), HOST_CODEC.pack(host))
        return world

    def close(self) -> None:
        """Frees the world now. Any later use of it raises ValueError."""
        self._handle.close()

    def __enter__(self) -> "World":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Callable[[bytes], "World"], tuple[bytes]]:
        return World.from_snapshot, (self.snapshot(),)

    @property
    def tick(self) -> int:
        """Steps taken so far."""
        with self._handle as world:
            return int(raw.throng_get_world_info(world).tick)

    def step(self) -> None:
        """Advances the world by one tick. Other Python threads run meanwhile."""
        with self._handle as world:
            check(raw.throng_step(world))
            self._handle.record_step()

    def apply(self, command: bytes) -> Receipt:
        """Carries out an encoded command."""
        return self._apply(unpack_bytes(command))

    def _submit(self, kind: int, units: ArrayLike | None, value: object) -> Receipt:
        return self._apply(pack_command(kind, units, value))

    def _apply(self, command: Any) -> Receipt:
        receipt = raw.throng_receipt()
        with self._handle as world:
            check(raw.throng_apply(world, command, receipt), receipt.problem)
            return RECEIPT_CODEC.unpack(receipt)

    def get_events(self) -> list[Event]:
        """The events of the last step, after those of the commands that came before it."""
        with self._handle as world:
            events = raw.throng_get_events(world)
            return [EVENT_CODEC.unpack(events.items[i]) for i in range(events.count)]

    def read_units(self, *columns: Column) -> UnitArrays:
        """Reads the named arrays, or with no names all of them, for every unit that is on the map."""
        with self._handle as world:
            return ColumnReader(columns).read(world)

    def view_units(self, *columns: Column) -> UnitArrays:
        """The same, but quicker: the next call with these names may write over the same arrays."""
        with self._handle as world:
            return self._reader(columns).read(world)

    @cached_property
    def _reader(self) -> Callable[[tuple[Column, ...]], ColumnReader]:
        return cache(ColumnReader)

    def draw_debug(self, overlays: Overlay, **options: Any) -> Drawing:
        """The shapes of some overlays. The keywords are those of DebugDraw."""
        return draw(self._handle, DebugDraw(overlays, **options))

    def snapshot(self) -> bytes:
        """The whole state, as bytes that are the same on every machine."""
        with self._handle as world:
            return written_by(raw.throng_snapshot, world)

    def restore(self, snapshot: bytes) -> None:
        """Replaces the state with a snapshot of any world. On an error the world is as it was."""
        data = as_bytes(snapshot)
        with self._handle as world:
            self._handle.refuse_while_recording()
            self._handle.refuse_to_leave_trial()
            check(raw.throng_restore(world, data, len(data)))

    def keep_restore_point(self) -> RestorePoint:
        """Keeps the state in memory, cheaply enough for every tick."""
        point = raw.throng_restore_point()
        with self._handle as world:
            check(raw.throng_keep_restore_point(world, point))
            if self._handle.trials:
                self._handle.trials[-1].add(point.number)
        return RESTORE_POINT_CODEC.unpack(point)

    def roll_back(self, point: RestorePoint) -> None:
        """Returns to a point, which stays kept, and drops the later ones. On an error all is as it was."""
        packed = RESTORE_POINT_CODEC.pack(point)
        with self._handle as world:
            self._handle.refuse_while_recording()
            self._handle.refuse_to_leave_trial(packed.number)
            check(raw.throng_roll_back(world, packed))

    def drop_restore_point(self, point: RestorePoint) -> bool:
        """Gives whether it was still kept."""
        with self._handle as world:
            return bool(raw.throng_drop_restore_point(world, RESTORE_POINT_CODEC.pack(point)) == raw.THRONG_OK)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Takes back all that a `with` block does to the world, however the block ends."""
        self._handle.refuse_while_recording()
        point = self.keep_restore_point()
        self._handle.trials.append(set())
        try:
            yield
        finally:
            self._handle.trials.pop()
            try:
                self.roll_back(point)
            finally:
                self.drop_restore_point(point)

    def save(self, path: PathName, description: str | None = None) -> None:
        """Writes a save that the throng program opens."""
        name, text = c_path(path), Text().pack(description)
        with self._handle as world:
            check_file(raw.throng_save_world, world, name, text)

    def record(self, path: PathName, description: str | None = None, keyframe_every: int | None = None) -> Recording:
        """Starts a replay, which takes every command and step from now until it is closed."""
        return Recording(self._handle, path, description, keyframe_every)

"""The bulk read, straight into NumPy's arrays."""

import ctypes

from . import raw
from ._values import COLUMNS, Column, UnitArrays


class ColumnReader:
    """Keeps its arrays from one read to the next, until the number of units changes."""

    def __init__(self, names: tuple[Column, ...]) -> None:
        if unknown := set(names) - COLUMNS.keys():
            raise ValueError(f"there is no array {unknown.pop()!r}; there are {', '.join(COLUMNS)}")
        self._names = names or tuple(COLUMNS)
        self._wanted = raw.throng_unit_arrays()
        self._units: UnitArrays | None = None

    def read(self, world: ctypes.c_void_p) -> UnitArrays:
        count = raw.throng_read_units(world, self._wanted)
        if self._units is None or count != self._wanted.capacity:
            self._wanted, self._units = self._allocate(count)
            raw.throng_read_units(world, self._wanted)
        return self._units

    def _allocate(self, count: int) -> tuple[raw.throng_unit_arrays, UnitArrays]:
        """The caller gets views, which cannot be resized under the library's pointers."""
        wanted, units = raw.throng_unit_arrays(count), UnitArrays()
        for name in self._names:
            array = COLUMNS[name].empty(count + 1)  # never empty, so that there is a first row to point to
            setattr(wanted, name, ctypes.pointer(COLUMNS[name].ctype.from_buffer(array)))
            setattr(units, name, array[:count])
        return wanted, units

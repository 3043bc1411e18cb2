"""Carries values between Python and ctypes. What is packed owns a copy of every array that it points to."""

import ctypes
import operator
import reprlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import IntEnum, IntFlag
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Value = TypeVar("Value")
Member = TypeVar("Member", bound=IntEnum | IntFlag)
Row = Sequence[float] | NDArray[Any]


class Codec(ABC, Generic[Value]):
    """Reads and writes one field of a struct."""

    @abstractmethod
    def load(self, struct: Any, name: str) -> Value: ...

    @abstractmethod
    def store(self, struct: Any, name: str, value: Any) -> None: ...


class Plain(Codec[Value]):
    """A type that needs no other field, and so can also be an argument or an entry of an array."""

    ctype: Any

    @abstractmethod
    def pack(self, value: Any) -> Any: ...

    @abstractmethod
    def unpack(self, packed: Any) -> Value: ...

    def load(self, struct: Any, name: str) -> Value:
        return self.unpack(getattr(struct, name))

    def store(self, struct: Any, name: str, value: Any) -> None:
        setattr(struct, name, self.pack(value))

    def pack_many(self, values: Any) -> Any:
        packed = [self.pack(value) for value in values]
        return (self.ctype * len(packed))(*packed)

    def unpack_many(self, items: Any, count: int) -> Any:
        return [self.unpack(items[i]) for i in range(count)]

    def collect(self, fill: Callable[[Any, int], Any]) -> Any:
        """Calls a function that fills an array: first for the count, and then for the entries."""
        items = (self.ctype * fill(None, 0))()
        return self.unpack_many(items, min(fill(items, len(items)), len(items)))


class Numbers(Plain[Value]):
    """A type whose arrays are NumPy's, with a row of `shape` for each entry."""

    dtype: np.dtype[Any]
    shape: tuple[int, ...] = ()

    def empty(self, count: int) -> NDArray[Any]:
        return np.empty((count, *self.shape), self.dtype)

    def pack_many(self, values: Any) -> Any:
        given = np.asarray(values)
        if given.size and self.shape and given.shape[-1:] != self.shape:
            raise ValueError(f"expected rows of {self.shape[0]} numbers, but the shape is {given.shape}")
        if given.dtype.kind not in "biuf":
            raise TypeError(f"expected numbers, not {given.dtype}")
        with np.errstate(invalid="ignore", over="ignore"):
            array = np.ascontiguousarray(given, self.dtype)
        if self.dtype.kind != "f" and not np.array_equal(array.ravel(), given.ravel()):
            raise ValueError(f"expected whole numbers that fit in {self.dtype}")
        return (self.ctype * (array.nbytes // ctypes.sizeof(self.ctype))).from_buffer_copy(array.tobytes())

    def unpack_many(self, items: Any, count: int) -> Any:
        array = self.empty(count)
        ctypes.memmove(array.ctypes.data, items, array.nbytes)
        return array


class Number(Numbers[Value]):
    def __init__(self, ctype: Any) -> None:
        self.ctype, self.dtype = ctype, np.dtype(ctype)

    def pack(self, value: Any) -> Any:
        if self.dtype.kind in "iu" and self.ctype(operator.index(value)).value != value:
            raise OverflowError(f"{value} does not fit in {self.dtype}")
        return self.ctype(value).value

    def unpack(self, packed: Value) -> Value:
        return packed


class Choice(Plain[Member]):
    ctype = ctypes.c_int

    def __init__(self, kind: type[Member]) -> None:
        self.kind: Callable[[int], Member] = kind

    def pack(self, value: Any) -> Any:
        return self.kind(value)

    def unpack(self, packed: Any) -> Member:
        return self.kind(packed)


class Tuple(Numbers[Value]):
    def __init__(self, ctype: Any, kind: Callable[..., Value], number: Number[Any]) -> None:
        self.ctype, self.kind, self.number = ctype, kind, number
        self.names = [name for name, _ in ctype._fields_]
        self.dtype, self.shape = number.dtype, (len(self.names),)

    def pack(self, value: Any) -> Any:
        if isinstance(value, str | bytes) or not hasattr(value, "__len__"):
            raise TypeError(f"expected ({', '.join(self.names)}), not {reprlib.repr(value)}")
        if len(value) != len(self.names):
            raise ValueError(f"expected ({', '.join(self.names)}), not {reprlib.repr(value)}")
        return self.ctype(*map(self.number.pack, value))

    def unpack(self, packed: Any) -> Value:
        return self.kind(*(getattr(packed, name) for name in self.names))


def load_fields(fields: dict[str, Codec[Any]], struct: Any) -> dict[str, Any]:
    return {name: codec.load(struct, name) for name, codec in fields.items()}


class Record(Plain[Value]):
    def __init__(
        self, ctype: Any, kind: type[Value], fields: dict[str, Codec[Any]], defaults: Callable[[], Any]
    ) -> None:
        self.ctype, self.kind, self.defaults = ctype, kind, defaults
        # Arrays go last, so that their true lengths replace any count that was given.
        self.fields = dict(sorted(fields.items(), key=lambda field: isinstance(field[1], List | Grid)))

    def pack(self, value: Any) -> Any:
        if not isinstance(value, self.kind):
            raise TypeError(f"expected a {self.kind.__name__}, not {reprlib.repr(value)}")
        struct = self.ctype.from_buffer_copy(self.defaults())
        for name, codec in self.fields.items():
            codec.store(struct, name, getattr(value, name))
        return struct

    def unpack(self, packed: Any) -> Value:
        return self.kind(**load_fields(self.fields, packed))


class Text(Plain[str]):
    ctype = ctypes.c_char_p

    def pack(self, value: Any) -> Any:
        return None if value is None else str.encode(value)

    def unpack(self, packed: Any) -> Any:
        return None if packed is None else packed.decode(errors="replace")

    def pack_many(self, values: Any) -> Any:
        return super().pack_many([values] if isinstance(values, str) else values)


class Fixed(Codec[tuple[Value, ...]]):
    """An array inside a struct. Entries beyond those given keep their defaults."""

    def __init__(self, item: Plain[Value]) -> None:
        self.item = item

    def load(self, struct: Any, name: str) -> tuple[Value, ...]:
        return tuple(map(self.item.unpack, getattr(struct, name)))

    def store(self, struct: Any, name: str, value: Any) -> None:
        items = getattr(struct, name)
        if len(value) > len(items):
            raise ValueError(f"{name} takes at most {len(items)} entries")
        items[: len(value)] = [self.item.pack(entry) for entry in value]


class List(Codec[Any]):
    """A pointer, with its length in the field `count`. A null one is None if it is optional, and else empty."""

    def __init__(self, item: Plain[Any], count: str, optional: bool) -> None:
        self.item, self.count, self.optional = item, count, optional

    def load(self, struct: Any, name: str) -> Any:
        if items := getattr(struct, name):
            return self.item.unpack_many(items, getattr(struct, self.count))
        return None if self.optional else self.item.unpack_many(items, 0)

    def store(self, struct: Any, name: str, value: Any) -> None:
        if value is not None:
            items = self.item.pack_many(value)
            setattr(struct, name, items if len(items) else None)
            setattr(struct, self.count, len(items))
            if getattr(struct, self.count) != len(items):
                raise OverflowError(f"{name} cannot have {len(items)} entries")


class Grid(Codec[NDArray[Any] | None]):
    """A pointer to a number for each of the struct's `width` by `height` cells."""

    def __init__(self, item: Number[Any]) -> None:
        self.item = item

    def load(self, struct: Any, name: str) -> NDArray[Any] | None:
        items, shape = getattr(struct, name), (struct.height, struct.width)
        return np.reshape(self.item.unpack_many(items, shape[0] * shape[1]), shape) if items else None

    def store(self, struct: Any, name: str, value: Any) -> None:
        if value is not None:
            grid, shape = np.asarray(value), (struct.height, struct.width)
            if grid.shape != shape:
                raise ValueError(f"{name} must have the shape (height, width), which is {shape}, not {grid.shape}")
            setattr(struct, name, self.item.pack_many(grid))

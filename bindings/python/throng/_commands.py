"""Commands: building them, and carrying them as bytes."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw
from ._codecs import List, Row
from ._errors import check
from ._methods import Commands, Outcome
from ._values import MEMBERS, UNIT_ID_CODEC, CommandKind, OrderKind, Result

UNITS = List(UNIT_ID_CODEC, "unit_count", True)


class Commander(Commands[Outcome]):
    """Has a method for each kind of command, and short forms of the commonest orders."""

    def move(self, units: ArrayLike, to: Row, **order: Any) -> Outcome:
        """Sends units to a point. The keywords are those of `order`."""
        return self.order(units, OrderKind.MOVE, to=to, **order)

    def attack_move(self, units: ArrayLike, to: Row, **order: Any) -> Outcome:
        """As `move`, fighting every enemy that comes into sight."""
        return self.order(units, OrderKind.ATTACK_MOVE, to=to, **order)


def pack_command(kind: int, units: ArrayLike | None, value: object) -> Any:
    command = raw.throng_default_command(kind)
    UNITS.store(command, "units", units)
    if kind in MEMBERS:
        name, codec = MEMBERS[kind]
        codec.store(command, name, value)
    return command


def written_by(write: Callable[..., Any], subject: object) -> bytes:
    """Calls a function that writes bytes: first for their size, and then for them."""
    size = ctypes.c_size_t()
    result = write(subject, None, 0, size)
    buffer = ctypes.create_string_buffer(size.value)
    check(write(subject, buffer, len(buffer), size) if result == Result.BUFFER_TOO_SMALL else result)
    return buffer.raw


class Encoder(Commander[bytes]):
    """Gives each command as bytes, for `World.apply` on this machine or another."""

    def _submit(self, kind: int, units: ArrayLike | None, value: object) -> bytes:
        return written_by(raw.throng_encode_command, pack_command(kind, units, value))


@dataclass(frozen=True, eq=False)
class Command:
    """A decoded command. `value` is the member that its kind reads, such as an OrderDef, or None."""

    kind: CommandKind
    units: NDArray[np.uint32] | None
    value: Any


def as_bytes(data: bytes) -> bytes:
    return memoryview(data).tobytes()


def unpack_bytes(data: bytes) -> Any:
    data = as_bytes(data)
    command = raw.throng_command()
    command.storage = (ctypes.c_uint64 * (len(data) // 8 + 1))()  # its arrays, which must live as long
    check(raw.throng_decode_command(data, len(data), command, command.storage))
    return command


def decode(data: bytes) -> Command:
    """Reads and checks an encoded command."""
    command = unpack_bytes(data)
    member = MEMBERS.get(command.kind)
    value = member[1].load(command, member[0]) if member else None
    return Command(CommandKind(command.kind), UNITS.load(command, "units"), value)

"""Throng: deterministic path finding and crowd movement for real-time strategy games.

Lengths are in cells and times in seconds. A point, a rectangle or an id is a named tuple, and any sequence
of its numbers may be given for one. Many of them are a NumPy array with a row for each.
"""

from . import _values, raw
from ._commands import Command, Encoder, decode
from ._debug import Drawing
from ._errors import FileError, ThrongError
from ._files import Recording, load_map
from ._values import *  # noqa: F401, F403
from ._world import World

RULES_VERSION: int = raw.throng_rules_version()
"""Two builds give the same hashes if they agree on this."""

encode = Encoder()

__all__ = ["Command", "Drawing", "Encoder", "FileError", "RULES_VERSION", "Recording", "ThrongError", "World"]
__all__ += ["decode", "encode", "load_map", "raw"]
__all__ += _values.__all__

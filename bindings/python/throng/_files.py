"""Maps, saves and replays. They need the second library, which is loaded when one is first used."""

import ctypes
import os
from typing import Any

from . import raw
from ._codecs import Text
from ._errors import check_file
from ._handle import Handle
from ._values import INT32_CODEC, MAP_CODEC, MAP_OPTIONS_CODEC, Map, MapOptions

PathName = str | os.PathLike[str]


def c_path(path: PathName) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise ValueError("embedded null byte")
    return name


def load_map(path: PathName, **options: Any) -> Map:
    """Reads a level from Tiled, LDtk or Ogmo 3, a Moving AI map or a PNG. The keywords are those of MapOptions."""
    loaded = ctypes.POINTER(raw.throng_map)()
    check_file(raw.throng_load_map, c_path(path), MAP_OPTIONS_CODEC.pack(MapOptions(**options)), loaded)
    try:
        return MAP_CODEC.unpack(loaded.contents)
    finally:
        raw.throng_destroy_map(loaded)


class Recording:
    """A replay that is being written. Closing it, or its world, ends the file."""

    def __init__(self, handle: Handle, path: PathName, description: str | None, keyframe_every: int | None) -> None:
        definition, name = raw.throng_default_recorder_def(), c_path(path)
        definition.description = Text().pack(description)
        if keyframe_every is not None:
            definition.keyframe_every = INT32_CODEC.pack(keyframe_every)
        self._handle, self._recorder = handle, ctypes.c_void_p()
        with handle as world:
            handle.refuse_while_recording()
            check_file(raw.throng_start_recording, world, name, definition, self._recorder)
            handle.adopt_recorder(self._recorder)

    def close(self) -> None:
        self._handle.finish_recording(self._recorder)

    def __enter__(self) -> "Recording":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

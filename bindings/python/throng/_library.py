"""Loads the libraries that come in the package. ctypes lets go of the GIL in each of their functions."""

import ctypes
import functools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

SUFFIX = {"darwin": ".dylib", "win32": ".dll"}.get(sys.platform, ".so")


@functools.cache
def load(name: str) -> ctypes.CDLL:
    return ctypes.CDLL(str(Path(__file__).with_name(name + SUFFIX)))


def bind(header: str, name: str, returns: Any, *parameters: Any) -> Callable[..., Any]:
    """The files library needs others from the system, so it is left until one of its functions is called."""

    def find(library: str) -> Callable[..., Any]:
        function = load(library)[name]
        function.restype, function.argtypes = returns, parameters
        return function

    if header != "files.h":
        return find("libthrong")
    found = functools.cache(lambda: find("libthrong-files"))
    return lambda *arguments: found()(*arguments)


def check_layout(struct: type[ctypes.Structure], size: int, offsets: dict[str, int]) -> None:
    """Holds ctypes to what the C compiler said."""
    if ctypes.sizeof(struct) != size or any(getattr(struct, name).offset != at for name, at in offsets.items()):
        raise ImportError(f"{struct.__name__} has another layout here: build the package on this platform")

"""Debug drawing. The shapes are collected first, so that no code of the caller's runs inside the library."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import raw
from ._errors import check
from ._handle import Handle
from ._values import AREA_CODEC, DEBUG_DRAW_CODEC, UINT32_CODEC, VEC2_CODEC, Area, DebugDraw, Vec2


@dataclass
class Drawing:
    """Shapes by kind. Places and radii are in cells, widths in pixels, and colours are 0xAARRGGBB."""

    segments: list[tuple[Vec2, Vec2, float, int]]
    """From, to, width and colour."""
    circles: list[tuple[Vec2, float, float, int]]
    """Centre, radius, width and colour."""
    discs: list[tuple[Vec2, float, int]]
    """Centre, radius and colour."""
    triangles: list[tuple[Vec2, Vec2, Vec2, int]]
    """Corners and colour."""
    areas: list[tuple[Area, int]]
    """Rectangle and colour."""
    images: list[tuple[Area, NDArray[np.uint32]]]
    """Rectangle, and rows of colours to stretch over it."""


def collector(shapes: list[Any]) -> Callable[..., None]:
    codecs: dict[type, Any] = {raw.throng_vec2: VEC2_CODEC, raw.throng_area: AREA_CODEC}

    def collect(_context: object, *values: Any) -> None:
        shapes.append(tuple(codecs[type(value)].unpack(value) if type(value) in codecs else value for value in values))

    return collect


def draw(handle: Handle, options: DebugDraw) -> Drawing:
    drawing, packed = Drawing([], [], [], [], [], []), DEBUG_DRAW_CODEC.pack(options)

    def collect_image(_context: object, area: ctypes.Structure, colours: Any, width: int, height: int) -> None:
        rows = UINT32_CODEC.unpack_many(colours, width * height).reshape(height, width)
        drawing.images.append((AREA_CODEC.unpack(area), rows))

    for shape, shapes in vars(drawing).items():
        name = "draw_" + shape.removesuffix("s")
        callback = collect_image if shapes is drawing.images else collector(shapes)
        setattr(packed, name, getattr(raw, f"throng_debug_draw_{name}")(callback))
    with handle as world:
        check(raw.throng_draw_debug(world, packed))
    return drawing

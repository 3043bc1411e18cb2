"""Python's enums, tuples and data classes, each with the codec that carries it to C and back."""

from collections.abc import Iterator

from .model import Enum, Struct, Type
from .names import bare, choices, indented, is_flags, pascal
from .python_raw import ctype, safe
from .shapes import SCALARS, Shapes, Slot

NUMBERS = {"i": "int", "u": "int", "f": "float", "b": "bool"}


def codec(name: str) -> str:
    return bare(name).upper().removesuffix("_T") + "_CODEC"


def hint(shapes: Shapes, kind: Type, given: bool) -> str:
    """A tuple that a caller gives may be any sequence."""
    if kind.is_text:
        return "str | None" if given else "str"
    name = NUMBERS[SCALARS[kind.name].kind] if kind.name in SCALARS else pascal(kind.name)
    name = "Row" if given and shapes.is_tuple(kind.name) else name
    return (f"Sequence[{name}]" if given else f"tuple[{name}, ...]") if kind.length else name


def list_hint(shapes: Shapes, name: str, given: bool) -> str:
    row = shapes.row_of(name)
    if row:
        return "ArrayLike" if given else f"NDArray[np.{numpy_type(row[0])}]"
    return f"{'Sequence' if given else 'list'}[{'str' if name == 'char' else pascal(name)}]"


def numpy_type(name: str) -> str:
    scalar = SCALARS[name]
    return (
        "bool_" if scalar.kind == "b" else {"i": "int", "u": "uint", "f": "float"}[scalar.kind] + str(8 * scalar.size)
    )


def slot_hint(shapes: Shapes, slot: Slot, given: bool) -> str:
    if slot.is_list:
        return list_hint(shapes, slot.field.type.name, given) + (" | None" if given else "")
    return hint(shapes, slot.field.type, given)


def slot_codec(slot: Slot, given: bool) -> str:
    kind = slot.field.type
    if slot.is_list:
        return f'List({codec(kind.name)}, "{slot.count.name}", {given})' if slot.count else f"Grid({codec(kind.name)})"
    return f"Fixed({codec(kind.name)})" if kind.length else codec(kind.name)


def enumeration(enum: Enum) -> Iterator[str]:
    members = choices(enum)
    yield from [f"class {pascal(enum.name)}(enum.{'IntFlag' if is_flags(enum) else 'IntEnum'}):", f"    {enum.doc!r}"]
    for name, member in members.items():
        yield from [f"    {name} = {member.value}", f"    {member.doc!r}"]
    yield f"{codec(enum.name)} = Choice({pascal(enum.name)})"


def named_tuple(shapes: Shapes, struct: Struct) -> Iterator[str]:
    name = pascal(struct.name)
    yield from [f"class {name}(NamedTuple):", f"    {struct.doc!r}"]
    for field in struct.fields:
        hides_a_method = "  # type: ignore[assignment]" if hasattr(tuple, field.name) else ""
        yield from [f"    {safe(field.name)}: {hint(shapes, field.type, False)}{hides_a_method}", f"    {field.doc!r}"]
    yield f"{codec(struct.name)} = Tuple(raw.{struct.name}, {name}, {codec(struct.fields[0].type.name)})"


def defaults(shapes: Shapes, name: str) -> str:
    if function := shapes.default_function(name):
        return f"raw.{function}()"
    if found := shapes.command_with(name):
        return f"raw.throng_default_command(raw.{found[0].constant}).{safe(found[1].name)}"
    return f"raw.{name}()"


def data_class(shapes: Shapes, struct: Struct) -> Iterator[str]:
    name, slots, given = pascal(struct.name), shapes.shown_slots(struct), struct.name in shapes.given
    codecs = ", ".join(f'"{safe(slot.field.name)}": {slot_codec(slot, given)}' for slot in slots)
    yield f"_fields = {{{codecs}}}"
    yield from [f"_defaults = load_fields(_fields, {defaults(shapes, struct.name)})"] if given else []
    yield f"@dataclass(frozen=True, eq={not any(slot.is_list for slot in slots)})"
    yield from [f"class {name}:", f"    {struct.doc!r}"]
    for slot in slots:
        default = f' = _defaults["{safe(slot.field.name)}"]' if given else ""
        yield from [
            f"    {safe(slot.field.name)}: {slot_hint(shapes, slot, given)}{default}",
            f"    {slot.field.doc!r}",
        ]
    yield f"{codec(struct.name)} = Record(raw.{struct.name}, {name}, _fields, lambda: {defaults(shapes, struct.name)})"


def columns(shapes: Shapes) -> Iterator[str]:
    fields = shapes.columns()
    yield from ["class UnitArrays:", '    "The arrays that were asked for, with a row for each unit."']
    for field in fields:
        yield from indented([f"{field.name}: {list_hint(shapes, field.type.name, False)}", repr(field.doc)])
    yield f"Column = Literal{[field.name for field in fields]}"
    entries = ", ".join(f'"{field.name}": {codec(field.type.name)}' for field in fields)
    yield f"COLUMNS: dict[Column, Numbers[Any]] = {{{entries}}}"


def public_types(shapes: Shapes) -> list[Enum | Struct]:
    kinds = [kind for kind in shapes.api.types.values() if isinstance(kind, Enum | Struct)]
    return [kind for kind in kinds if shapes.is_value(kind.name)]


def values_module(shapes: Shapes) -> Iterator[str]:
    yield from ["import ctypes as c", "import enum", "from dataclasses import dataclass"]
    yield from ["from collections.abc import Sequence", "from typing import Any, Literal, NamedTuple", ""]
    yield from ["import numpy as np", "from numpy.typing import ArrayLike, NDArray", "", "from . import raw"]
    yield "from ._codecs import Choice, Codec, Fixed, Grid, List, Number, Numbers, Record, Row, Text, Tuple"
    yield "from ._codecs import load_fields"
    yield from ["_fields: dict[str, Codec[Any]]", "CHAR_CODEC = Text()"]
    for name, scalar in SCALARS.items():
        yield f"{codec(name)}: Number[{NUMBERS[scalar.kind]}] = Number({ctype(shapes.api, Type(name))})"
    for kind in public_types(shapes):
        yield ""
        if isinstance(kind, Enum):
            yield from enumeration(kind)
        else:
            yield from named_tuple(shapes, kind) if shapes.is_tuple(kind.name) else data_class(shapes, kind)
    yield from columns(shapes)
    yield "MEMBERS: dict[int, tuple[str, Codec[Any]]] = {"
    for command in shapes.commands:
        if command.member:
            yield f'    raw.{command.constant}: ("{safe(command.member.name)}", {codec(command.member.type.name)}),'
    yield "}"
    yield from (f"{bare(constant.name).upper()} = {constant.value!r}" for constant in shapes.api.constants)
    names = [pascal(kind.name) for kind in public_types(shapes)] + ["UnitArrays"]
    yield f"__all__ = {names + [bare(constant.name).upper() for constant in shapes.api.constants]}"

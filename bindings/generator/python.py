"""Python's method for each kind of command and each query."""

import re
from collections.abc import Iterable, Iterator

from .model import Struct
from .names import bare, indented, pascal
from .python_raw import raw_module, safe
from .python_values import codec, hint, list_hint, public_types, slot_hint, values_module
from .shapes import Argument, Command, Query, Role, Shapes

HEADERS = ["throng.h", "files.h"]
TARGET = None
COMMENT = "#"


def spread(shapes: Shapes, struct: Struct) -> tuple[list[str], str]:
    """A parameter for each field of a definition, and the expression that gathers them."""
    slots, owner = shapes.shown_slots(struct), pascal(struct.name)
    names = [safe(slot.field.name) for slot in slots]
    parameters = [f"{name}: {slot_hint(shapes, slot, True)} = {owner}.{name}" for name, slot in zip(names, slots)]
    return parameters, f"{owner}({', '.join(names)})"


def command_method(shapes: Shapes, command: Command) -> list[str]:
    member, value = command.member, "None"
    parameters: list[str] = []
    if member and member.type.name.endswith("_def"):
        parameters, value = spread(shapes, shapes.structs[member.type.name])
        parameters[1:1] = ["*"] if len(parameters) > 1 else []
    elif member:
        parameters, value = [f"{safe(member.name)}: {hint(shapes, member.type, True)}"], safe(member.name)
    units = ["units: ArrayLike"] if command.names_units else []
    return [
        f"def {safe(command.name)}({', '.join(['self', *units, *parameters])}) -> Outcome:",
        f"    {command.doc!r}",
        f"    return self._submit(raw.{command.constant}, {'units' if units else 'None'}, {value})",
    ]


def parameter(shapes: Shapes, argument: Argument) -> str:
    name, kind = safe(argument.name), argument.type
    if argument.role == Role.LIST:
        return f"{name}: {list_hint(shapes, kind.name, True)}"
    return f"{name}: {hint(shapes, kind, True)}" + (f" = {pascal(kind.name)}()" if argument.optional else "")


def preparations(query: Query) -> Iterator[str]:
    for each in query.arguments:
        coder, name = codec(each.type.name), safe(each.name)
        if each.role in (Role.OUT, Role.OUT_EACH):
            length = f"len(c_{query.listed.name})" if each.role == Role.OUT_EACH else "1"
            yield f"c_{each.name} = ({coder}.ctype * {length})()"
        elif each.role != Role.OUT_LIST:
            yield f"c_{each.name} = {coder}.{'pack_many' if each.role == Role.LIST else 'pack'}({name})"


def answer(shapes: Shapes, query: Query) -> tuple[str, list[str]]:
    """The type of a query's answer, and the lines that get it."""
    words = {Role.LIST: "c_{0}, len(c_{0})", Role.OUT_LIST: "into, room"}
    arguments = [words.get(each.role, "c_{0}").format(each.name) for each in query.arguments]
    subject = "world" if query.subject == "world" else "self._handle.pathfinder(world)"
    call = f"raw.{query.function.name}({', '.join([subject, *arguments])})"
    outputs, returns = query.outputs, query.function.returns
    if not outputs:
        return hint(shapes, returns, False), [f"return {codec(returns.name)}.unpack({call})"]
    coder, out = codec(outputs[0].type.name), f"c_{outputs[0].name}"
    many = list_hint(shapes, outputs[0].type.name, False)
    if outputs[0].role == Role.OUT_LIST:
        return many, [f"return cast({many!r}, {coder}.collect(lambda into, room: {call}))"]
    if outputs[0].role == Role.OUT_EACH:
        return many, [f"check({call})", f"return cast({many!r}, {coder}.unpack_many({out}, len({out})))"]
    hints = ", ".join(hint(shapes, each.type, False) for each in outputs)
    values = ", ".join(f"{codec(each.type.name)}.unpack(c_{each.name}[0])" for each in outputs)
    return f"tuple[{hints}]" if outputs[1:] else hints, [f"check({call})", f"return {values}"]


def query_method(shapes: Shapes, query: Query) -> list[str]:
    returns, lines = answer(shapes, query)
    parameters = ", ".join(["self", *(parameter(shapes, each) for each in query.inputs)])
    body = [repr(query.doc), *preparations(query), "with self._handle as world:", *indented(lines)]
    return [f"def {bare(query.function.name)}({parameters}) -> {returns}:", *indented(body)]


def classes(shapes: Shapes) -> Iterator[str]:
    yield from ['Outcome = TypeVar("Outcome")', "", "class Commands(ABC, Generic[Outcome]):", "    @abstractmethod"]
    yield "    def _submit(self, kind: int, units: ArrayLike | None, value: object) -> Outcome: ..."
    for command in shapes.commands:
        yield from indented(["", *command_method(shapes, command)])
    parameters, definition = spread(shapes, shapes.structs["throng_world_def"])
    yield from ["", "class Queries:", f"    def __init__(self, *, {', '.join(parameters)}) -> None:"]
    yield f"        self._handle = Handle.create(raw.throng_create_world, WORLD_DEF_CODEC.pack({definition}))"
    for query in shapes.queries:
        yield from indented(["", *query_method(shapes, query)])


def methods_module(shapes: Shapes) -> Iterator[str]:
    body = list(classes(shapes))
    used = set(re.findall(r"\w+", "\n".join(body)))
    values = [pascal(kind.name) for kind in public_types(shapes)] + [word for word in used if word.endswith("_CODEC")]
    yield from ["from abc import ABC, abstractmethod", "from collections.abc import Sequence"]
    yield from ["from typing import Generic, TypeVar, cast", "", "import numpy as np"]
    yield from ["from numpy.typing import ArrayLike, NDArray", "", "from . import raw", "from ._codecs import Row"]
    yield from ["from ._errors import check", "from ._handle import Handle"]
    yield from [f"from ._values import {', '.join(sorted(used.intersection(values)))}", "", *body]


def files(shapes: Shapes) -> dict[str, Iterable[str]]:
    return {
        "raw.py": raw_module(shapes.api),
        "_values.py": values_module(shapes),
        "_methods.py": methods_module(shapes),
    }

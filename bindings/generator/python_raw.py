"""Python's raw layer: the C API in ctypes, under its C names."""

import keyword
from collections.abc import Iterator
from itertools import groupby

from .model import VOID, Api, Field, Function, Struct, Type
from .shapes import SCALARS


def safe(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name


def ctype(api: Api, kind: Type) -> str:
    name, pointers = kind.name, kind.pointers
    if name in SCALARS:
        text = "c.c_" + (name if name == "size_t" else name.removesuffix("_t"))
    elif name in api.types:
        text, pointers = name, pointers - (name in api.callbacks)
    elif pointers:
        text, pointers = "c.c_char_p" if name == "char" else "c.c_void_p", pointers - 1
    else:
        text = "None" if kind == VOID else "c.c_char"
    text = "c.POINTER(" * pointers + text + ")" * pointers
    return f"{text} * {kind.length}" if kind.length else text


def signature(api: Api, function: Function) -> str:
    return ", ".join(ctype(api, kind) for kind in [function.returns, *(each.type for each in function.parameters)])


def structure(api: Api, struct: Struct) -> Iterator[str]:
    def entries(fields: list[Field]) -> list[str]:
        return [f'("{safe(field.name)}", {ctype(api, field.type)})' for field in fields]

    members, unions = [], []
    for union, group in groupby(struct.fields, lambda field: field.union):
        if union:
            unions.append(f"_{struct.name}_{union}")
            yield from ["", f"class {unions[-1]}(c.Union):", f"    _fields_ = [{', '.join(entries(list(group)))}]"]
        members += [f'("{unions[-1]}", {unions[-1]})'] if union else entries(list(group))
    yield from ["", f"class {struct.name}(c.Structure):", f"    {struct.doc!r}"]
    yield from [f"    _anonymous_ = {unions!r}"] if unions else []
    yield from ["    _fields_ = [", *(f"        {member}," for member in members), "    ]", ""]
    yield f"check_layout({struct.name}, {struct.size}, { {safe(field.name): field.offset for field in struct.fields} })"


def raw_module(api: Api) -> Iterator[str]:
    yield '"""The C API as it is, through ctypes. Nothing here is checked or locked."""'
    yield from ["import ctypes as c", "", "from ._library import bind, check_layout", ""]
    for constant in api.constants + [member for enum in api.enums.values() for member in enum.members]:
        yield f"{constant.name} = {constant.value!r}"
    for name, kind in api.types.items():
        if isinstance(kind, Struct):
            yield from structure(api, kind)
        else:
            yield f"{name} = c.CFUNCTYPE({signature(api, kind)})" if isinstance(kind, Function) else f"{name} = c.c_int"
    for name, function in api.functions.items():
        yield f'{name} = bind("{function.header}", "{name}", {signature(api, function)})'

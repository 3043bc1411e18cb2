"""JavaScript's enums and plain objects, and the codecs that carry them to the module's memory and back."""

from collections.abc import Iterator

from .model import Enum, Struct, Type
from .names import bare, camel, choices, pascal
from .shapes import SCALARS, Shapes, Slot


def codec(shapes: Shapes, name: str) -> str:
    if name in SCALARS:
        scalar = SCALARS[name]
        return "n.bool" if scalar.kind == "b" else f"n.{scalar.kind}{8 * (scalar.size or 4)}"
    return f"codecs.{camel(name)}" if name in shapes.structs else "n.i32"


def hint(kind: Type) -> str:
    if kind.is_text:
        return "string | null"
    name = f"t.{pascal(kind.name)}"
    if scalar := SCALARS.get(kind.name):
        name = "boolean" if scalar.kind == "b" else "bigint" if scalar.kind != "f" and scalar.size == 8 else "number"
    return name + "[]" * bool(kind.pointers or kind.length)


def typed_array(shapes: Shapes, name: str) -> str:
    scalar = SCALARS[(shapes.row_of(name) or ("int", 1))[0]]
    prefix = {"i": "Int", "u": "Uint", "b": "Uint", "f": "Float"}[scalar.kind]
    return f"{'Big' * (scalar.size == 8 and scalar.kind != 'f')}{prefix}{8 * scalar.size}Array"


def enumeration(enum: Enum) -> Iterator[str]:
    yield from [f"/** {enum.doc} */", f"export enum {pascal(enum.name)} {{"]
    for name, member in choices(enum).items():
        yield from [f"  /** {member.doc} */", f"  {pascal(name)} = {member.value},"]
    yield "}"


def interface(name: str, doc: str, members: list[tuple[str, str, str]]) -> Iterator[str]:
    yield from [f"/** {doc} */", f"export interface {name} {{"]
    for member, kind, about in members:
        yield from [f"  /** {about} */", f"  {camel(member)}: {kind.replace('t.', '')};"]
    yield "}"


def value_structs(shapes: Shapes) -> list[Struct]:
    return [struct for name, struct in shapes.structs.items() if shapes.is_value(name)]


def types_module(shapes: Shapes) -> Iterator[str]:
    for constant in shapes.api.constants:
        yield from [f"/** {constant.doc} */", f"export const {bare(constant.name).upper()} = {constant.value!r};"]
    for enum in shapes.enums.values():
        yield from enumeration(enum)
    for struct in value_structs(shapes):
        fields = [slot.field for slot in shapes.shown_slots(struct)]
        yield from interface(
            pascal(struct.name), struct.doc, [(each.name, hint(each.type), each.doc) for each in fields]
        )
    columns = [(each.name, typed_array(shapes, each.type.name), each.doc) for each in shapes.columns()]
    yield from interface("UnitArrays", "An entry for each unit. A point or an id is two numbers in a row.", columns)
    tuples = " | ".join(pascal(name) for name in shapes.structs if shapes.is_tuple(name))
    yield from ["/** The values that must be given with all their fields. */", f"export type Whole = {tuples};"]


def slot_codec(shapes: Shapes, struct: Struct, slot: Slot) -> str:
    """The fields that an array's length depends on are given by their distance from its own."""
    kind, item = slot.field.type, codec(shapes, slot.field.type.name)
    distances = {field.name: field.offset - slot.field.offset for field in struct.fields}
    if slot.count:
        return f"list({item}, {codec(shapes, slot.count.type.name)}, {distances[slot.count.name]})"
    if slot.is_list:
        return f"grid({item}, {distances['width']}, {distances['height']})"
    return "text" if kind.is_text else f"fixed({item}, {kind.length})" if kind.length else item


def struct_codec(shapes: Shapes, struct: Struct) -> str:
    name = pascal(struct.name)
    if shapes.is_tuple(struct.name):
        names = [camel(field.name) for field in struct.fields]
        return f"tuple<t.{name}>({codec(shapes, struct.fields[0].type.name)}, {names})"
    slots = sorted(shapes.shown_slots(struct), key=lambda slot: slot.is_list)  # an array overrules its count
    fields = ", ".join(
        f"{camel(each.field.name)}: [{each.field.offset}, {slot_codec(shapes, struct, each)}]" for each in slots
    )
    defaults = shapes.default_function(struct.name)
    return f'record<t.{name}>("{name}", {struct.size}, {{ {fields} }}{f", {defaults!r}" * bool(defaults)})'


def codecs_module(shapes: Shapes) -> Iterator[str]:
    yield 'import { type Codec, fixed, grid, list, record, text, tuple } from "../codec.js";'
    yield from ['import * as n from "../numbers.js";', 'import type * as t from "./types.js";']
    lines = [f"export const {camel(each.name)} = {struct_codec(shapes, each)};" for each in value_structs(shapes)]
    lines.append("export const columns = {")
    for field in shapes.columns():
        width = (shapes.row_of(field.type.name) or ("int", 1))[1]
        array = typed_array(shapes, field.type.name)
        lines.append(f"  {camel(field.name)}: {{ at: {field.offset}, width: {width}, array: {array} }},")
    lines += ["} as const;", "export const members: Record<number, readonly [number, Codec<unknown>]> = {"]
    for kind, command in zip(choices(shapes.enums["throng_command_kind"]).values(), shapes.commands):
        if command.member:
            lines.append(f"  {kind.value}: [{command.member.offset}, {codec(shapes, command.member.type.name)}],")
    yield from (line.replace("codecs.", "") for line in [*lines, "};"])

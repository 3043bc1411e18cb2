"""C#'s raw layer: blittable structs at the compiler's offsets, and P/Invoke declarations."""

from collections.abc import Iterator
from xml.sax.saxutils import escape

from .model import Api, Enum, Field, Function, Struct, Type
from .names import camel, choices, indented, is_flags, pascal
from .shapes import Shapes

PRIMITIVES = {
    **{"int8_t": "sbyte", "int16_t": "short", "int32_t": "int", "int64_t": "long", "size_t": "UIntPtr"},
    **{"uint8_t": "byte", "uint16_t": "ushort", "uint32_t": "uint", "uint64_t": "ulong", "char": "byte"},
    **{name: name for name in ("int", "float", "double", "bool", "void")},
}
KEYWORDS = {"base", "checked", "class", "event", "fixed", "in", "lock", "object", "out", "params", "ref", "string"}
ONE_BYTE = "MarshalAs(UnmanagedType.I1)"


def local(name: str) -> str:
    return "@" + name if name in KEYWORDS else camel(name)


def summary(doc: str) -> str:
    return f"/// <summary>{escape(doc)}</summary>"


def block(head: str, lines: list[str]) -> list[str]:
    return [head, "{", *indented(lines), "}"]


def type_name(api: Api, kind: Type) -> str:
    if kind.name in api.callbacks:
        return "void*"
    if kind.name in PRIMITIVES or kind.name in api.types:
        return PRIMITIVES.get(kind.name, pascal(kind.name)) + "*" * kind.pointers
    return "IntPtr" + "*" * (kind.pointers - 1)


def enumeration(enum: Enum) -> list[str]:
    members = [
        line for name, each in choices(enum).items() for line in (summary(each.doc), f"{pascal(name)} = {each.value},")
    ]
    return [summary(enum.doc), *["[Flags]"] * is_flags(enum), *block(f"public enum {pascal(enum.name)}", members)]


def inline_array(api: Api, field: Field) -> list[str]:
    """A fixed buffer is for unsafe code alone, so an array gets methods that check the index."""
    name, item, store = pascal(field.name), type_name(api, field.type), local(field.name)
    entry = f"(({item}*)bytes)[Arguments.Index(index, {field.type.length})]"
    pin = f"fixed (byte* bytes = {store})"
    return [
        summary(field.doc),
        f"public {item} Get{name}(int index) {{ {pin} return {entry}; }}",
        summary(field.doc),
        f"public void Set{name}(int index, {item} value) {{ {pin} {entry} = value; }}",
    ]


def member(api: Api, field: Field) -> list[str]:
    """A bool would stop its struct being blittable, so it is a property over a byte."""
    place, name, store = f"[FieldOffset({field.offset})]", pascal(field.name), local(field.name)
    if field.is_reserved or field.type.length:
        accessors = [] if field.is_reserved else inline_array(api, field)
        return [f"{place} private fixed byte {store}[{field.size}];", *accessors]
    if field.type == Type("bool"):
        accessor = f"get {{ return {store} != 0; }} set {{ {store} = value ? (byte)1 : (byte)0; }}"
        return [f"{place} private byte {store};", summary(field.doc), f"public bool {name} {{ {accessor} }}"]
    return [summary(field.doc), f"{place} public {type_name(api, field.type)} {name};"]


def value_members(api: Api, struct: Struct) -> Iterator[str]:
    """Lets a point or an id be made, compared, printed and used as a key."""
    owner, names = pascal(struct.name), [pascal(field.name) for field in struct.fields]
    parameters = ", ".join(f"{type_name(api, field.type)} {local(field.name)}" for field in struct.fields)
    assignments = " ".join(f"{pascal(field.name)} = {local(field.name)};" for field in struct.fields)
    mixed = "0"
    for name in names:
        mixed = f"({mixed}) * 31 + {name}.GetHashCode()"
    for line in (
        f"public {owner}({parameters}) {{ {assignments} }}",
        f"public bool Equals({owner} other) => {' && '.join(f'{name}.Equals(other.{name})' for name in names)};",
        f"public override bool Equals(object obj) => obj is {owner} && Equals(({owner})obj);",
        f"public override int GetHashCode() => unchecked({mixed});",
        f'public override string ToString() => FormattableString.Invariant($"({{{"}, {".join(names)}}})");',
        f"public static bool operator ==({owner} left, {owner} right) => left.Equals(right);",
        f"public static bool operator !=({owner} left, {owner} right) => !left.Equals(right);",
    ):
        yield from [summary("Field by field."), line]


def default_member(shapes: Shapes, name: str) -> list[str]:
    if function := shapes.default_function(name):
        value = f"Native.{function}()"
    elif name.endswith("_def") and (found := shapes.command_with(name)):
        value = f"Native.throng_default_command(CommandKind.{pascal(found[0].name)}).{pascal(found[1].name)}"
    else:
        return []
    return [summary("The library's defaults. Start from these."), f"public static {pascal(name)} Default => {value};"]


def structure(shapes: Shapes, struct: Struct) -> list[str]:
    name = pascal(struct.name)
    lines = [line for field in struct.fields for line in member(shapes.api, field)]
    if shapes.is_tuple(struct.name):
        lines += value_members(shapes.api, struct)
        name += f" : IEquatable<{name}>"
    layout = f"[StructLayout(LayoutKind.Explicit, Size = {struct.size})]"
    return [
        summary(struct.doc),
        layout,
        *block(f"public unsafe struct {name}", lines + default_member(shapes, struct.name)),
    ]


def declaration(api: Api, function: Function, attribute: str, kind: str, name: str) -> list[str]:
    parameters = ", ".join(
        f"[{ONE_BYTE}] " * (each.type == Type("bool")) + f"{type_name(api, each.type)} {local(each.name)}"
        for each in function.parameters
    )
    result = [f"[return: {ONE_BYTE}]"] * (function.returns == Type("bool"))
    head = f"public {kind} {type_name(api, function.returns)} {name}({parameters});"
    return [summary(function.doc), attribute, *result, head]


def constants(api: Api) -> Iterator[str]:
    counters = [each for enum in api.enums.values() for each in enum.members if each not in choices(enum).values()]
    for each in api.constants + counters:
        if isinstance(each.value, str):
            kind, value = "string", f'"{each.value}"'
        elif isinstance(each.value, float):
            kind, value = "float", f"{each.value}f"
        else:
            kind, value = "int" if abs(each.value) < 2**31 else "long", str(each.value)
        yield from [summary(each.doc), f"public const {kind} {pascal(each.name)} = {value};"]


def native_members(api: Api) -> Iterator[str]:
    for name, callback in api.callbacks.items():
        yield from declaration(api, callback, "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]", "delegate", name)
    for name, function in api.functions.items():
        attribute = '[DllImport("throng", CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]'
        yield from declaration(api, function, attribute, "static extern", name)


def raw_declarations(shapes: Shapes) -> Iterator[str]:
    for enum in shapes.enums.values():
        yield from enumeration(enum)
    for struct in shapes.structs.values():
        yield from structure(shapes, struct)
    yield summary("The limits and other constants of the library.")
    yield from block("public static class Constants", list(constants(shapes.api)))
    yield summary("The C API as it is. Nothing here is checked or locked.")
    yield from block("public static unsafe class Native", list(native_members(shapes.api)))

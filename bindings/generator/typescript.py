"""JavaScript's method for each kind of command and each query."""

from collections.abc import Iterable, Iterator

from .model import Type
from .names import camel, indented, pascal
from .shapes import Argument, Command, Query, Role, Shapes
from .typescript_raw import machine_type, raw_module, returns_by_pointer
from .typescript_values import codec, codecs_module, hint, types_module

HEADERS = ["throng.h"]
TARGET = "wasm32-wasi"
COMMENT = "//"
RESERVED_WORDS = {"class", "default", "in", "new"}


def local(name: str) -> str:
    return name + "_" if name in RESERVED_WORDS else camel(name)


def given(shapes: Shapes, kind: Type) -> str:
    return f"Given<{hint(kind)}>" if kind.name in shapes.structs and not shapes.is_tuple(kind.name) else hint(kind)


def command_method(shapes: Shapes, command: Command) -> list[str]:
    member = command.member
    parameters = ["units: Many<t.UnitId>"] * command.names_units
    parameters += [f"{local(member.name)}: {given(shapes, member.type)}"] if member else []
    arguments = ["units" if command.names_units else "null", local(member.name) if member else "null"]
    return [
        f"/** {command.doc} */",
        f"{camel(command.name)}({', '.join(parameters)}): Outcome {{",
        f"  return this.submit(t.CommandKind.{pascal(command.name)}, {', '.join(arguments)});",
        "}",
    ]


def parameter(shapes: Shapes, argument: Argument) -> str:
    kind = f"Many<{hint(argument.type)}>" if argument.role == Role.LIST else given(shapes, argument.type)
    return f"{local(argument.name)}: {kind}" + " = {}" * argument.optional


def preparation(shapes: Shapes, query: Query, argument: Argument) -> tuple[str, str]:
    """What a local is set to, and how the call passes it."""
    coder, name, packed = codec(shapes, argument.type.name), local(argument.name), f"c{pascal(argument.name)}"
    if argument.role == Role.LIST:
        return f"putMany(heap, {coder}, {name})", f"{packed}.at, {packed}.count"
    if argument.role == Role.OUT:
        return f"heap.allocate({coder}.size)", packed
    if argument.role == Role.OUT_EACH:
        return f"heap.allocate({coder}.size * c{pascal(query.listed.name)}.count)", packed
    if argument.role == Role.OUT_LIST:
        return "", "into, room"
    if argument.role == Role.VALUE and machine_type(shapes, argument.type):
        row = shapes.row_of(argument.type.name)
        number = codec(shapes, row[0]) if row else "n.i32"
        return f"{number}.read(heap, put(heap, {coder}, {name}))", f"+{packed}" if number == "n.bool" else packed
    return f"put(heap, {coder}, {name})", packed


def answer(shapes: Shapes, query: Query, arguments: list[str]) -> tuple[str, list[str]]:
    """The type of a query's answer, and the lines that get it."""
    function, outputs = query.function, query.outputs
    arguments = ["world" if query.subject == "world" else "this.pathfinder()", *arguments]
    if returns_by_pointer(shapes, function):
        coder = codec(shapes, function.returns.name)
        call = f"heap.functions.{function.name}({', '.join(['answer', *arguments])});"
        return hint(function.returns), [
            f"const answer = heap.allocate({coder}.size);",
            call,
            f"return {coder}.read(heap, answer);",
        ]
    call = f"heap.functions.{function.name}({', '.join(arguments)})"
    if not outputs:
        return hint(function.returns), [f"return {codec(shapes, function.returns.name)}.returned({call});"]
    coder, out, kind = codec(shapes, outputs[0].type.name), f"c{pascal(outputs[0].name)}", hint(outputs[0].type)
    if outputs[0].role == Role.OUT_LIST:
        return f"{kind}[]", [f"return collect(heap, {coder}, (into, room) => {call});"]
    value = f"{coder}.read(heap, {out})"
    if outputs[0].role == Role.OUT_EACH:
        kind, value = f"{kind}[]", f"readMany(heap, {coder}, {out}, c{pascal(query.listed.name)}.count)"
    elif outputs[1:]:
        kind = "{ " + ", ".join(f"{camel(each.name)}: {hint(each.type)}" for each in outputs) + " }"
        reads = [
            f"{camel(each.name)}: {codec(shapes, each.type.name)}.read(heap, c{pascal(each.name)})" for each in outputs
        ]
        value = "{ " + ", ".join(reads) + " }"
    return kind, [f"check(heap, {call});", f"return {value};"]


def query_method(shapes: Shapes, query: Query) -> list[str]:
    prepared = [preparation(shapes, query, each) for each in query.arguments]
    setup = [f"const c{pascal(each.name)} = {value};" for each, (value, _) in zip(query.arguments, prepared) if value]
    returns, lines = answer(shapes, query, [passed for _, passed in prepared])
    parameters = ", ".join(parameter(shapes, each) for each in query.inputs)
    body = ["return this.query((heap, world) => {", *indented(setup + lines, 2), "});"]
    return [f"/** {query.doc} */", f"{camel(query.function.name)}({parameters}): {returns} {{", *indented(body, 2), "}"]


def methods_module(shapes: Shapes) -> Iterator[str]:
    yield 'import { collect, type Given, type Many, put, putMany, readMany } from "../codec.js";'
    yield from ['import { check } from "../errors.js";', 'import type { Heap } from "../heap.js";']
    yield from [
        'import * as n from "../numbers.js";',
        'import * as codecs from "./codecs.js";',
        'import * as t from "./types.js";',
    ]
    yield from ["", "export abstract class Commands<Outcome> {"]
    yield "  protected abstract submit(kind: t.CommandKind, units: Many<t.UnitId> | null, value: unknown): Outcome;"
    for command in shapes.commands:
        yield from indented(command_method(shapes, command), 2)
    yield from ["}", "", "export abstract class Queries extends Commands<t.Receipt> {"]
    yield "  protected abstract query<T>(work: (heap: Heap, world: number) => T): T;"
    yield "  protected abstract pathfinder(): number;"
    for query in shapes.queries:
        yield from indented(query_method(shapes, query), 2)
    yield "}"


def files(shapes: Shapes) -> dict[str, Iterable[str]]:
    modules = {"raw": raw_module, "types": types_module, "codecs": codecs_module, "methods": methods_module}
    return {f"{name}.ts": module(shapes) for name, module in modules.items()}

"""C#'s method for each kind of command and each query. Arrays are pinned, never copied."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .csharp_raw import block, local, raw_declarations, summary, type_name
from .model import Type
from .names import indented, pascal
from .shapes import Argument, Command, Query, Role, Shapes

HEADERS = ["throng.h"]
TARGET = None
COMMENT = "//"


@dataclass
class Method:
    """The pieces of a method. `optional` parameters follow the others, and `setup` runs with the `pins` held."""

    shapes: Shapes
    parameters: list[str] = field(default_factory=list)
    optional: list[str] = field(default_factory=list)
    pins: list[str] = field(default_factory=list)
    setup: list[str] = field(default_factory=list)

    def take(self, kind: Type, name: str) -> None:
        self.parameters.append(f"{type_name(self.shapes.api, kind)} {local(name)}")
        self.take_arrays_of(kind.name, local(name))

    def take_slice(self, kind: Type, name: str, optional: bool = False) -> str:
        """Gives the expression for its first item."""
        item, pinned = type_name(self.shapes.api, kind.element), f"pinned{pascal(name)}"
        if optional:
            self.optional.append(f"Slice<{item}> {local(name)} = default(Slice<{item}>)")
        else:
            self.parameters.append(f"Slice<{item}> {local(name)}")
        self.pins.append(f"fixed ({item}* {pinned} = {local(name)}.Items)")
        return f"{pinned} + {local(name)}.Start"

    def take_arrays_of(self, name: str, path: str) -> None:
        """Each array that a definition points to is a parameter of its own."""
        struct = self.shapes.structs.get(name)
        for slot in self.shapes.slots(struct) if struct else []:
            target, given = f"{path}.{pascal(slot.field.name)}", local(slot.field.name)
            if not slot.is_list:
                self.take_arrays_of(slot.field.type.name, target)
                continue
            self.setup.append(f"{target} = {self.take_slice(slot.field.type, slot.field.name, True)};")
            if not slot.count:
                self.setup.append(f'Arguments.Grid({given}.Count, {path}.Width, {path}.Height, "{given}");')
            else:
                length = f"checked(({type_name(self.shapes.api, slot.count.type)}){given}.Count)"
                condition = f"if ({given}.Count > 0) " * (slot.count.name == "count")
                self.setup.append(f"{condition}{path}.{pascal(slot.count.name)} = {length};")

    def copy_arrays_of(self, name: str) -> Iterator[str]:
        """Each array that an answer points to is copied, as far as it fits, to a parameter of its own."""
        struct = self.shapes.structs.get(name)
        for slot in self.shapes.slots(struct) if struct else []:
            if slot.count:
                source = f"answer.{pascal(slot.field.name)}, answer.{pascal(slot.count.name)}"
                target = f"{self.take_slice(slot.field.type, slot.field.name, True)}, {local(slot.field.name)}.Count"
                item = type_name(self.shapes.api, slot.field.type.element)
                yield f"Arguments.Copy({source}, {target}, sizeof({item}));"

    def lines(self, doc: str, head: str, body: list[str]) -> list[str]:
        inner = [*self.setup, *body]
        pinned = [*self.pins[:-1], *block(self.pins[-1], inner)] if self.pins else inner
        return [summary(doc), *block(f"public {head}({', '.join(self.parameters + self.optional)})", pinned), ""]


def command_method(shapes: Shapes, command: Command) -> list[str]:
    method, name = Method(shapes), pascal(command.name)
    body = [f"Command command = Native.throng_default_command(CommandKind.{name});"]
    if command.names_units:
        body += [
            f"command.Units = {method.take_slice(Type('throng_unit_id'), 'units')};",
            "command.UnitCount = units.Count;",
        ]
    if command.member:
        method.take(command.member.type, command.member.name)
        body.append(f"command.{pascal(command.member.name)} = {local(command.member.name)};")
    return method.lines(command.doc, f"TOutcome {name}", [*body, "return Submit(&command);"])


def pass_argument(method: Method, query: Query, argument: Argument) -> str:
    name, item = local(argument.name), type_name(method.shapes.api, argument.type)
    if argument.role in (Role.LIST, Role.OUT_LIST):
        return f"{method.take_slice(argument.type, argument.name)}, {name}.Count"
    if argument.role == Role.OUT_EACH:
        method.setup.append(f'Arguments.Room({name}.Count, {local(query.listed.name)}.Count, "{name}");')
        return method.take_slice(argument.type, argument.name)
    if argument.role == Role.OUT and argument is query.outputs[0]:
        method.setup.append(f"{item} answer = default({item});")
        return "&answer"
    if argument.role == Role.OUT:
        method.parameters.append(f"out {item} {name}")
        method.pins.append(f"fixed ({item}* {name}Out = &{name})")
        return f"{name}Out"
    if argument.optional:
        method.optional.append(f"{item}? {name} = null")
        method.setup.append(f"{item} chosen = {name} ?? {item}.Default;")
        return "&chosen"
    method.take(argument.type, argument.name)
    return "&" * (argument.role == Role.POINTED) + name


def query_methods(shapes: Shapes, query: Query) -> list[str]:
    """A query of something that may be gone also has a form that does not throw."""
    method, function, outputs = Method(shapes), query.function, query.outputs
    arguments = [f"handle.{pascal(query.subject)}", *(pass_argument(method, query, each) for each in query.arguments)]
    call, name = f"Native.{function.name}({', '.join(arguments)})", pascal(function.name)
    if not outputs or outputs[0].role == Role.OUT_LIST:
        return method.lines(
            function.doc, f"{type_name(shapes.api, function.returns)} {name}", [f"lock (handle) return {call};"]
        )
    checked = f"ThrongException.Check({call});"
    if outputs[0].role == Role.OUT_EACH:
        return method.lines(function.doc, f"void {name}", [f"lock (handle) {checked}"])
    item, copies = type_name(shapes.api, outputs[0].type), list(method.copy_arrays_of(outputs[0].type.name))
    doc = function.doc + " The answer's arrays are copied to those given, as far as they fit." * bool(copies)
    lines = method.lines(doc, f"{item} {name}", block("lock (handle)", [checked, *copies, "return answer;"]))
    if any(each.type.name.endswith("_id") for each in query.inputs):
        method.parameters.append(f"out {item} {local(outputs[0].name)}")
        body = [f"bool found = ThrongException.CheckUnlessStale({call});", *copies]
        body += [f"{local(outputs[0].name)} = answer;", "return found;"]
        lines += method.lines(f"{doc} Gives false for a stale id.", f"bool Try{name}", block("lock (handle)", body))
    return lines


def read_units(shapes: Shapes) -> list[str]:
    method = Method(shapes, setup=["var arrays = new UnitArrays { Capacity = int.MaxValue };"])
    for column in shapes.columns():
        method.setup.append(f"arrays.{pascal(column.name)} = {method.take_slice(column.type, column.name, True)};")
        method.setup.append(f"arrays.Capacity = Arguments.Least(arrays.Capacity, {local(column.name)}.Count);")
    doc = f"{shapes.api.functions['throng_read_units'].doc} Name the arrays to fill; the shortest sets the capacity."
    return method.lines(doc, "int ReadUnits", ["lock (handle) return Native.throng_read_units(handle.World, &arrays);"])


def constructor(shapes: Shapes) -> list[str]:
    method = Method(shapes)
    method.take(Type("throng_world_def"), "def")
    body = [
        "IntPtr world;",
        "ThrongException.Check(Native.throng_create_world(&def, &world));",
        "handle = new Handle(world);",
    ]
    return method.lines("Makes a world at tick 0.", "World", body)


def methods(shapes: Shapes) -> Iterator[str]:
    commands = [line for command in shapes.commands for line in command_method(shapes, command)]
    yield from block("public abstract unsafe partial class Commander<TOutcome>", commands)
    queries = [line for query in shapes.queries for line in query_methods(shapes, query)]
    yield from block("public sealed unsafe partial class World", constructor(shapes) + read_units(shapes) + queries)


def files(shapes: Shapes) -> dict[str, Iterable[str]]:
    def source(usings: list[str], lines: Iterable[str]) -> list[str]:
        return [*(f"using {name};" for name in usings), "", "namespace Throng", "{", *indented(list(lines)), "}"]

    return {
        "Native.g.cs": source(["System", "System.Runtime.InteropServices"], raw_declarations(shapes)),
        "Methods.g.cs": source(["System"], methods(shapes)),
    }

"""What the declarations mean, going by the conventions of the headers. All three bindings read them so."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from .model import RESULT, Api, Field, Function, Parameter, Struct, Type
from .names import choices

SUBJECTS = {Type("throng_world", 1, True): "world", Type("throng_pathfinder", 1): "pathfinder"}
COLUMNS = "throng_unit_arrays"
# Each binding wraps these in a way of its own.
BY_HAND = ("throng_get_events", "throng_events", "throng_draw_debug", "throng_command", "throng_recorder_def", COLUMNS)


@dataclass(frozen=True)
class Scalar:
    """A C number type: NumPy's kind letter, and its bytes. A size of 0 is that of a pointer."""

    kind: str
    size: int


SCALARS = {
    **{f"int{bits}_t": Scalar("i", bits // 8) for bits in (8, 16, 32, 64)},
    **{f"uint{bits}_t": Scalar("u", bits // 8) for bits in (8, 16, 32, 64)},
    "int": Scalar("i", 4),
    "size_t": Scalar("u", 0),
    "float": Scalar("f", 4),
    "double": Scalar("f", 8),
    "bool": Scalar("b", 1),
}


@dataclass
class Slot:
    """A field that a friendly layer shows. An array behind a pointer has a `count`, or else is a map's grid."""

    field: Field
    count: Field | None = None

    @property
    def is_list(self) -> bool:
        return self.field.type.pointers > 0 and not self.field.type.is_text


@dataclass
class Command:
    """A kind of command, and the member of throng_command that it reads."""

    name: str
    constant: str
    doc: str
    names_units: bool
    member: Field | None


class Role(Enum):
    """What a query does with a parameter."""

    VALUE = auto()
    POINTED = auto()  # one struct in
    LIST = auto()  # an array in, followed by its count
    OUT = auto()  # one value out
    OUT_EACH = auto()  # an entry out for each of the array that came in
    OUT_LIST = auto()  # an array out, followed by its capacity; the function returns the whole count


@dataclass
class Argument:
    name: str
    type: Type
    role: Role

    @property
    def optional(self) -> bool:
        return self.name == "filter"


@dataclass
class Query:
    """A function of a const world or of a pathfinder. With no `outputs`, its answer is what it returns."""

    function: Function
    subject: str
    arguments: list[Argument]

    @property
    def inputs(self) -> list[Argument]:
        return [each for each in self.arguments if each.role in (Role.VALUE, Role.POINTED, Role.LIST)]

    @property
    def outputs(self) -> list[Argument]:
        return [each for each in self.arguments if each not in self.inputs]

    @property
    def listed(self) -> Argument:
        return next(each for each in self.arguments if each.role == Role.LIST)

    @property
    def doc(self) -> str:
        """For the languages in which it returns an array of the right length."""
        return re.sub(r" Writes [^.]*`capacity`[^.]*\.", "", self.function.doc)


class Shapes:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.structs, self.enums = api.structs, api.enums
        self.commands = list(self.find_commands())
        self.queries = [query for query in map(self.query_of, api.functions.values()) if query]
        self.given = set(self.find_given())

    def is_value(self, name: str) -> bool:
        """Whether a type is plain data, which a friendly layer can copy."""
        if name in self.structs:
            return name not in BY_HAND and bool(self.slots(self.structs[name]))
        return name in SCALARS or name in self.enums

    def row_of(self, name: str) -> tuple[str, int] | None:
        """The number type and width of a few like numbers, such as a point or an id, or of one number."""
        if name not in self.structs:
            return (name, 1) if name in SCALARS else None
        fields = self.structs[name].fields
        alike = all(field.type == Type(fields[0].type.name) for field in fields)
        is_word = fields[0].type.name in ("float", "int32_t", "uint32_t")
        return (fields[0].type.name, len(fields)) if alike and is_word else None

    def is_tuple(self, name: str) -> bool:
        return name in self.structs and self.row_of(name) is not None

    def slots(self, struct: Struct) -> list[Slot]:
        """Leaves out callbacks, contexts and reserved words."""
        return [slot for field in struct.fields if (slot := self.slot_of(struct, field))]

    def slot_of(self, struct: Struct, field: Field) -> Slot | None:
        kind = field.type
        if field.is_reserved or not (kind.is_text or kind.is_texts or self.is_value(kind.name)):
            return None
        if not kind.pointers or kind.is_text or "for each cell" in field.doc:
            return Slot(field)
        count = count_of(struct, field)
        return Slot(field, count) if kind.const and count else None

    def shown_slots(self, struct: Struct) -> list[Slot]:
        """A caller gives an array and not its length too, unless that also has a use without the array."""
        slots = self.slots(struct)
        implied = [slot.count for slot in slots if slot.count and slot.count.name != "count"]
        return [slot for slot in slots if struct.name not in self.given or slot.field not in implied]

    def columns(self) -> list[Field]:
        return [field for field in self.structs[COLUMNS].fields if field.type.pointers and not field.is_reserved]

    def default_function(self, name: str) -> str | None:
        function = self.api.functions.get(name.replace("throng_", "throng_default_"))
        return function.name if function and not function.parameters and function.header != "files.h" else None

    def command_with(self, name: str) -> tuple[Command, Field] | None:
        """The first kind of command whose member has this type, and so knows its defaults."""
        return next(
            ((each, each.member) for each in self.commands if each.member and each.member.type.name == name), None
        )

    def find_commands(self) -> Iterator[Command]:
        """A kind's comment begins with its member, and mentions `units` if it reads them."""
        union = {field.name: field for field in self.structs["throng_command"].fields if field.union}
        unread = {name for name, field in union.items() if not field.is_reserved}
        for name, kind in choices(self.enums["throng_command_kind"]).items():
            match = re.match(r"`(\w+)`: (.)", kind.doc)
            doc = match[2].upper() + kind.doc[match.end() :] if match else kind.doc
            member = union[match[1]] if match else None
            unread.discard(match[1] if match else "")
            yield Command(name.lower(), kind.name, doc, "`units`" in doc, member)
        if unread:
            raise ValueError(f"no kind of command has a comment that begins with `{unread.pop()}`:")

    def query_of(self, function: Function) -> Query | None:
        """Functions of any other form are left to the raw layer."""
        subject = SUBJECTS.get(function.parameters[0].type) if function.parameters else None
        if (
            not subject
            or function.name in BY_HAND
            or function.returns.pointers
            or not self.is_value(function.returns.name)
        ):
            return None
        query, rest = Query(function, subject, []), function.parameters[1:]
        while rest:
            role = self.role_of(rest, query)
            if not role:
                return None
            query.arguments.append(Argument(rest[0].name, rest[0].type.element, role))
            rest = rest[2 if role in (Role.LIST, Role.OUT_LIST) else 1 :]
        return query if len(query.outputs) < 2 or all(each.role == Role.OUT for each in query.outputs) else None

    def role_of(self, rest: list[Parameter], query: Query) -> Role | None:
        kind, following = rest[0].type, rest[1].name if len(rest) > 1 else ""
        if kind.pointers > 1 or not self.is_value(kind.name):
            return None
        if not kind.pointers:
            return Role.VALUE
        if kind.const:
            return Role.LIST if following.endswith("count") else Role.POINTED if kind.name in self.structs else None
        if following == "capacity":
            return Role.OUT_LIST if query.function.returns == Type("int32_t") else None
        if query.function.returns != RESULT:
            return None
        if any(argument.role == Role.LIST for argument in query.arguments):
            return Role.OUT_EACH
        # A plural is an array whose length only its comment tells.
        return None if re.search(r"[^u]s$", rest[0].name) and kind.name in SCALARS else Role.OUT

    def find_given(self) -> Iterator[str]:
        """The structs that a caller fills in."""
        functions = self.api.functions.values()
        types = [each.type for function in functions for each in function.parameters]
        pending = [kind.name for kind in types if kind.const or not kind.pointers]
        while pending:
            if struct := self.structs.get(pending.pop()):
                yield struct.name
                pending += [field.type.name for field in struct.fields]


def count_of(struct: Struct, pointer: Field) -> Field | None:
    """The field that holds the length of an array: named after it, or after what it has one entry for."""
    fields = {field.name: field for field in struct.fields}
    things = [pointer.name.removesuffix("s"), *re.findall(r"for each (\w+)", pointer.doc)]
    names = [f"{thing}_count" for thing in things] + ["count"]
    return next((fields[name] for name in names if name in fields), None)

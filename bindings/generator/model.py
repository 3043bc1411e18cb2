"""The C API as the compiler sees it."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Type:
    """A named type, behind some pointers, perhaps in an array. `const` is that of the named type."""

    name: str
    pointers: int = 0
    const: bool = False
    length: int = 0

    @property
    def element(self) -> "Type":
        return Type(self.name)

    @property
    def is_text(self) -> bool:
        return self == Type("char", 1, True)

    @property
    def is_texts(self) -> bool:
        return self == Type("char", 2, True)


VOID = Type("void")
RESULT = Type("throng_result")


@dataclass
class Constant:
    name: str
    doc: str
    value: int | float | str = 0


@dataclass
class Enum:
    name: str
    doc: str
    members: list[Constant]


@dataclass
class Field:
    """Fields of one anonymous union share a `union` number above zero."""

    name: str
    doc: str
    type: Type
    union: int = 0
    offset: int = 0
    size: int = 0

    @property
    def is_reserved(self) -> bool:
        return self.name.startswith("reserved") or self.name.endswith("_room")


@dataclass
class Struct:
    name: str
    doc: str
    fields: list[Field]
    size: int = 0


@dataclass
class Parameter:
    name: str
    type: Type


@dataclass
class Function:
    """An exported function, or the type of a callback."""

    name: str
    doc: str
    returns: Type
    parameters: list[Parameter]
    header: str = ""


@dataclass
class Api:
    """`types` is in the order of declaration, so each type follows those that it is made of."""

    constants: list[Constant] = field(default_factory=list)
    types: dict[str, Enum | Struct | Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)

    @property
    def enums(self) -> dict[str, Enum]:
        return {name: kind for name, kind in self.types.items() if isinstance(kind, Enum)}

    @property
    def structs(self) -> dict[str, Struct]:
        return {name: kind for name, kind in self.types.items() if isinstance(kind, Struct)}

    @property
    def callbacks(self) -> dict[str, Function]:
        return {name: kind for name, kind in self.types.items() if isinstance(kind, Function)}

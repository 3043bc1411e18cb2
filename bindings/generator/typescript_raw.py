"""JavaScript's raw layer: the module's functions as wasm32 passes their arguments, and each struct's layout."""

from collections.abc import Iterator

from .model import VOID, Function, Type
from .shapes import SCALARS, Shapes


def machine_type(shapes: Shapes, kind: Type) -> str | None:
    """A struct of one number travels as that number. Any other travels by pointer, and gives None."""
    if kind.pointers or kind.name in shapes.enums:
        return "i32"
    row = shapes.row_of(kind.name)
    if not row or row[1] > 1:
        return None
    scalar = SCALARS[row[0]]
    return ("f" if scalar.kind == "f" else "i") + ("64" if scalar.size == 8 else "32")


def returns_by_pointer(shapes: Shapes, function: Function) -> bool:
    return function.returns != VOID and not machine_type(shapes, function.returns)


def signature(shapes: Shapes, function: Function) -> tuple[dict[str, str], str | None]:
    parameters = {"result": "i32"} if returns_by_pointer(shapes, function) else {}
    parameters |= {each.name: machine_type(shapes, each.type) or "i32" for each in function.parameters}
    return parameters, machine_type(shapes, function.returns)


def export(shapes: Shapes, function: Function) -> str:
    names = {"i64": "bigint", None: "void"}
    parameters, result = signature(shapes, function)
    listed = ", ".join(f"{name}_: {names.get(kind, 'number')}" for name, kind in parameters.items())
    return f"  /** {function.doc} */\n  {function.name}({listed}): {names.get(result, 'number')};"


def raw_module(shapes: Shapes) -> Iterator[str]:
    yield "/** The C API as it is. A struct is passed as a pointer to it, and returned through a first argument. */"
    yield from ["export interface Functions {", *(export(shapes, each) for each in shapes.api.functions.values()), "}"]
    yield from ["/** Sizes and offsets, in bytes. */", "export const layouts = {"]
    for name, struct in shapes.structs.items():
        yield f"  {name}: {{ size: {struct.size}, at: { {field.name: field.offset for field in struct.fields} } }},"
    yield from ["} as const;", "/** What each kind of callback takes and gives. */", "export const callbacks = {"]
    for name, callback in shapes.api.callbacks.items():
        parameters, result = signature(shapes, callback)
        yield f"  {name}: {{ parameters: {list(parameters.values())}, results: {[result] if result else []} }},"
    yield "} as const;"

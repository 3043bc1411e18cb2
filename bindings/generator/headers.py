"""Reads the headers with clang: the declarations from its syntax tree, and every number from its output."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .model import Api, Constant, Enum, Field, Function, Parameter, Struct, Type

INCLUDE = Path(__file__).resolve().parents[2] / "sim/include"
TYPE = re.compile(r"(const )?(?:struct |enum )?(\w+) ?((?:\*(?:const)? ?)*)(?:\[(\d+)\])?")
SIGNATURE = re.compile(r"([^(]+)(?:\(\*\))?\((.*)\)")
DOCUMENTED_MACRO = re.compile(r"^(?:/// (.*)\n)?#define (THRONG_\w+) +([-(\d\"].*?)(?: +///< (.*))?$", re.MULTILINE)
MEASUREMENT = re.compile(r"^@fact_(\d+) = .* constant i64 (-?\d+)", re.MULTILINE)

Node = dict[str, Any]


@dataclass
class Clang:
    """The compiler, aimed at a target or with none at this machine."""

    headers: list[str]
    target: str | None

    def run(self, source: str, *flags: str) -> str:
        command = [os.environ.get("CLANG", "clang"), "-std=c11", "-ffreestanding", f"-I{INCLUDE}", *flags]
        command += [f"--target={self.target}"] if self.target else []
        text = "".join(f"#include <throng/{name}>\n" for name in self.headers) + source
        return subprocess.check_output([*command, "-x", "c", "-"], input=text, encoding="utf-8")

    def evaluate(self, expressions: list[str]) -> list[int]:
        source = "".join(f"const long long fact_{i} = {text};\n" for i, text in enumerate(expressions))
        facts = dict(MEASUREMENT.findall(self.run(source, "-S", "-emit-llvm", "-o", "-")))
        return [int(facts[str(i)]) for i in range(len(expressions))]


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def doc_of(node: Node) -> str:
    paragraphs = [part for comment in children(node, "FullComment") for part in comment["inner"]]
    return " ".join("".join(text["text"] for part in paragraphs for text in children(part, "TextComment")).split())


def parse_type(text: str) -> Type:
    match = TYPE.fullmatch(text.strip().replace("_Bool", "bool"))
    if not match:
        raise ValueError(f"the bindings know no such type as `{text}`")
    return Type(match[2], match[3].count("*"), bool(match[1]), int(match[4] or 0))


def parse_signature(name: str, node: Node) -> Function | None:
    match = SIGNATURE.fullmatch(node["type"]["qualType"])
    if not match:
        return None
    types = [] if match[2] == "void" else [parse_type(text) for text in match[2].split(",")]
    names = [child["name"] for child in children(node, "ParmVarDecl")] or [f"arg{i}" for i in range(len(types))]
    return Function(name, doc_of(node), parse_type(match[1]), [Parameter(*pair) for pair in zip(names, types)])


def read_field(api: Api, owner: str, node: Node, union: int) -> Field:
    """A function pointer that has no type name of its own gets one."""
    callback = parse_signature(f"{owner}_{node['name']}", node)
    if callback:
        api.types[callback.name] = callback
    kind = Type(callback.name, 1) if callback else parse_type(node["type"]["qualType"])
    return Field(node["name"], doc_of(node), kind, union)


def read_fields(api: Api, record: Node) -> Iterator[Field]:
    for number, node in enumerate(record["inner"], 1):
        if node["kind"] == "FieldDecl" and "name" in node:
            yield read_field(api, record["name"], node, 0)
        elif node["kind"] == "RecordDecl":
            if node["tagUsed"] != "union" or children(node, "RecordDecl"):
                raise ValueError(f"{record['name']}: the bindings take only plain unions inside a struct")
            yield from (read_field(api, record["name"], child, number) for child in children(node, "FieldDecl"))


def declare(api: Api, node: Node) -> None:
    name, kind = node["name"], node["kind"]
    if kind == "EnumDecl":
        members = [Constant(child["name"], doc_of(child)) for child in children(node, "EnumConstantDecl")]
        api.types[name] = Enum(name, doc_of(node), members)
    elif kind == "RecordDecl" and node.get("completeDefinition"):
        api.types[name] = Struct(name, doc_of(node), list(read_fields(api, node)))
    elif kind == "TypedefDecl" and (callback := parse_signature(name, node)):
        api.types[name] = callback
    elif kind == "FunctionDecl" and (function := parse_signature(name, node)):
        api.functions[name] = function


def read_header(api: Api, path: Path) -> Iterator[Constant]:
    """Notes which functions are this header's, and takes its macros. Gives those still to be evaluated."""
    text = path.read_text(encoding="utf-8")
    for name in api.functions.keys() & re.findall(r"THRONG_API[^(;]*?(\w+)\(", text):
        api.functions[name].header = path.name
    for before, name, value, after in DOCUMENTED_MACRO.findall(text):
        api.constants.append(Constant(name, after or before))
        if value.startswith('"'):
            api.constants[-1].value = json.loads(value)
        elif "." in value:
            api.constants[-1].value = float(value.strip("()f"))
        else:
            yield api.constants[-1]


def measure(api: Api, clang: Clang, macros: list[Constant]) -> None:
    constants = macros + [member for enum in api.enums.values() for member in enum.members]
    wanted: list[tuple[object, str, str]] = [(constant, "value", constant.name) for constant in constants]
    for struct in api.structs.values():
        wanted.append((struct, "size", f"sizeof({struct.name})"))
        for field in struct.fields:
            wanted.append((field, "offset", f"offsetof({struct.name}, {field.name})"))
            wanted.append((field, "size", f"sizeof((({struct.name} *)0)->{field.name})"))
    for (owner, attribute, _), value in zip(wanted, clang.evaluate([text for _, _, text in wanted])):
        setattr(owner, attribute, value)


def read_api(headers: list[str], target: str | None) -> Api:
    clang, api = Clang(headers, target), Api()
    for node in json.loads(clang.run("", "-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
        if node.get("name", "").startswith("throng_"):
            declare(api, node)
    included = dict.fromkeys(re.findall(r"throng/\w+\.h", clang.run("", "-MM")))
    measure(api, clang, [macro for name in included for macro in read_header(api, INCLUDE / name)])
    return api

"""C names as each language writes them."""

import os

from .model import Constant, Enum


def bare(name: str) -> str:
    """In lower case, without the library's prefix."""
    return name.lower().removeprefix("throng_")


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in bare(name).split("_"))


def camel(name: str) -> str:
    return bare(name)[0] + pascal(name)[1:]


def choices(enum: Enum) -> dict[str, Constant]:
    """An enum's members, without their shared prefix and without those that only count the others."""
    shared = os.path.commonprefix([member.name for member in enum.members])
    start = shared.rindex("_") + 1
    members = {member.name[start:]: member for member in enum.members}
    return {name: member for name, member in members.items() if name not in ("COUNT", "CAPACITY")}


def indented(lines: list[str], spaces: int = 4) -> list[str]:
    return [" " * spaces + line if line else line for line in lines]


def is_flags(enum: Enum) -> bool:
    return all(int(member.value).bit_count() == 1 for member in enum.members)

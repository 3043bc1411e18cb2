"""Checks that calls go one way: no source files of the library or the program may use each other in a ring.

It reads a build's object files, so it sees what is really called, and not only what is included.

Usage: rings.py BUILD
"""

import json
import subprocess
import sys
from collections import defaultdict, deque
from collections.abc import Iterator
from pathlib import Path

FOLDERS = ("sim", "engine", "render")
UNDEFINED = {"U", "v", "w"}  # nm's letters for a symbol that another file must define

# For each file, the files that it uses, each with the symbols that it takes from there.
Uses = dict[str, dict[str, set[str]]]


def objects_in(build: Path) -> Iterator[tuple[str, Path]]:
    """Gives each source with its object file. A kernel has one for each width. Tests' own builds are left out."""
    root = Path(json.loads((build / "meson-info/meson-info.json").read_bytes())["directories"]["source"])
    tops = [root.resolve() / folder for folder in FOLDERS]
    for entry in json.loads((build / "compile_commands.json").read_bytes()):
        source = (build / entry["file"]).resolve()
        if any(source.is_relative_to(top) for top in tops) and not entry["output"].startswith("tests/"):
            yield source.relative_to(root.resolve()).as_posix(), build / entry["output"]


def symbols_in(object_file: Path) -> Iterator[tuple[str, bool]]:
    """Gives each external symbol, and whether this file defines it."""
    listing = subprocess.check_output(["nm", "-g", "-P", object_file], encoding="utf-8")
    for line in listing.splitlines():
        name, letter = line.split()[:2]
        yield name, letter not in UNDEFINED


def read_uses(build: Path) -> Uses:
    definers: dict[str, set[str]] = defaultdict(set)
    needs: dict[str, set[str]] = defaultdict(set)
    uses: Uses = {}
    for source, object_file in objects_in(build):
        uses[source] = {}
        for name, defined in symbols_in(object_file):
            (definers if defined else needs)[name].add(source)
    for name, users in needs.items():
        for user in users:
            for definer in definers[name] - {user}:
                uses[user].setdefault(definer, set()).add(name)
    return uses


def shortest_ring(uses: Uses, start: str) -> list[str]:
    """Gives the files from `start` to the one that uses it again, or none."""
    paths = deque([[start]])
    seen = {start}
    while paths:
        path = paths.popleft()
        if start in uses[path[-1]]:
            return path
        unseen = sorted(uses[path[-1]].keys() - seen)
        seen.update(unseen)
        paths.extend([*path, file] for file in unseen)
    return []


def rings_in(uses: Uses) -> list[list[str]]:
    """Gives the shortest ring through each file that is in one."""
    rings = {frozenset(ring): ring for file in sorted(uses, reverse=True) if (ring := shortest_ring(uses, file))}
    return sorted(rings.values())


def describe(uses: Uses, ring: list[str]) -> Iterator[str]:
    yield "ring: " + " -> ".join([*ring, ring[0]])
    for user, definer in zip(ring, [*ring[1:], ring[0]]):
        yield f"    {user} uses {', '.join(sorted(uses[user][definer]))}"


def main(build: Path) -> int:
    uses = read_uses(build)
    rings = rings_in(uses)
    lines = [line for ring in rings for line in describe(uses, ring)]
    print(*lines, f"{len(uses)} files, {len(rings)} rings", sep="\n")
    return 1 if rings or not uses else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))

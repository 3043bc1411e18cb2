"""Checks that includes go one way, that the library takes nothing from the system but basics, and that
nobody reaches into a table that another file owns."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')

GROUND = {"base", "terrain"}
TABLES = GROUND | {"flow", "navmesh", "planners", "crowd", "tables"}
JOURNEY = TABLES | {"guide", "journey"}
# What reads a world from outside gets only its const views.
READER = TABLES | {"guide/targets.h", "world/parts.h", "query"}
# The folders, or single headers, that each may include in quotes. Anyone may include <throng/...>.
ALLOWED: dict[str, set[str]] = {
    "sim/include": set(),
    "sim/base": {"base"},
    "sim/terrain": GROUND,
    "sim/flow": GROUND | {"flow"},
    "sim/navmesh": GROUND | {"navmesh"},
    "sim/crowd": GROUND | {"crowd"},
    "sim/planners": GROUND | {"flow", "navmesh", "planners"},
    "sim/tables": TABLES,
    "sim/guide": TABLES | {"guide"},
    "sim/journey": JOURNEY,
    "sim/combat": JOURNEY | {"combat"},
    "sim/command": JOURNEY | {"command"},
    "sim/world": JOURNEY | {"combat", "command", "world"},
    "sim/query": READER,
    "sim/inspect": READER | {"combat", "inspect"},
    "render": {"inspect", "render"},
    "engine": {"inspect", "render", "engine"},
}
LIBRARY_HEADERS = re.compile(
    r"(throng/\w+|std(atomic|bool|def|int|lib|align)|fenv|float|limits|math|string"
    r"|omp|pthread|xxhash|\w+intrin|arm_neon|wasm_simd128|sanitizer/\w+)\.h"
)
# C's const does not reach through a pointer member, so a table's arrays are named only by its owner. The
# rest use its accessors, which keep const.
STORAGE = re.compile(r"\b(all|queued|stamps|cursors)\.items\b|\bbodies\.\w+\[")
USERS_OF_TABLES = {f"sim/{name}" for name in ("guide", "journey", "combat", "command", "world", "query", "inspect")}


def may_include(folder: str, bracket: str, name: str) -> bool:
    first = name.split("/")[0]
    if bracket == '"':
        return bool({first, name} & ALLOWED[folder]) and ".." not in name
    if folder.startswith("sim/"):
        return LIBRARY_HEADERS.fullmatch(name) is not None
    return not (ROOT / "sim" / first).is_dir() and not (ROOT / first).is_dir()


def faults_in(source: Path) -> Iterator[str]:
    path = source.relative_to(ROOT).as_posix()
    folder = next((folder for folder in ALLOWED if path.startswith(folder + "/")), None)
    if folder is None:
        yield f"{path}: its folder has no place in the order of includes"
        return
    for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), 1):
        include = INCLUDE.match(line)
        if include and not may_include(folder, *include.groups()):
            yield f"{path}:{number}: {folder} may not include {include[2]}"
        if folder in USERS_OF_TABLES and STORAGE.search(line):
            yield f"{path}:{number}: only its own file may reach into a table"


def main() -> int:
    sources = [source for top in ("sim", "render", "engine") for source in (ROOT / top).rglob("*.[ch]")]
    faults = [fault for source in sorted(sources) for fault in faults_in(source)]
    print(*faults, f"{len(sources)} files, {len(faults)} faults", sep="\n")
    return 1 if faults or not sources else 0


if __name__ == "__main__":
    sys.exit(main())

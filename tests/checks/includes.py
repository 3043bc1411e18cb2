"""Checks that includes go one way, and that the library takes nothing from the system but basics."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')

GROUND = {"base", "terrain"}
BELOW_WORLD = GROUND | {"flow", "navmesh", "planners", "crowd"}
# The folders that each may include in quotes. Anyone may include <throng/...>.
ALLOWED = {
    "sim/include": set(),
    "sim/base": {"base"},
    "sim/terrain": GROUND,
    "sim/flow": GROUND | {"flow"},
    "sim/navmesh": GROUND | {"navmesh"},
    "sim/crowd": GROUND | {"crowd"},
    "sim/planners": GROUND | {"flow", "navmesh", "planners"},
    "sim/world": BELOW_WORLD | {"world"},
    "sim/inspect": BELOW_WORLD | {"world", "inspect"},
    "render": {"inspect", "render"},
    "engine": {"inspect", "render", "engine"},
}
LIBRARY_HEADERS = re.compile(
    r"(throng/\w+|std(atomic|bool|def|int|lib|align)|fenv|float|limits|math|string"
    r"|omp|xxhash|\w+intrin|arm_neon|sanitizer/\w+)\.h"
)


def may_include(folder: str, bracket: str, name: str) -> bool:
    first = name.split("/")[0]
    if bracket == '"':
        return first in ALLOWED[folder] and ".." not in name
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


def main() -> int:
    sources = [source for top in ("sim", "render", "engine") for source in (ROOT / top).rglob("*.[ch]")]
    faults = [fault for source in sorted(sources) for fault in faults_in(source)]
    print(*faults, f"{len(sources)} files, {len(faults)} faults", sep="\n")
    return 1 if faults or not sources else 0


if __name__ == "__main__":
    sys.exit(main())

"""Checks one page of the manual: runs its `sh` blocks, checks its scenarios and follows its links.

The blocks run in order with no display, in a scratch folder that looks like the repository's root.

Usage: page.py PAGE
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]+))?\)")
PATIENCE = 300  # seconds for a block


def mirror_repository(folder: Path) -> None:
    for entry in ROOT.iterdir():
        if entry.name in ("run", "README.md") or (entry.is_dir() and not entry.name.startswith((".", "build"))):
            (folder / entry.name).symlink_to(entry)
    (folder / "build").mkdir()
    (folder / "build/throng").symlink_to(ROOT / "build/throng")


def script_of(language: str, text: str) -> str:
    """Gives the commands that check a block. The tests are not started from within themselves."""
    if language == "sh":
        return re.sub(r"(?m)^(\./)?(tests|\.ci)/run\b.*", ":", text)
    if language == "json" and text.startswith("{") and '"version"' in text and '"map"' in text:
        return f"cat > shown.json <<'END'\n{text}END\nbuild/throng check shown.json"
    return ""


def failed_blocks(text: str) -> Iterator[str]:
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    with tempfile.TemporaryDirectory() as folder:
        mirror_repository(Path(folder))
        for block in FENCE.finditer(text):
            script = script_of(*block.groups())
            command = ["bash", "-euxc", script]
            if script and subprocess.run(command, cwd=folder, env=environment, timeout=PATIENCE).returncode:
                yield f"the block at line {text.count(chr(10), 0, block.start()) + 1} failed"


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", FENCE.sub("", page.read_text(encoding="utf-8")))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path, text: str) -> Iterator[str]:
    for path, anchor in LINK.findall(FENCE.sub("", text)):
        target = page.parent / path if path else page
        if not target.exists():
            yield f"there is no {path}"
        elif anchor and anchor not in anchors_of(target):
            yield f"{target.name} has no heading for #{anchor}"


def main(page: Path) -> int:
    text = page.read_text(encoding="utf-8")
    faults = [*failed_blocks(text), *broken_links(page, text)]
    for fault in faults:
        print(f"{page}: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))

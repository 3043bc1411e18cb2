"""Runs clang-tidy on every source file, on all cores, and prints only what it finds.

Usage: tidy.py BUILD [FILE...]
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ("sim", "render", "engine", "tests", "docs")
# The analyser's default of 225,000 steps for each function takes several times as long.
ANALYSER_STEPS = 20000
GCC_ONLY_FLAG = "-mstringop-strategy=libcall"
# For the sources that are built by projects of their own.
STANDALONE_FLAGS = ["-std=c11", "-D_POSIX_C_SOURCE=200809L", f"-I{ROOT / 'sim/include'}"]


def findings_in(build: str, source: Path) -> str:
    tuning = ["-Xclang", "-analyzer-config", "-Xclang", f"max-nodes={ANALYSER_STEPS}"]
    command = ["clang-tidy", "--quiet", *(f"--extra-arg={word}" for word in tuning), str(source)]
    standalone = source.is_relative_to(ROOT / "docs")
    command += ["--", *STANDALONE_FLAGS] if standalone else ["-p", build]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    return f"{result.stdout or result.stderr or source}\n" if result.returncode else ""


def main(build: str, names: list[str]) -> int:
    sources = [Path(name).resolve() for name in names] or [
        source for pattern in ("*.cpp", "*.c") for folder in FOLDERS for source in (ROOT / folder).rglob(pattern)
    ]
    commands = Path(build, "compile_commands.json").read_text(encoding="utf-8").replace(GCC_ONLY_FLAG, "")
    with tempfile.TemporaryDirectory() as copy, ThreadPoolExecutor(os.cpu_count()) as pool:
        Path(copy, "compile_commands.json").write_text(commands, encoding="utf-8")
        findings = [text for text in pool.map(lambda source: findings_in(copy, source), sources) if text]
    print(*findings, f"{len(sources)} files, {len(findings)} with findings", sep="")
    return 1 if findings or not sources else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))

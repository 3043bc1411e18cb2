#!/usr/bin/env python3
"""Prints the manual page, made from the program's own help so that the two cannot differ.

Usage: man_page.py PROGRAM DATADIR
"""

import re
import subprocess
import sys
from pathlib import Path

OPTION = re.compile(r"  (--[a-z-]+)((?: [A-Z][A-Z0-9,|x]*(?= ))?) +(.*)")


def ask(program: Path, *words: str) -> list[str]:
    """Gives the paragraphs that the program prints."""
    output = subprocess.run([program, *words], check=True, capture_output=True, encoding="utf-8").stdout
    return output.strip().split("\n\n")


def escape(text: str) -> str:
    return "\\&" + text.strip().replace("\\", "\\e").replace("-", "\\-")


def print_options(paragraph: str) -> None:
    for line in paragraph.splitlines()[1:]:
        option = OPTION.fullmatch(line)
        if option:
            name, value, meaning = map(escape, option.groups())
            print(f".TP\n\\fB{name}\\fR \\fI{value}\\fR\n{meaning}")
        else:
            print(f".br\n{escape(line)}")


def print_command(program: Path, name: str) -> None:
    try:
        usage, summary, options, *notes = ask(program, name, "--help")
    except subprocess.CalledProcessError as refusal:  # this build lacks the command
        print(f".SS throng {name}\n{escape(refusal.stderr)}")
        return
    print(f".SS {escape(' '.join(usage.split()[1:]))}\n{escape(summary)}")
    print_options(options)
    for note in notes:
        print(f".PP\n{escape(note)}")


def main(program: Path, data_directory: str) -> None:
    usage, summary, commands, options, statuses = ask(program, "--help")
    release = ask(program, "--version")[0].split()[1]
    print(f'.TH THRONG 1 "" "Throng {release}" "User Commands"')
    print(".SH NAME\nthrong \\- simulate, replay and watch the movement of RTS armies")
    print(f".SH SYNOPSIS\n{escape(usage.removeprefix('Usage:'))}")
    print(f".SH DESCRIPTION\n{escape(summary)}\n.SH OPTIONS")
    print_options(options)
    print(".SH COMMANDS")
    for line in commands.splitlines()[1:]:
        print_command(program, line.split()[0])
    print(f".SH EXIT STATUS\n{escape(statuses.removeprefix('Exit status:'))}")
    print(f".SH FILES\n.TP\n.I {escape(data_directory)}/throng/scenarios\nScenarios to run and to learn from.")
    print(f".TP\n.I {escape(data_directory)}/doc/throng\nThe manual, and examples of the library in C.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2])

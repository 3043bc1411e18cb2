"""Usage: python3 -m generator python|csharp|js FOLDER"""

import sys
from pathlib import Path

from . import csharp, python, typescript
from .headers import read_api
from .shapes import Shapes

LANGUAGES = {"python": python, "csharp": csharp, "js": typescript}


def main(language: str, folder: str) -> None:
    writer = LANGUAGES[language]
    for name, lines in writer.files(Shapes(read_api(writer.HEADERS, writer.TARGET))).items():
        notice = f"{writer.COMMENT} Generated from Throng's headers. Do not edit."
        Path(folder, name).write_text("\n".join([notice, *lines, ""]), encoding="utf-8")


if len(sys.argv) != 3 or sys.argv[1] not in LANGUAGES:
    sys.exit(__doc__)
main(*sys.argv[1:])

"""How a sheet file is told from a tree. Its reader is in `exercises/sheets`, with what it holds."""

import os
import re
from contextlib import suppress
from pathlib import Path

SHEET_FORMAT = "abgui-sheet"
SHEET_SUFFIX = ".absheet"
_AS_SAVED = re.compile(rb'\s*\{\s*"format"\s*:\s*"' + SHEET_FORMAT.encode())


def is_a_sheet(path: Path) -> bool:
    """Whether a file is a sheet, by its name or, if it has been renamed, by how it starts."""
    if path.suffix.lower() == SHEET_SUFFIX:
        return True
    if not os.path.isfile(path):  # noqa: PTH113 - it never raises. A pipe can be read only once.
        return False
    with suppress(OSError), path.open("rb") as stream:
        return _AS_SAVED.match(stream.read(100)) is not None
    return False

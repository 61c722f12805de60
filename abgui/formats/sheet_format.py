"""How a sheet, its marks and its students' answers are told from a tree. Their readers are in `exercises`."""

import os
import re
from contextlib import suppress
from pathlib import Path

SHEET_FORMAT, SHEET_SUFFIX = "abgui-sheet", ".absheet"
MARKS_FORMAT, MARKS_SUFFIX = "abgui-marks", ".abmarks"
ANSWERS_FORMAT = "abgui-answers"
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")  # The last two are only to be refused as tables.


def is_a_sheet(path: Path) -> bool:
    """Whether a file is a sheet, by its name or, if it has been renamed, by how it starts."""
    return path.suffix.lower() == SHEET_SUFFIX or _starts_as(path, SHEET_FORMAT)


def is_a_marks_file(path: Path) -> bool:
    return path.suffix.lower() == MARKS_SUFFIX or _starts_as(path, MARKS_FORMAT)


def opens_as_a_sheet(path: Path) -> bool:
    """Marks open in the window of their sheet."""
    return is_a_sheet(path) or is_a_marks_file(path)


def is_for_marking(path: Path) -> bool:
    """Whether this is something that only marking takes: marks, a table, or students' answers."""
    if os.path.isdir(path) or path.suffix.lower() in (".zip", *TABLE_SUFFIXES):  # noqa: PTH112 - it never raises
        return True
    return is_a_marks_file(path) or _starts_as(path, ANSWERS_FORMAT)


def _starts_as(path: Path, format_name: str) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113 - it never raises. A pipe can be read only once.
        return False
    with suppress(OSError), path.open("rb") as stream:
        return re.match(rb'\s*\{\s*"format"\s*:\s*"' + format_name.encode(), stream.read(100)) is not None
    return False

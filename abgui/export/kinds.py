"""The exports on offer, and writing one to disk. The commands and the Export menu both start here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from abgui.export.figure import figure, figure_pages
from abgui.export.request import ExportRequest, Output
from abgui.export.slides import slide_pages, slides
from abgui.export.solution import solution, solution_pages
from abgui.export.worksheet import Worksheet, key_output, sheet_output
from abgui.formats.disk import write_files
from abgui.formats.paths import is_same_file, refuse_to_replace
from abgui.formats.writing import write_as
from abgui.support.message import Message, Refusal, msg

if TYPE_CHECKING:
    from abgui.export.pages import Page


class ExportKind(NamedTuple):
    make: Callable[[ExportRequest, str], Output]
    pages: Callable[[ExportRequest], list["Page"]]


KINDS = {
    "figure": ExportKind(figure, figure_pages),
    "solution": ExportKind(solution, solution_pages),
    "slides": ExportKind(slides, slide_pages),
}


def make(kind: str, request: ExportRequest, path: Path) -> Output:
    """All of it, in memory: a failure or a cancellation has nothing on disk to spoil."""
    suffix = path.suffix.lower()
    if kind in KINDS:
        return KINDS[kind].make(replace(request, stem=path.stem), suffix)
    data, lost = write_as(request.tree, suffix)
    return Output(data, notices=[msg("This format cannot hold {lost}.", lost=lost)] if lost else [])


def write(output: Output, path: Path, sources: Sequence[Path] = ()) -> None:
    """`sources` are the files that the export was made from, which it must not replace."""
    files = [(path, output.data), *((path.with_name(name), data) for name, data in output.beside.items())]
    refuse_to_replace(sources, [each for each, _ in files])
    write_files(files)


def write_worksheet(sheet: Worksheet, sheet_path: Path, key_path: Path) -> list[Message]:
    """Both files or neither. Gives what the user should know about them."""
    if is_same_file(sheet_path, key_path):
        raise Refusal(
            msg("The sheet and its key must be two different files, and both are {path}.", path=str(key_path))
        )
    refuse_to_replace(sheet.sources, [sheet_path, key_path])
    sheets = sheet_output(sheet, sheet_path.suffix.lower())
    key = key_output(sheet, key_path.suffix.lower())
    write_files([(sheet_path, sheets.data), (key_path, key.data)])
    return key.notices or sheets.notices

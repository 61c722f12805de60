"""The exports on offer, and writing one to disk. The commands and the Export menu both start here."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from abgui.core.message import Message, Refusal, msg
from abgui.export.figure import figure, figure_pages
from abgui.export.order import Order, Output
from abgui.export.slides import slide_pages, slides
from abgui.export.solution import solution, solution_pages
from abgui.export.worksheet import Worksheet, key_output, sheet_output
from abgui.formats.disk import write_files
from abgui.formats.writing import write_as

if TYPE_CHECKING:
    from abgui.export.pages import Page


class Kind(NamedTuple):
    make: Callable[[Order, str], Output]
    pages: Callable[[Order], list["Page"]]


KINDS = {
    "figure": Kind(figure, figure_pages),
    "solution": Kind(solution, solution_pages),
    "slides": Kind(slides, slide_pages),
}


def make(kind: str, order: Order, path: Path) -> Output:
    """All of it, in memory: a failure or a cancellation has nothing on disk to spoil."""
    suffix = path.suffix.lower()
    if kind in KINDS:
        return KINDS[kind].make(replace(order, stem=path.stem), suffix)
    data, lost = write_as(order.tree, suffix)
    return Output(data, notices=[msg("This format cannot hold {lost}.", lost=lost)] if lost else [])


def write(output: Output, path: Path) -> None:
    write_files({path: output.data} | {path.with_name(name): data for name, data in output.beside.items()})


def write_worksheet(sheet: Worksheet, sheet_path: Path, key_path: Path) -> list[Message]:
    """Both files or neither. Gives what the user should know about them."""
    if os.path.realpath(sheet_path) == os.path.realpath(key_path):
        raise Refusal(msg("The sheet and its key must be two different files."))
    outputs = {
        sheet_path: sheet_output(sheet, sheet_path.suffix.lower()),
        key_path: key_output(sheet, key_path.suffix.lower()),
    }
    write_files({path: output.data for path, output in outputs.items()})
    return outputs[key_path].notices or outputs[sheet_path].notices

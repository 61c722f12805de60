"""The exports on offer, and writing one to disk. The commands and the Export menu both start here."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from abgui.core.message import msg
from abgui.export.figure import figure, figure_pages
from abgui.export.order import Order, Output
from abgui.export.slides import slide_pages, slides
from abgui.export.solution import solution, solution_pages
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

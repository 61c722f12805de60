"""The exports on offer, and writing one to disk. The commands and the Export menu both start here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from abgui.export.figure import figure, figure_pages
from abgui.export.request import ExportRequest, Output
from abgui.export.slides import slide_pages, slides
from abgui.export.solution import solution, solution_pages
from abgui.formats.disk import write_files
from abgui.formats.replacing import refuse_to_lose_work, refuse_to_replace, refuse_unless_sealed
from abgui.formats.writing import write_as
from abgui.support.message import msg

if TYPE_CHECKING:
    from abgui.export.pages import Page


class ExportKind(NamedTuple):
    make: Callable[[ExportRequest, str], Output]  # in any format but PDF
    pages: Callable[[ExportRequest], list["Page"]]  # for a PDF, or a preview


KINDS = {
    "figure": ExportKind(figure, figure_pages),
    "solution": ExportKind(solution, solution_pages),
    "slides": ExportKind(slides, slide_pages),
}


def make(kind: str, request: ExportRequest, path: Path) -> Output:
    """Make a whole export in memory, so that a failure or a cancellation has nothing on disk to spoil."""
    suffix = path.suffix.lower()
    if kind in KINDS and suffix == ".pdf":
        from abgui.export.pages import pdf

        return Output(pdf(KINDS[kind].pages(request), request.title))
    if kind in KINDS:
        return KINDS[kind].make(replace(request, stem=path.stem), suffix)
    data, lost = write_as(request.tree, suffix)
    return Output(data, notices=[msg("This format cannot hold {lost}.", lost=lost)] if lost else [])


def write(output: Output, path: Path, sources: Sequence[Path] = (), *, force: bool = False) -> None:
    """Write an export, never over the `sources` that it was made from, and over other work only with `force`."""
    companions = {path.with_name(name): data for name, data in output.beside.items()}
    refuse_to_replace(sources, [path, *companions])
    if not force:
        refuse_to_lose_work(path, output.data)
        for companion in companions:
            refuse_unless_sealed(companion, path)
    write_files([(path, output.data), *companions.items()])

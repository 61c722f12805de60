"""Writes what comes out of marking. The command and the window both start here."""

from collections.abc import Sequence
from pathlib import Path

from abgui.exercises.grading.marks import ClassMarks
from abgui.exercises.grading.scoring import ClassRow
from abgui.exercises.sheets.sheet import Sheet
from abgui.export.marks.grades import gradebook, grades
from abgui.export.request import Output
from abgui.formats.disk import is_same_file, make_folder, write_files
from abgui.support.message import Message, Refusal, msg


def export_marks(
    sheet: Sheet,
    marks: ClassMarks,
    rows: Sequence[ClassRow],
    *,
    grades_path: Path | None = None,
    gradebook_path: Path | None = None,
    feedback_folder: Path | None = None,
    sources: Sequence[Path] = (),
    squares: bool = False,
) -> list[Message]:
    """Write every file or none, never over the `sources`, and return what the user should know about them."""
    outputs: list[tuple[Path, Output]] = []
    if grades_path:
        outputs.append((grades_path, grades(sheet, marks, rows, grades_path.suffix.lower())))
    if gradebook_path:
        outputs.append((gradebook_path, gradebook(sheet, marks, rows)))
    for path, _ in outputs:
        if any(is_same_file(path, source) for source in sources):
            raise Refusal(msg("{path} is one of the files that were read. Choose another name.", path=str(path)))
    if feedback_folder:
        from abgui.export.marks.feedback import feedback_pages

        pages = feedback_pages(sheet, marks, rows, squares)
        outputs += [(feedback_folder / name, Output(page)) for name, page in pages.items()]
        make_folder(feedback_folder)
    write_files([(path, output.data) for path, output in outputs])
    return [notice for _, output in outputs for notice in output.notices]

"""Writes a sheet for its students, and its key. The commands and the window both start here."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from abgui.exercises.grading.class_list import Student
from abgui.exercises.sheets.sheet import Sheet
from abgui.export.request import Output
from abgui.export.sheets.key import Key, key_csv, key_xlsx
from abgui.export.sheets.layout import OnePaper, SheetLayout
from abgui.formats.disk import is_same_file, write_files
from abgui.formats.replacing import refuse_to_replace
from abgui.support.message import Message, Refusal, msg


def export_sheet(
    sheet: Sheet,
    pages_path: Path | None,
    key_path: Path | None,
    *,
    sources: Sequence[Path] = (),
    variant_indexes: Sequence[int] | None = None,
    squares: bool = False,
    sides_are_chosen: bool = False,
    students: Sequence[Student] = (),
    is_to_hand_in: bool = False,
) -> list[Message]:
    """Write every file or none, never over the `sources`, and return what the user should know about them.

    Papers and keys are those of every variant, or of the `variant_indexes`. With `students`, who have been dealt
    their variants, each gets a paper with their name. A web page is for practice, unless it `is_to_hand_in`.
    """
    indexes = variant_indexes or range(sheet.variant_count)
    papers = [OnePaper(index) for index in indexes]
    if students:
        papers = [OnePaper(index, each) for each in students if (index := each.variant_index or 0) in indexes]
        indexes = sorted({paper.variant_index for paper in papers})
    if not papers:
        raise Refusal(msg("No student of the list has one of these variants."))
    if not sheet.exercises:
        raise Refusal(msg("The sheet has no exercise yet."))
    if pages_path and key_path and is_same_file(pages_path, key_path):
        said = msg("The sheet and its key must be two different files, and both are {path}.")
        raise Refusal(said.fill(path=str(key_path)))
    refuse_to_replace(sources, [path for path in (pages_path, key_path) if path])
    layout = cache(partial(SheetLayout, sheet, squares=squares))  # Only what goes on paper needs it.
    outputs: dict[Path, Output] = {}
    if pages_path:
        suffix = pages_path.suffix.lower()
        if suffix in (".html", ".xml"):
            outputs[pages_path] = _for_a_screen(sheet, suffix, squares, is_to_hand_in)
        else:
            outputs[pages_path] = _for_paper(layout(), papers, suffix, sides_are_chosen)
    if key_path:
        suffix = key_path.suffix.lower()
        if suffix in (".csv", ".xlsx"):
            outputs[key_path] = Output(key_csv(sheet, indexes) if suffix == ".csv" else key_xlsx(sheet, indexes))
        else:
            outputs[key_path] = _printed_key(Key(layout(), indexes, papers=papers), layout(), suffix)
    write_files([(path, output.data) for path, output in outputs.items()])
    notices: list[Message] = []
    for output in outputs.values():
        notices += [notice for notice in output.notices if notice not in notices]
    return notices


def _for_a_screen(sheet: Sheet, suffix: str, squares: bool, is_to_hand_in: bool) -> Output:
    if is_to_hand_in:
        from abgui.export.sheets.practice.hand_in import hand_in_page

        return hand_in_page(sheet, squares)
    if suffix == ".html":
        from abgui.export.sheets.practice.page import practice_page

        return practice_page(sheet, squares)
    from abgui.export.sheets.moodle.bank import question_bank

    return question_bank(sheet, squares)


def _for_paper(layout: SheetLayout, papers: Sequence[OnePaper], suffix: str, sides_are_chosen: bool) -> Output:
    if suffix == ".tex":
        from abgui.export.sheets.student_latex import student_latex

        return student_latex(layout, papers)
    from abgui.export.pages import pdf
    from abgui.export.sheets.student_pdf import StudentPages

    laid_out = StudentPages(layout)
    pages = [page for paper in papers for page in laid_out.pages(*paper)]
    output = Output(pdf(pages, layout.title))
    if laid_out.would_share_sheets(len(papers)) and not sides_are_chosen:
        said = msg("Each variant has {count} pages. To print on both sides, add --two-sided.")
        output.notices.append(said.fill(count=laid_out.count))
    return output


def _printed_key(key: Key, layout: SheetLayout, suffix: str) -> Output:
    if suffix == ".tex":
        from abgui.export.sheets.student_latex import paper_fields
        from abgui.export.templates import render

        papers = paper_fields(layout, key.papers_with_answers, with_answers=True)
        return render("key.tex", layout.say, **layout.page_setup, key=key, **papers)
    from abgui.export.pages import pdf

    return Output(pdf(key.pages(), layout.say(key.title)))

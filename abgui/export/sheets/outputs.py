"""Writes a sheet for its students, and its key. The commands and the window both start here."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from abgui.exercises.sheets.sheet import Sheet
from abgui.export.request import Output
from abgui.export.sheets.handout import SheetLayout
from abgui.export.sheets.key import Key
from abgui.export.sheets.key_table import key_csv, key_xlsx
from abgui.export.sheets.wording import SheetText
from abgui.formats.disk import is_same_file, write_files
from abgui.formats.replacing import refuse_to_replace
from abgui.support.message import Message, Refusal, msg


def write_handout(
    sheet: Sheet,
    pages_path: Path | None,
    key_path: Path | None,
    *,
    sources: Sequence[Path] = (),
    squares: bool = False,
    sides_are_chosen: bool = False,
) -> list[Message]:
    """Every file or none, and never one of its `sources`. Gives what the user should know about them."""
    if not sheet.exercises:
        raise Refusal(msg("The sheet has no exercise yet."))
    if pages_path and key_path and is_same_file(pages_path, key_path):
        said = msg("The sheet and its key must be two different files, and both are {path}.")
        raise Refusal(said.fill(path=str(key_path)))
    refuse_to_replace(sources, [path for path in (pages_path, key_path) if path])
    handout = cache(partial(SheetLayout, sheet, squares=squares))
    outputs: dict[Path, Output] = {}
    if pages_path and pages_path.suffix.lower() in (".html", ".xml"):
        outputs[pages_path] = _screen_output(SheetText(sheet, squares=squares), pages_path.suffix.lower())
    elif pages_path:
        outputs[pages_path] = _student_output(handout(), pages_path.suffix.lower(), sides_are_chosen)
    if key_path and key_path.suffix.lower() == ".csv":
        outputs[key_path] = Output(key_csv(sheet))
    elif key_path and key_path.suffix.lower() == ".xlsx":
        outputs[key_path] = Output(key_xlsx(sheet))
    elif key_path:
        outputs[key_path] = _key_output(handout(), key_path.suffix.lower())
    write_files([(path, output.data) for path, output in outputs.items()])
    notices: list[Message] = []
    for output in outputs.values():
        notices += [notice for notice in output.notices if notice not in notices]
    return notices


def _screen_output(wording: SheetText, suffix: str) -> Output:
    if suffix == ".html":
        from abgui.export.sheets.practice.page import practice_page

        return practice_page(wording)
    from abgui.export.sheets.moodle.bank import question_bank

    return question_bank(wording)


def _student_output(handout: SheetLayout, suffix: str, sides_are_chosen: bool) -> Output:
    if suffix == ".tex":
        from abgui.export.sheets.student_latex import student_latex

        return student_latex(handout)
    from abgui.export.pages import pdf
    from abgui.export.sheets.student_pages import StudentPages

    laid_out = StudentPages(handout)
    pages = [page for variant in range(handout.sheet.variant_count) for page in laid_out.pages(variant)]
    output = Output(pdf(pages, handout.title))
    if laid_out.would_share_sheets and not sides_are_chosen:
        said = msg("Each variant has {count} pages. To print on both sides, add --two-sided.")
        output.notices.append(said.fill(count=laid_out.count))
    return output


def _key_output(handout: SheetLayout, suffix: str) -> Output:
    key = Key(handout)
    if suffix == ".tex":
        from abgui.export.sheets.student_latex import page_setup
        from abgui.export.templates import render

        return render("key.tex", handout.say, **page_setup(handout), key=key)
    from abgui.export.pages import pdf
    from abgui.export.sheets.key_pages import KeyPages

    return Output(pdf(KeyPages(handout, key).pages(), handout.say(key.title)))

"""`sheet mark`, which turns students' answers and markers' files into grades."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from abgui.cli import options
from abgui.cli.options import all_files, ending_in, one_file, option, parsed_by, with_home
from abgui.cli.usage import reporting, showing_progress, speaker, tell, tell_about
from abgui.explain.language import Language
from abgui.export.suffixes import SUFFIXES
from abgui.support.message import Refusal, msg, msg_n

if TYPE_CHECKING:
    from abgui.exercises.grading.class_list import ClassList


def read_class(file: str, say: Language) -> "ClassList":
    """Read a class list. How it was read goes to standard error, so that a misreading shows."""
    from abgui.exercises.grading.class_list import class_list_in, columns_of, how_it_was_read
    from abgui.formats.tables import read_table

    with reporting(say, file):
        table = read_table(options.read_input(file))
        class_list = class_list_in(table, columns_of(table))
    tell_about(say, file, how_it_was_read(class_list))
    return class_list


@click.command(help=speaker()(msg("Mark files of answers, a folder or a zip of them, a table, or marks files.")))
@click.argument("file", metavar="SHEET", callback=one_file)
@click.argument("answers", metavar="ANSWERS...", nargs=-1, required=True, callback=all_files)
@option("--out", required=True, metavar="GRADES", callback=ending_in(SUFFIXES["key table"]), help=msg("The grades."))
@option("--class", "class_file", metavar="LIST", callback=one_file, help=msg("The class list, as .csv or .xlsx."))
@option(
    "--gradebook",
    metavar="FILE",
    callback=ending_in(SUFFIXES["gradebook"]),
    help=msg("The totals, for Moodle or Canvas to import."),
)
@option(
    "--feedback",
    metavar="DIR",
    callback=parsed_by(lambda name: Path(with_home(name))),
    help=msg("A folder for each student’s page of feedback."),
)
@option("--follow-through", is_flag=True, help=msg("Give credit for answers that follow from an earlier mistake."))
@options.common_options
def mark(
    file: str,
    answers: list[str],
    out: Path,
    class_file: str | None,
    gradebook: Path | None,
    feedback: Path | None,
    follow_through: bool,
    lang: str | None,
) -> None:
    from abgui.exercises.grading.collecting import collect
    from abgui.exercises.grading.marks import ClassMarks
    from abgui.exercises.grading.scoring import Scorer
    from abgui.exercises.sheets.sheet_file import read_sheet
    from abgui.export.marks.grades import still_to_do
    from abgui.export.marks.outputs import export_marks

    say, marks = speaker(lang), ClassMarks(follow_through=follow_through)
    with reporting(say, file):
        sheet = read_sheet(options.read_input(file))
        sheet = replace(sheet, language=lang or sheet.language)
    if class_file:
        marks = replace(marks, class_list=read_class(class_file, say))
    with reporting(say), showing_progress(say):
        marks, count, notices = collect(sheet, marks, list(map(Path, answers)), alone=True)
    for notice in notices:
        tell(say, notice)
    with reporting(say), showing_progress(say):
        if not count:
            raise Refusal(msg("There is no script to mark, so nothing was written."))
        rows = Scorer(sheet).rows(marks)
        sources = list(map(options.source_of, filter(None, [file, class_file, *answers])))
        notices = export_marks(
            sheet, marks, rows, grades_path=out, gradebook_path=gradebook, feedback_folder=feedback, sources=sources
        )
    if not marks.follow_through and any(row.scored and row.scored.has_wrong_writing for row in rows):
        notices.append(msg("No follow-through credit was given. To give it, as the window does, add --follow-through."))
    marked = sum(row.scored is not None for row in rows)
    for notice in (
        *still_to_do(marks, rows),
        *notices,
        msg_n("{count} script was marked.", "{count} scripts were marked.", marked),
    ):
        tell(say, notice)

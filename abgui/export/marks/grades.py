"""The table of grades, and the file that Moodle's or Canvas's gradebook imports."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from abgui.exercises.grading.marks import ClassMarks, specs_of
from abgui.exercises.grading.merging import disputes_in
from abgui.exercises.grading.scoring import ClassRow, rounded_points
from abgui.exercises.sheets.sheet import Sheet
from abgui.explain.language import language
from abgui.export.request import Output
from abgui.formats.tables import Cell, as_text, csv_bytes, xlsx_bytes
from abgui.support.message import Message, Refusal, msg, msg_n, some_of
from abgui.support.text import on_one_line
from abgui.tree.values import spell

_PLACES = 6
_NAMES_LISTED = 5
_WIDTHS = (22, 28)  # of the first columns, in characters


def _number(points: Fraction | None) -> Cell:
    return None if points is None else rounded_points(points, _PLACES)


def _as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    return csv_bytes([as_text(cell) if isinstance(cell, str) else cell and spell(cell) for cell in row] for row in rows)


def identifier_of(row: ClassRow, marks: ClassMarks, sheet: Sheet) -> str:
    if row.student:
        return row.student.identifier
    assert row.script
    return row.script.student or language(sheet.language)(marks.name_of(row.script))


def grades(sheet: Sheet, marks: ClassMarks, rows: Sequence[ClassRow], suffix: str) -> Output:
    """A row for each student. What is not marked is empty, and so is the total of an absent or disputed script."""
    labels = list(specs_of(sheet))
    table: list[Sequence[Cell]] = [["student", "name", "variant", *labels, "total"]]
    for row in rows:
        cells: list[Cell] = [None] * (len(labels) + 2)
        if scored := row.scored:
            points = [_number(scored.questions[label].points) for label in labels]
            has_a_total = not scored.script.disputes and points.count(None) < len(points)
            cells = [scored.variant_index + 1, *points, _number(scored.total) if has_a_total else None]
        table.append([identifier_of(row, marks, sheet), row.student.name if row.student else "", *cells])
    return Output(_as_csv(table) if suffix == ".csv" else xlsx_bytes(table, _WIDTHS))


def gradebook(sheet: Sheet, marks: ClassMarks, rows: Sequence[ClassRow]) -> Output:
    """The list's own identifying columns, and the totals of the finished scripts. Others leave a grade as it was."""
    class_list = marks.class_list
    title = on_one_line(sheet.title) or language(sheet.language)(msg("Game trees"))
    if class_list.students and not class_list.headings:
        raise Refusal(msg("A gradebook knows students by number, login or address, and the class list has only names."))
    table: list[Sequence[Cell]] = [[*(class_list.headings or ["student"]), title]]
    if class_list.is_from_canvas:
        table.append(["    Points Possible", *[""] * (len(class_list.headings) - 1), _number(Fraction(sheet.points))])
    for row in rows:
        total = _number(row.scored.total) if row.scored and row.is_finished else None
        if row.student:
            table.append([*row.student.cells, total])
        elif row.script and row.script.student and not class_list.students:
            table.append([row.script.student, total])
    if len(table) == 1:
        raise Refusal(msg("A gradebook needs to know whose each script is, and these have no name."))
    return Output(_as_csv(table), notices=_column_to_match_on(marks))


def _column_to_match_on(marks: ClassMarks) -> list[Message]:
    """Moodle stops at a student whose cell is empty in the column that it is told to match on."""
    class_list = marks.class_list
    columns = zip(class_list.headings, *(student.cells for student in class_list.students), strict=False)
    full = [heading for heading, *cells in columns if all(cells)]
    if class_list.is_from_canvas or len(full) == len(class_list.headings):
        return []
    if not full:
        return [msg("No column of the list identifies every student, so a gradebook may refuse the file.")]
    return [msg("When you import it, match students on “{heading}”: another column has gaps.", heading=full[0])]


def still_to_do(marks: ClassMarks, rows: Sequence[ClassRow]) -> list[Message]:
    """What the teacher should know before these grades go out."""

    def names(some: Sequence[ClassRow]) -> list[object]:
        first = some[:_NAMES_LISTED]
        listed = [marks.name_of(row.script) if row.script else row.student and row.student.called for row in first]
        return some_of(listed, len(some))

    said = disputes_in(marks)
    if said:
        said.append(msg("A script has no total until its disagreements are settled, in the window."))
    unfinished = [row for row in rows if row.scored and set(row.scored.unmarked) - set(row.scored.script.disputes)]
    if unfinished:
        labels = sorted({label for row in unfinished if row.scored for label in row.scored.unmarked})
        words = msg_n(
            "One script is not fully marked ({labels}): {names}. Its total is partial, and is kept out of a gradebook.",
            "{count} scripts are not fully marked ({labels}): {names}. "
            "Their totals are partial, and are kept out of a gradebook.",
            len(unfinished),
        )
        said.append(words.fill(labels=", ".join(labels), names=names(unfinished)))
    if strangers := [row for row in rows if row.student is None and marks.class_list.students]:
        words = msg_n(
            "One script is not that of a student on the list, so it stays out of a gradebook: {names}.",
            "{count} scripts are not those of students on the list, so they stay out of a gradebook: {names}.",
            len(strangers),
        )
        said.append(words.fill(names=[marks.name_of(row.script) for row in strangers if row.script]))
    if missing := [row for row in rows if row.script is None]:
        words = msg_n(
            "One student has no script, and so no total: {names}.",
            "{count} students have no script, and so no total: {names}.",
            len(missing),
        )
        said.append(words.fill(names=names(missing)))
    return said

"""The key as a table: CSV for a marking script, and a workbook for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from abgui.exercises.questions.question import QuestionKind
from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.variant import exercise_place, placed, version_of
from abgui.export.svg import for_xml
from abgui.formats.tree_writer import encoded
from abgui.support.progress import report
from abgui.tree.values import Value, spell

# Where a spreadsheet would start a formula. In French it takes a semicolon for the end of a cell, even within quotes.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@＝＋－＠])""")
_NUMBERS = (
    QuestionKind.VALUE,
    QuestionKind.BEST_ORDER,
    QuestionKind.UNKNOWN,
)  # These answers hold none of the user's text.
_WIDTHS = {"A": 9, "B": 10, "C": 10, "D": 12, "E": 60}  # in characters


class _Row(NamedTuple):
    """Its fields are the columns."""

    variant: int
    exercise: int
    question: int
    ask: QuestionKind
    answer: str
    points: Value


def _rows(sheet: Sheet) -> Iterator[_Row]:
    """Nothing is drawn, so the trees may be of any size."""
    for variant in range(sheet.variant_count):
        report(variant, sheet.variant_count)
        for number, exercise in enumerate(sheet.exercises, 1):
            with placed(exercise_place(number, variant if exercise.is_varied else 0)):
                version = version_of(exercise, variant)
            for question, posed in enumerate(version.posed, 1):
                yield _Row(variant + 1, number, question, posed.spec.ask, posed.key_as_data, posed.spec.points)


def key_csv(sheet: Sheet) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(_Row._fields)
    for row in _rows(sheet):
        answer = row.answer if row.ask in _NUMBERS else _FORMULA_START.sub("'", row.answer)
        table.writerow([row.variant, row.exercise, row.question, row.ask, answer, spell(row.points)])
    return encoded(text.getvalue())


def key_xlsx(sheet: Sheet) -> bytes:
    """Answers are text, so that 1/3 does not become a date, nor a name a formula. Points are numbers."""
    from openpyxl import Workbook

    book = Workbook()
    table = book.worksheets[0]
    table.append(_Row._fields)
    for line, row in enumerate(_rows(sheet), 2):
        table.append([row.variant, row.exercise, row.question, row.ask.value, for_xml(row.answer), float(row.points)])
        answer = table.cell(line, _Row._fields.index("answer") + 1)
        answer.data_type, answer.number_format = "s", "@"
    table.freeze_panes = "A2"
    for letter, width in _WIDTHS.items():
        table.column_dimensions[letter].width = width
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()

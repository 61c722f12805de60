"""The key as a table for a spreadsheet or a marking script."""

import csv
import io
import re

from abgui.exercises.questions.asked import Ask
from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.versions import exercise_place, placed, version_of
from abgui.formats.tree_writer import encoded
from abgui.support.progress import report
from abgui.tree.values import spell

# Where a spreadsheet would start a formula. In French it takes a semicolon for the end of a cell, even within quotes.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@＝＋－＠])""")
_NUMBERS = (Ask.VALUE, Ask.BEST_ORDER, Ask.UNKNOWN)  # These answers hold none of the user's text.


def key_csv(sheet: Sheet) -> bytes:
    """It draws nothing, so it takes trees of any size."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["variant", "exercise", "question", "ask", "answer", "points"])
    for variant in range(sheet.variant_count):
        report(variant, sheet.variant_count)
        for number, exercise in enumerate(sheet.exercises, 1):
            with placed(exercise_place(number, variant if exercise.is_varied else 0)):
                version = version_of(exercise, variant)
            for question, posed in enumerate(version.posed, 1):
                asked, answer = posed.asked, posed.key_as_data
                if asked.ask not in _NUMBERS:
                    answer = _FORMULA_START.sub("'", answer)
                table.writerow([variant + 1, number, question, asked.ask, answer, spell(asked.points)])
    return encoded(text.getvalue())

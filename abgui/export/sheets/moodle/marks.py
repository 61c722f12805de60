"""Moodle shows a field's weight as its mark, and weights are whole numbers.

So the whole sheet's points are multiplied by one number, and the questions print those marks.
"""

from fractions import Fraction
from math import lcm

from abgui.exercises.questions.posed import Posed
from abgui.export.sheets.wording import Wording

_LARGEST_TOTAL = 99_999  # that Moodle's columns for marks hold


class Marks:
    def __init__(self, wording: Wording) -> None:
        questions = [posed for part in wording.parts for version in part.versions for posed in version.posed]
        shares = {_share_of_a_field(posed) for posed in questions}
        fields = sum(
            max(sum(len(each.blanks) for each in own.posed) for own in part.versions) for part in wording.parts
        )
        most = (_LARGEST_TOTAL - fields) // max(Fraction(wording.sheet.points), Fraction(1))
        self.scale = max(min(lcm(*(share.denominator for share in shares)), most), 1)

    def of_a_field(self, posed: Posed) -> int:
        share = _share_of_a_field(posed)
        return max(round(share * self.scale), 1) if share else 0

    def of(self, posed: Posed) -> int:
        return self.of_a_field(posed) * len(posed.blanks)


def _share_of_a_field(posed: Posed) -> Fraction:
    return Fraction(posed.asked.points) / len(posed.blanks)

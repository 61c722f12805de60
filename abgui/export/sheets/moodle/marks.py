"""Moodle shows a field's weight as its mark, and weights are whole numbers.

So the whole sheet's points are multiplied by one number, and the questions print those marks.
"""

from fractions import Fraction
from math import lcm

from abgui.exercises.questions.question import Question
from abgui.export.sheets.wording import SheetText

_LARGEST_TOTAL = 99_999  # that Moodle's columns for marks hold
_LARGEST_EXACT_SCALE = 120
_FEWEST_FOR_A_BOX = 10  # marks, so that one more makes little difference


class Weights:
    def __init__(self, wording: SheetText) -> None:
        questions = [posed for part in wording.parts for version in part.versions for posed in version.posed]
        shares = {Fraction(posed.spec.points) / len(posed.blanks) for posed in questions}
        self.scale = lcm(*(share.denominator for share in shares))
        most = _LARGEST_TOTAL // max(Fraction(wording.sheet.points), Fraction(1))
        if self.scale > min(_LARGEST_EXACT_SCALE, most):  # A round number then, and boxes that are nearly equal.
            exact = lcm(*(Fraction(posed.spec.points).denominator for posed in questions))
            self.scale = exact if exact <= most else 1
            while self.scale * min(filter(None, shares)) < _FEWEST_FOR_A_BOX and 10 * self.scale <= most:
                self.scale *= 10

    def of(self, posed: Question) -> int:
        """If a question has points, each of its boxes is worth a mark at least."""
        return max(round(Fraction(posed.spec.points) * self.scale), len(posed.blanks)) if posed.spec.points else 0

    def of_its_fields(self, posed: Question) -> list[int]:
        each, left_over = divmod(self.of(posed), len(posed.blanks))
        return [each + (rank < left_over) for rank in range(len(posed.blanks))]

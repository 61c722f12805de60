"""How a class has done: the spread of totals, each question, the misunderstandings, and any variant that stands out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, sqrt
from statistics import mean, median, pstdev
from typing import NamedTuple

from abgui.exercises.grading.marks import specs_of
from abgui.exercises.grading.scoring import ClassRow, ScoredScript
from abgui.exercises.marking.mistakes import MistakeKind
from abgui.exercises.sheets.sheet import Sheet
from abgui.support.progress import report

FEWEST_TO_JUDGE_A_VARIANT = 3  # scripts
_FAR = 3  # standard errors. Among 30 variants, luck alone takes one so far in about one class in 12.
_WORTH_SAYING = Fraction(15, 100)  # of the sheet's points
_MOST_BANDS = 10


class Band(NamedTuple):
    """Totals from `low` up to, but without, `high`. The last band includes it."""

    low: int
    high: int
    scripts: int


class Outlier(NamedTuple):
    variant_index: int
    scripts: int
    own_mean: Fraction
    mean_of_the_rest: Fraction


class ClassSummary:
    def __init__(self, sheet: Sheet, rows: Sequence[ClassRow]) -> None:
        """Totals are those of finished scripts. A question counts wherever it is marked."""
        self._points = Fraction(sheet.points)
        begun = [row.scored for row in rows if row.scored]
        self.finished = [scored for scored in begun if not scored.unmarked]
        self.totals = sorted(scored.total for scored in self.finished)
        self.success: dict[str, Fraction] = {}  # the mean share, by label
        for label in specs_of(sheet):
            if shares := [share for scored in begun if (share := scored.questions[label].share) is not None]:
                self.success[label] = mean(shares)
        self.misunderstandings = Counter(_mistake_kinds(begun)).most_common()  # each with its number of scripts

    @property
    def mean(self) -> Fraction:
        return mean(self.totals)

    @property
    def median(self) -> Fraction:
        return median(self.totals)

    @property
    def bands(self) -> list[Band]:
        width = max(ceil(self._points / _MOST_BANDS), 1)
        count = max(ceil(self._points / width), 1)
        scripts = Counter(min(total // width, count - 1) for total in self.totals)
        return [Band(rank * width, min((rank + 1) * width, ceil(self._points)), scripts[rank]) for rank in range(count)]

    @property
    def can_compare_variants(self) -> bool:
        counts = Counter(scored.variant_index for scored in self.finished)
        return sum(count >= FEWEST_TO_JUDGE_A_VARIANT for count in counts.values()) > 1

    @property
    def outliers(self) -> list[Outlier]:
        found = []
        for index in sorted({scored.variant_index for scored in self.finished}) if self.can_compare_variants else []:
            own = [scored.total for scored in self.finished if scored.variant_index == index]
            if len(own) < FEWEST_TO_JUDGE_A_VARIANT:
                continue
            rest = [scored.total for scored in self.finished if scored.variant_index != index]
            gap, error = abs(mean(own) - mean(rest)), pstdev(map(float, rest)) * sqrt(1 / len(own) + 1 / len(rest))
            if gap > _FAR * error and gap >= _WORTH_SAYING * self._points:
                found.append(Outlier(index, len(own), mean(own), mean(rest)))
        return found


def _mistake_kinds(scripts: Sequence[ScoredScript]) -> Iterator[MistakeKind]:
    for done, scored in enumerate(scripts):
        report(done, len(scripts))
        yield from sorted(scored.mistake_kinds)

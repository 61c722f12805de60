"""The points of a script. They are worked out from its marks and the sheet as it now is, and never stored."""

from collections.abc import Iterator
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from abgui.exercises.grading.class_list import Student
from abgui.exercises.grading.follow_through import MarkedAnswer, Review
from abgui.exercises.grading.marks import ClassMarks, QuestionMark, Script, exercise_of, questions_of
from abgui.exercises.marking.mistakes import MistakeKind
from abgui.exercises.questions.question import Question, QuestionKind
from abgui.exercises.sheets.sheet import Sheet
from abgui.support.message import Message, formula
from abgui.support.progress import report
from abgui.tree import Value
from abgui.tree.values import to_places


class Verdict(Enum):
    RIGHT = auto()
    WRONG = auto()
    FOLLOWS = auto()  # It is wrong only because an earlier answer is, and earns its share.


class ScoredQuestion(NamedTuple):
    question: Question
    mark: QuestionMark
    verdicts: list[Verdict]  # one for each blank, or none
    share: Fraction | None  # None until it is marked

    @property
    def points(self) -> Fraction | None:
        return None if self.share is None else self.share * Fraction(self.question.spec.points)


def rounded_points(points: Fraction, places: int = 2) -> int | Decimal:
    near = to_places(points, places)
    return near if isinstance(near, Decimal) and near != int(near) else int(near)


def out_of(points: Fraction, most: Value) -> Message:
    return formula("{points}\N{NO-BREAK SPACE}/\N{NO-BREAK SPACE}{most}", points=rounded_points(points), most=most)


def attempt_in(label: str, question: Question, mark: QuestionMark) -> MarkedAnswer | None:
    """What the boxes of a mark tell. None if there are none, or if they hold words that only a person can mark."""
    is_for_a_person = question.spec.kind is QuestionKind.TEXT and mark.has_writing and any(mark.boxes)
    return MarkedAnswer.of(label, question, mark) if mark.boxes and not is_for_a_person else None


class ScoredScript:
    def __init__(self, sheet: Sheet, script: Script, follow_through: bool) -> None:
        assert script.variant_index is not None
        self.script = script
        self.variant_index = script.variant_index
        self._follow_through = follow_through
        self._questions = questions_of(sheet, script.variant_index)
        attempts = (attempt_in(label, self._questions[label], mark) for label, mark in script.marks.items())
        self._attempts = {attempt.label: attempt for attempt in attempts if attempt}
        self._reviews: dict[int, Review] = {}

    def review_of(self, number: int) -> Review:
        """What the answers to an exercise show. An answer that the teacher has given all its points is no mistake."""
        if number not in self._reviews:
            labels = [label for label in self._questions if exercise_of(label) == number and label in self._attempts]
            attempts = [self._attempts[label] for label in labels]
            self._reviews[number] = Review([each for each in attempts if not self._is_excused(each)])
        return self._reviews[number]

    def _is_excused(self, attempt: MarkedAnswer) -> bool:
        return bool(attempt.wrong) and self.script.marks[attempt.label].share == 1

    @cached_property
    def questions(self) -> dict[str, ScoredQuestion]:
        return {label: self._scored(label, question) for label, question in self._questions.items()}

    def _scored(self, label: str, question: Question) -> ScoredQuestion:
        mark, attempt = self.script.marks.get(label, QuestionMark()), self._attempts.get(label)
        if attempt is None:
            return ScoredQuestion(question, mark, [], mark.share)
        may_follow = self._follow_through and attempt.wrong and mark.has_writing
        following = self.review_of(exercise_of(label)).following if may_follow else set()
        verdicts = dict.fromkeys(question.blanks, Verdict.RIGHT)
        for blank in attempt.wrong:
            verdicts[blank] = Verdict.FOLLOWS if (label, blank) in following else Verdict.WRONG
        earned = Fraction(sum(verdict is not Verdict.WRONG for verdict in verdicts.values()), len(verdicts))
        return ScoredQuestion(question, mark, list(verdicts.values()), earned if mark.share is None else mark.share)

    @cached_property
    def total(self) -> Fraction:
        """The sum of the points given so far."""
        return sum((each.points for each in self.questions.values() if each.points), Fraction())

    @cached_property
    def unmarked(self) -> list[str]:
        """The questions that still need a mark. One with no points needs none, unless no question has any."""
        has_points = any(each.question.spec.points for each in self.questions.values())
        return [
            label
            for label, each in self.questions.items()
            if each.share is None and (each.question.spec.points or not has_points or label in self.script.disputes)
        ]

    @property
    def has_wrong_writing(self) -> bool:
        return any(each.mark.has_writing and Verdict.WRONG in each.verdicts for each in self.questions.values())

    @property
    def mistake_kinds(self) -> set[MistakeKind]:
        numbers = {exercise_of(label) for label, attempt in self._attempts.items() if attempt.wrong}
        return {kind for number in numbers for kind in self.review_of(number).mistake_kinds}


class ClassRow(NamedTuple):
    """A student of the list, a script, or both."""

    student: Student | None
    script: Script | None
    scored: ScoredScript | None  # None if the student is absent, or has no script yet

    @property
    def is_finished(self) -> bool:
        return self.scored is not None and not self.scored.unmarked

    def is_done(self, exercise: int | None = None) -> bool:
        """True if nothing is left to do for this student, or nothing in the exercise of this number."""
        if self.scored is None:
            return self.script is not None
        return not any(exercise in (None, exercise_of(label)) for label in self.scored.unmarked)


class Scorer:
    """Scores the scripts of one sheet, and remembers those that have not changed."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._known: dict[tuple[str, bool], ScoredScript] = {}

    def scored(self, script: Script, follow_through: bool) -> ScoredScript:
        known = self._known.get((script.key, follow_through))
        if known is None or known.script is not script:
            known = self._known[script.key, follow_through] = ScoredScript(self.sheet, script, follow_through)
        return known

    def rows(self, marks: ClassMarks) -> list[ClassRow]:
        """The students in the order of their list, then the scripts of those who are not on it."""
        rows = []
        for done, (student, script) in enumerate(pairs := list(_students_and_scripts(marks))):
            report(done, len(pairs))
            scored = self.scored(script, marks.follow_through) if script and not script.is_absent else None
            if scored:
                scored.questions  # noqa: B018 - the work is done here, where its progress shows
            rows.append(ClassRow(student, script, scored))
        return rows


def _students_and_scripts(marks: ClassMarks) -> Iterator[tuple[Student | None, Script | None]]:
    others = dict(marks.by_key)
    for student in marks.class_list.students:
        script = marks.script_of(student)
        yield student, script and others.pop(script.key)
    yield from ((None, script) for script in others.values())

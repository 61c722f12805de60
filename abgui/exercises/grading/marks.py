"""The immutable marks of a class: for each student a script, and in it a mark for each question."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple
from uuid import uuid4

from abgui.exercises.grading.class_list import ClassList, Student, same_student
from abgui.exercises.questions.question import Question, QuestionSpec
from abgui.exercises.sheets.sheet import Sheet, letter_of
from abgui.exercises.sheets.variant import exercise_place, placed, variant_of
from abgui.support.message import Message, formula, msg

BoxMark = bool | str  # Ticked right or wrong, or else what the student wrote there.


class QuestionMark(NamedTuple):
    boxes: tuple[BoxMark, ...] = ()  # one for each of the question's blanks, or none
    share: Fraction | None = None  # of the question's points, if the teacher has chosen it
    comment: str = ""

    @property
    def has_writing(self) -> bool:
        return any(isinstance(box, str) for box in self.boxes)


@dataclass(frozen=True)
class Script:
    """One student's paper or handed-in file. Its questions go by their labels, such as 2b."""

    student: str  # their identifier. Empty if the paper has no name.
    variant_index: int | None  # None for a student who is known to be absent
    marks: Mapping[str, QuestionMark] = field(default_factory=dict)
    disputes: Mapping[str, tuple[QuestionMark, ...]] = field(default_factory=dict)  # These have no mark meanwhile.
    tokens: tuple[str, ...] = ()  # A script with no name is known by them, in every file that it has been merged from.

    @property
    def key(self) -> str:
        return same_student(self.student) or f"\n{self.tokens[0]}"

    @property
    def is_absent(self) -> bool:
        return self.variant_index is None

    def with_mark(self, label: str, mark: QuestionMark) -> "Script":
        """The script with this mark, which settles any dispute. An empty mark takes the question's away."""
        marks = {each: own for each, own in {**self.marks, label: mark}.items() if own != QuestionMark()}
        return replace(self, marks=marks, disputes={each: own for each, own in self.disputes.items() if each != label})


def new_script(student: str, variant_index: int) -> Script:
    return Script(student, variant_index, tokens=() if student else (uuid4().hex[:12],))


@dataclass(frozen=True)
class ClassMarks:
    class_list: ClassList = field(default_factory=ClassList)
    scripts: tuple[Script, ...] = ()
    follow_through: bool = False  # A wrong answer that follows from an earlier mistake then earns its share.

    @cached_property
    def by_key(self) -> dict[str, Script]:
        return {script.key: script for script in self.scripts}

    def script_of(self, student: Student) -> Script | None:
        return self.by_key.get(same_student(student.identifier))

    def with_scripts(self, *scripts: Script) -> "ClassMarks":
        """The marks with each of these in the place of its earlier self or, if it is new, at the end."""
        return replace(self, scripts=tuple((self.by_key | {script.key: script for script in scripts}).values()))

    def without(self, script: Script) -> "ClassMarks":
        return replace(self, scripts=tuple(each for each in self.scripts if each.key != script.key))

    def name_of(self, script: Script) -> Message:
        """What to call a script on screen. Those with no name are numbered among those of their variant."""
        student = self.class_list.find(script.student)
        if script.student:
            return formula("{name}", name=student.called if student else script.student)
        assert script.variant_index is not None
        alike = [each.key for each in self.scripts if not each.student and each.variant_index == script.variant_index]
        rank = (alike.index(script.key) if script.key in alike else len(alike)) + 1
        said = msg("Variant {number}, script {rank}") if rank > 1 else msg("Variant {number}")
        return said.fill(number=script.variant_index + 1, rank=rank)


def label_of(exercise_index: int, question_index: int) -> str:
    return f"{exercise_index + 1}{letter_of(question_index)}"


def exercise_of(label: str) -> int:
    """The number of a question's exercise, from 1."""
    return int(label[:-1])


def specs_of(sheet: Sheet) -> dict[str, QuestionSpec]:
    return {
        label_of(index, rank): spec
        for index, exercise in enumerate(sheet.exercises)
        for rank, spec in enumerate(exercise.questions)
    }


def questions_of(sheet: Sheet, variant_index: int) -> dict[str, Question]:
    """The questions of one variant, by their labels."""
    questions: dict[str, Question] = {}
    for index, exercise in enumerate(sheet.exercises):
        with placed(exercise_place(index + 1, variant_index if exercise.is_varied else 0)):
            variant = variant_of(exercise, variant_index)
        questions |= {label_of(index, rank): question for rank, question in enumerate(variant.questions)}
    return questions

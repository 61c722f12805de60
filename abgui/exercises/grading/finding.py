"""Finds the script that a teacher means by a variant's number, part of a name, or both: `12`, `oka`, `12 oka`."""

from collections.abc import Sequence
from typing import NamedTuple

from abgui.exercises.grading.class_list import LONGEST_NAME, ClassList, Student
from abgui.exercises.grading.marks import ClassMarks, Script, new_script
from abgui.exercises.grading.scoring import ClassRow
from abgui.support.text import on_one_line, plain_words


class Candidate(NamedTuple):
    row: ClassRow
    script: Script | None  # The one to mark, which may be new. None while the student's variant is not known.

    @property
    def is_a_stranger(self) -> bool:
        """True for a new script that belongs to nobody known so far."""
        return self.row.student is None and self.row.script is None

    @property
    def dealt_otherwise(self) -> int | None:
        """The index of the variant that was printed for this student, if their new script would have another."""
        dealt = self.row.student.variant_index if self.row.student and self.row.scored is None else None
        return dealt if self.script and dealt != self.script.variant_index else None


def candidates(
    marks: ClassMarks, rows: Sequence[ClassRow], variant_count: int, typed: str, exercise: int | None = None
) -> list[Candidate]:
    """The scripts that fit what is typed, with those left to mark first. With nothing typed, all in their order.

    If only one `exercise` is being marked, a script is left as long as that is.
    """
    words, variant = on_one_line(typed).split(), None
    numbers = [word for word in words if word.isdecimal() and word[0] != "0" and len(word) <= len(str(variant_count))]
    if len(numbers) == 1 and 1 <= int(numbers[0]) <= variant_count and variant_count > 1:
        variant = int(numbers[0]) - 1
        words.remove(numbers[0])
    name = " ".join(words)
    found = [_candidate(row, variant, variant_count) for row in rows if _fits(row, name, variant, variant_count)]
    if not typed.strip():
        return found
    found = [each for each in found if each.dealt_otherwise is None] or found
    found.sort(key=lambda each: (each.row.is_done(exercise), not _starts_words(each.row, name)))
    is_known = name and (marks.class_list.find(name) or Script(name, 0).key in marks.by_key)
    if (variant is not None or variant_count == 1) and not is_known and len(name) <= LONGEST_NAME:
        # Several students may share a variant, so a finished script does not stand in the way of the next.
        is_shared = not (name or marks.class_list.students)
        at = sum(not each.row.is_done(exercise) for each in found) if is_shared else len(found)
        found.insert(at, Candidate(ClassRow(None, None, None), new_script(name, variant or 0)))
    return found


def students_called(class_list: ClassList, typed: str) -> list[Student]:
    if student := class_list.find(typed):
        return [student]
    return [each for each in class_list.students if _fits(ClassRow(each, None, None), typed, None, 1)]


def _own_variant(row: ClassRow, variant_count: int) -> int | None:
    if row.scored:
        return row.scored.variant_index
    if variant_count == 1:
        return 0
    dealt = row.student.variant_index if row.student else None
    return dealt if dealt is not None and dealt < variant_count else None


def _words_of(row: ClassRow) -> str:
    student = row.student or Student(row.script.student if row.script else "", ())
    return plain_words(" ".join([student.name, *(each.partition("@")[0] for each in student.identifiers)]))


def _fits(row: ClassRow, name: str, variant: int | None, variant_count: int) -> bool:
    if not all(word in _words_of(row) for word in plain_words(name.partition("@")[0]).split()):
        return False
    # With a name, the number may say which paper a student had in the place of their own.
    return variant is None or _own_variant(row, variant_count) == variant or bool(name and row.scored is None)


def _starts_words(row: ClassRow, name: str) -> bool:
    return all(f" {word}" in f" {_words_of(row)}" for word in plain_words(name).split())


def _candidate(row: ClassRow, variant: int | None, variant_count: int) -> Candidate:
    if row.scored:
        return Candidate(row, row.scored.script)
    index = _own_variant(row, variant_count) if variant is None else variant
    identifier = row.student.identifier if row.student else row.script.student if row.script else ""
    return Candidate(row, None if index is None else new_script(identifier, index))

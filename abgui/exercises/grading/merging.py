"""Puts the marks of several markers together. Where they differ, both are kept until somebody chooses."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from abgui.exercises.grading.class_list import ClassList
from abgui.exercises.grading.marks import ClassMarks, QuestionMark, Script, questions_of
from abgui.exercises.grading.scoring import attempt_in
from abgui.exercises.questions.question import Question
from abgui.exercises.sheets.sheet import Sheet
from abgui.support.message import Message, msg, msg_n
from abgui.support.progress import report


class Merged(NamedTuple):
    marks: ClassMarks
    notices: list[Message]


def with_class_list(sheet: Sheet, marks: ClassMarks, class_list: ClassList) -> Merged:
    """The marks under another list. Each script stays, with the student whom the new list knows it by."""
    return merged(sheet, replace(marks, class_list=class_list, scripts=()), marks)


def merged(sheet: Sheet, mine: ClassMarks, theirs: ClassMarks) -> Merged:
    """Add their scripts to mine. My list stands, unless I have none."""
    notices: list[Message] = []
    if theirs.class_list.students and not mine.class_list.students:
        mine, notices = with_class_list(sheet, mine, theirs.class_list)
    scripts = dict(mine.by_key)
    for done, script in enumerate(theirs.scripts):
        report(done, len(theirs.scripts))
        known = theirs.class_list.find(script.student)
        student = mine.class_list.find_any(known) if known else mine.class_list.find(script.student)
        script = replace(script, student=student.identifier) if student else script
        own = scripts.get(script.key) if script.student else _same_paper(script, mine.scripts, theirs.scripts)
        if own is None:
            scripts[script.key] = script
            if not script.student and _unnamed(mine.scripts, script):
                said = msg("Both files have a script of variant {number} with no name. They are kept as two students.")
                notices.append(said.fill(number=_number(script)))
        elif own.variant_index == script.variant_index:
            scripts[own.key] = _joined(sheet, own, script)
        else:
            scripts[own.key] = script if own.is_absent else own
            notices.append(msg("{source}: {cause}", source=mine.name_of(own), cause=_on_two_variants(own, script)))
    return Merged(replace(mine, scripts=tuple(scripts.values())), notices)


def _number(script: Script) -> int:
    return (script.variant_index or 0) + 1


def _on_two_variants(own: Script, other: Script) -> Message:
    if own.is_absent or other.is_absent:
        return msg("This student was noted as absent, but has a script. The script is kept.")
    said = msg("There is a script of variant {first}, and another of variant {second}. The second is left out.")
    return said.fill(first=_number(own), second=_number(other))


def _unnamed(scripts: Iterable[Script], like: Script) -> list[Script]:
    return [each for each in scripts if not each.student and each.variant_index == like.variant_index]


def _same_paper(script: Script, mine: Sequence[Script], theirs: Sequence[Script]) -> Script | None:
    """My script of the paper that a script with no name is from: an earlier copy, or the rest of its questions."""
    alike = _unnamed(mine, script)
    if copies := [each for each in alike if set(each.tokens) & set(script.tokens)]:
        return copies[0]
    is_the_only_one = len(alike) == len(_unnamed(theirs, script)) == 1
    return alike[0] if is_the_only_one and not _labels(alike[0]) & _labels(script) else None


def _labels(script: Script) -> set[str]:
    return {*script.marks, *script.disputes}


def _joined(sheet: Sheet, own: Script, other: Script) -> Script:
    marks, disputes = {}, {}
    for label, question in questions_of(sheet, own.variant_index or 0).items():
        distinct: list[QuestionMark] = []
        for script in (own, other):
            for mark in (script.marks[label],) if label in script.marks else script.disputes.get(label, ()):
                _add(distinct, mark, question)
        if len(distinct) == 1:
            marks[label] = distinct[0]
        elif distinct:
            disputes[label] = tuple(distinct)
    return replace(own, marks=marks, disputes=disputes, tokens=tuple(dict.fromkeys(own.tokens + other.tokens)))


def _add(distinct: list[QuestionMark], mark: QuestionMark, question: Question) -> None:
    for index, each in enumerate(distinct):
        if both := _agreed(each, mark, question):
            distinct[index] = both
            return
    distinct.append(mark)


def _agreed(one: QuestionMark, other: QuestionMark, question: Question) -> QuestionMark | None:
    """The one mark that says all that two say. None if they disagree."""
    comment = one.comment if other.comment in one.comment else " ".join(filter(None, [one.comment, other.comment]))
    first, second = attempt_in("", question, one), attempt_in("", question, other)
    if first and second and first.wrong != second.wrong:
        return None
    means_the_same = one.boxes == other.boxes or (first and second and first.given == second.given)
    if one.has_writing and other.has_writing and not means_the_same:
        return None
    shares = {
        mark.share if mark.share is not None or not attempt else 1 - Fraction(len(attempt.wrong), len(mark.boxes))
        for mark, attempt in ((one, first), (other, second))
    }
    if len(shares - {None}) > 1:
        return None
    boxes = other.boxes if not one.boxes or (other.has_writing and not one.has_writing) else one.boxes
    return QuestionMark(boxes, other.share if one.share is None else one.share, comment)


def disputes_in(marks: ClassMarks) -> list[Message]:
    return [
        msg_n(
            "{name}: the markers disagree on question {labels}.",
            "{name}: the markers disagree on questions {labels}.",
            len(script.disputes),
            name=marks.name_of(script),
            labels=list(script.disputes),
        )
        for script in marks.scripts
        if script.disputes
    ]

"""Marks one question of a sheet. The practice page and Moodle must give the marks that this gives."""

from collections.abc import Hashable, Mapping
from fractions import Fraction

from abgui.exercises.questions.question import Answer, Question
from abgui.support.message import Refusal

_UNREADABLE = object()


def mark_question(question: Question, typed: Mapping[Hashable, str]) -> Fraction:
    """The share of its points that a question earns for what is typed in each blank. What cannot be read is wrong."""
    answer: dict[Hashable, Hashable] = {}
    for blank, text in typed.items():
        try:
            if text.strip():
                answer[blank] = question.read(blank, text)
        except Refusal:
            answer[blank] = _UNREADABLE
    return share_earned(question, answer)


def share_earned(question: Question, answer: Answer) -> Fraction:
    """Each right blank earns an equal share of the points, but a question that is left untouched earns nothing."""
    right = sum(is_right_in_blank(question, blank, answer.get(blank)) for blank in question.blanks) if answer else 0
    return Fraction(right, len(question.blanks))


def is_right_in_blank(question: Question, blank: Hashable, given: Hashable) -> bool:
    return not question.right_answers(blank) if given is None else question.accepts(blank, given)

"""Each blank of a question as one of Moodle's embedded answers, or cloze fields. Nothing else writes a field.

The syntax is that of `qtype_multianswer_extract_question`, in Moodle's question/type/multianswer/questiontype.php.
"""

import re
from collections.abc import Hashable, Iterable, Iterator
from itertools import permutations
from typing import Any

from abgui.exercises.marking.typed_answers import ANY_X, DASHES, WORDS_FOR_ALL, WORDS_FOR_NO_NODE, WORDS_FOR_NONE, X
from abgui.exercises.questions.about_every_node import NodeWindows
from abgui.exercises.questions.about_the_leaves import PLAIN_NAME, ListOfLeaves
from abgui.exercises.questions.question import AnswerKind, Question, QuestionKind
from abgui.explain.language import Language
from abgui.explain.terms import LETTERS, SIGNS
from abgui.export.sheets.moodle import spellings
from abgui.export.svg import xml_text
from abgui.search import Sign
from abgui.support.message import Message, msg
from abgui.tree import NodePath, Player
from abgui.tree.values import is_finite

_NARROWEST = 9
_SEPARATORS = (" ", ",", ", ", ";", "; ", " ; ", "-", " - ")
_MOST_IN_ANY_ORDER = 4  # leaves. More of them have too many orders to list.
_SPECIAL_IN_AN_OPTION = re.compile(r"""[{}@$\\\[~#=%&<>"']""")


def fields_of(question: Question, weights: list[int], say: Language) -> list[str]:
    """A field for each blank, with its weight and its right answers."""
    if question.answer_kind is AnswerKind.CHOICE:
        fields = [_choice(question, say)]
    elif isinstance(question, ListOfLeaves):
        fields = [_list_of_leaves(question)]
    else:
        answers = [_answers(question, blank) or list(DASHES) for blank in question.blanks]
        longest = max(len(answer) for each in answers for answer in each)
        width = max(longest, 3 * _NARROWEST if question.answer_kind is AnswerKind.INTERVALS else _NARROWEST)
        fields = [_typed(each, width) for each in answers]
    return [f"{{{weight}:{field}}}" for weight, field in zip(weights, fields, strict=True)]


def _choice(question: Question, say: Language) -> str:
    right = question.key[None]
    options = [("=" if path == right else "") + _option(say(words)) for path, words in question.options.items()]
    if len(options) < 2:  # Moodle refuses a choice of one.
        options.append(_option(say(msg("none of these"))))
    return "MULTICHOICE:" + "~".join(options)


def _option(text: str) -> str:
    """Escape an option. Moodle decodes it once, drops the backslash before a #, and shows the rest as HTML."""
    one_line = " ".join(text.split()) or "“ ”"  # It drops an empty one.
    return xml_text(_SPECIAL_IN_AN_OPTION.sub(lambda found: f"&\\#{ord(found[0])};", one_line))


def _typed(answers: Iterable[str], width: int) -> str:
    """A box to type in. Moodle makes it as wide as its longest alternative, so a wide wrong one hides that hint."""
    return "SHORTANSWER:" + "~".join([*("=" + xml_text(answer) for answer in answers), "9" * width])


def _list_of_leaves(question: ListOfLeaves) -> str:
    """A box to type leaves in. Tick boxes would earn part of the points, and Moodle shows even a negative sum."""
    names = {path: question.names.unambiguous(path) for path in question.options}
    if question.goes_by_number:
        names = {path: str(rank) for rank, path in enumerate(names, 1)}
    order = tuple(names[leaf] for leaf in question.leaves)
    orders = [order]
    if question.answer_kind is AnswerKind.LEAF_SET:
        orders = [*permutations(order)] if len(order) <= _MOST_IN_ANY_ORDER else [order, order[::-1]]
    may_run_together = not question.goes_by_number and all(len(name) == 1 for name in names.values())
    separators = [*_SEPARATORS, ""] if may_run_together else _SEPARATORS
    answers = [separator.join(each) for each in orders for separator in separators] if order else WORDS_FOR_NO_NODE
    return _typed(dict.fromkeys(answers), max(len(" ; ".join(names.values())), 2 * _NARROWEST))


def _answers(question: Question, blank: Hashable) -> list[str]:
    right: list[Any] = question.right_answers(blank)
    words: list[str] = []
    if question.answer_kind is AnswerKind.INTERVALS and (() in right or (ANY_X,) in right):
        words = [word + more for word in (WORDS_FOR_NONE if () in right else WORDS_FOR_ALL) for more in ("", f" {X}")]
    phrases = [phrase for answer in right for phrase in _phrases(question, blank, answer)]
    return words + spellings.spellings(phrases, may_be_rounded=question.may_be_rounded)


def _phrases(question: Question, blank: Any, answer: Any) -> Iterator[spellings.Phrase]:
    is_estimate = question.tree.reads_estimates or question.may_be_rounded
    if question.answer_kind is AnswerKind.INTERVALS:
        if answer not in ((), (ANY_X,)):
            yield from spellings.interval_phrases(answer)
    elif question.answer_kind is AnswerKind.VALUE_OR_BOUND:
        letters = [LETTERS[player] for player in Player if question.tree.player(blank) is player]
        yield from spellings.value_answer_phrases(
            answer, [_name_of(question, blank), *letters], is_estimate=is_estimate
        )
    elif isinstance(question, NodeWindows):
        _, player = blank
        yield from spellings.number_phrases(answer, [LETTERS[player]], is_estimate=False)
        yield from ((name, SIGNS[Sign.assuring(player)], answer) for name in ("", LETTERS[player]) if is_finite(answer))
    elif question.spec.kind is QuestionKind.VALUE:
        names = [_name_of(question, ())]
        yield from spellings.number_phrases(answer, names, is_estimate=is_estimate, is_average=question.may_be_rounded)
    else:
        yield from spellings.number_phrases(answer, [], is_estimate=False)


def _name_of(question: Question, path: NodePath) -> str:
    """A node's name, or "" if it could be taken for a number, or for a part of Moodle's syntax."""
    name = question.names.shown(path)
    is_plain = PLAIN_NAME.fullmatch(name) and name[0].isalpha() and not question.names.looks_like_a_value(path)
    return name if is_plain and name.lower() != "oo" else ""


def how_to_type(question: Question) -> list[Message]:
    if question.answer_kind in (AnswerKind.CHOICE, AnswerKind.TEXT):
        return []
    if isinstance(question, ListOfLeaves):
        hints = [msg("Type their names, with a space between them.")]
        if question.goes_by_number:
            hints = [msg("Number the leaves 1, 2, 3… from the left, and type their numbers with a space between them.")]
        if question.answer_kind is AnswerKind.LEAF_SET:
            hints.append(msg("Go from left to right. If there is none, type a dash (-)."))
        return hints
    hints = []
    if question.answer_kind is AnswerKind.VALUE_OR_BOUND and question.tree.settings.prunes:
        hints.append(msg("Write a bound as >=50 or <=20."))
    if question.answer_kind is AnswerKind.INTERVALS:
        hints.append(msg("Write it in one of these forms: x<=30, 20<x<=40, x<10 or x>50, all, none."))
    scores = [node.score for _, node in question.tree.searched.root.walk() if node.score is not None]
    may_be_infinite = not (all(map(is_finite, scores)) or question.spec.kind is QuestionKind.BEST_ORDER)
    if may_be_infinite or (question.answer_kind is AnswerKind.NUMBER and question.grid):
        hints.append(msg("Type inf for ∞."))
    if question.may_be_rounded:
        hints.append(msg("Give a fraction in its lowest terms, or rounded to two decimals."))
    return hints

"""Each kind of question as Moodle's fields. Their keys are the question's own, and each blank is one field."""

from collections.abc import Hashable, Iterator
from itertools import permutations
from typing import Any, NamedTuple

from abgui.exercises.marking.typed_answers import ANY_X, DASHES, WORDS_FOR_ALL, WORDS_FOR_NO_NODE, WORDS_FOR_NONE, X
from abgui.exercises.questions.about_every_node import NodeWindows
from abgui.exercises.questions.about_the_leaves import PLAIN_NAME, ListOfLeaves
from abgui.exercises.questions.question import AnswerKind, Question, QuestionKind
from abgui.explain.language import Language
from abgui.explain.terms import LETTERS, SIGNS
from abgui.export.cloze import ClozeField, choice, typed
from abgui.export.sheets.moodle.spellings import (
    Phrase,
    interval_phrases,
    number_phrases,
    spellings,
    value_answer_phrases,
)
from abgui.search.bounds import Sign
from abgui.support.message import Message, msg
from abgui.tree.players import Player
from abgui.tree.tree import NodePath
from abgui.tree.values import is_finite

_NARROWEST = 9
_SEPARATORS = (" ", ",", ", ", ";", "; ", " ; ", "-", " - ")
_MOST_IN_ANY_ORDER = 4  # leaves. More of them have too many orders to list.


class FieldRow(NamedTuple):
    node: object
    fields: list[ClozeField]


class Blanks(NamedTuple):
    hints: list[Message]
    rows: list[FieldRow]  # one for each node, or one with no node


def blanks_of(posed: Question, say: Language) -> Blanks:
    if posed.answer_kind is AnswerKind.CHOICE:
        options = [(say(words), path == posed.key[None]) for path, words in posed.options.items()]
        if len(options) < 2:  # Moodle refuses a choice of one.
            options.append((say(msg("none of these")), False))
        return Blanks([], [FieldRow("", [choice(options)])])
    if isinstance(posed, ListOfLeaves):
        return _list_of_leaves(posed)
    answers = {blank: _answers(posed, blank) or list(DASHES) for blank in posed.blanks}
    longest = max(len(answer) for each in answers.values() for answer in each)
    width = max(longest, 3 * _NARROWEST if posed.answer_kind is AnswerKind.INTERVALS else _NARROWEST)
    fields = [typed(each, width) for each in answers.values()]
    if not posed.grid:
        return Blanks(_how_to_type(posed), [FieldRow("", fields)])
    count = len(posed.grid.rows)
    rows = [
        FieldRow(posed.names.spoken(path), fields[rank * count : (rank + 1) * count])
        for rank, path in enumerate(posed.grid.nodes)
    ]
    return Blanks(_how_to_type(posed), rows)


def _list_of_leaves(posed: ListOfLeaves) -> Blanks:
    """It is typed. Tick boxes would earn part of the points, and Moodle shows their sum even if it is negative."""
    names = {path: posed.names.unambiguous(path) for path in posed.options}
    hints = [msg("Type their names, with a space between them.")]
    if posed.goes_by_number:
        names = {path: str(rank) for rank, path in enumerate(names, 1)}
        hints = [msg("Number the leaves 1, 2, 3… from the left, and type their numbers with a space between them.")]
    orders = [tuple(names[leaf] for leaf in posed.leaves)]
    if posed.answer_kind is AnswerKind.LEAF_SET:
        hints.append(msg("Go from left to right. If there is none, type a dash (-)."))
        orders = [*permutations(orders[0])] if len(posed.leaves) <= _MOST_IN_ANY_ORDER else [*orders, orders[0][::-1]]
    may_run_together = not posed.goes_by_number and all(len(name) == 1 for name in names.values())
    separators = [*_SEPARATORS, ""] if may_run_together else _SEPARATORS
    answers = [separator.join(order) for order in orders for separator in separators]
    if not posed.leaves:
        answers = list(WORDS_FOR_NO_NODE)
    width = max(len(" ; ".join(names.values())), 2 * _NARROWEST)
    return Blanks(hints, [FieldRow("", [typed(dict.fromkeys(answers), width)])])


def _answers(posed: Question, blank: Hashable) -> list[str]:
    right: list[Any] = posed.right_answers(blank)
    words: list[str] = []
    if posed.answer_kind is AnswerKind.INTERVALS and (() in right or (ANY_X,) in right):
        words = [word + more for word in (WORDS_FOR_NONE if () in right else WORDS_FOR_ALL) for more in ("", f" {X}")]
    phrases = [phrase for answer in right for phrase in _phrases(posed, blank, answer)]
    return words + spellings(phrases, may_be_rounded=posed.may_be_rounded)


def _phrases(posed: Question, blank: Any, answer: Any) -> Iterator[Phrase]:
    is_estimate = posed.tree.reads_estimates or posed.may_be_rounded
    if posed.answer_kind is AnswerKind.INTERVALS:
        if answer not in ((), (ANY_X,)):
            yield from interval_phrases(answer)
    elif posed.answer_kind is AnswerKind.VALUE_OR_BOUND:
        letters = [LETTERS[player] for player in Player if posed.tree.player(blank) is player]
        yield from value_answer_phrases(answer, [_name_of(posed, blank), *letters], is_estimate=is_estimate)
    elif isinstance(posed, NodeWindows):
        _, player = blank
        yield from number_phrases(answer, [LETTERS[player]], is_estimate=False)
        yield from ((name, SIGNS[Sign.assuring(player)], answer) for name in ("", LETTERS[player]) if is_finite(answer))
    elif posed.spec.ask is QuestionKind.VALUE:
        yield from number_phrases(
            answer, [_name_of(posed, ())], is_estimate=is_estimate, is_average=posed.may_be_rounded
        )
    else:
        yield from number_phrases(answer, [], is_estimate=False)


def _name_of(posed: Question, path: NodePath) -> str:
    """None for a name that could be taken for a number, or for a part of Moodle's syntax."""
    name = posed.names.shown(path)
    is_plain = PLAIN_NAME.fullmatch(name) and name[0].isalpha() and not posed.names.looks_like_a_value(path)
    return name if is_plain and name.lower() != "oo" else ""


def _how_to_type(posed: Question) -> list[Message]:
    hints = []
    if posed.answer_kind is AnswerKind.VALUE_OR_BOUND and posed.tree.settings.prunes:
        hints.append(msg("Write a bound as >=50 or <=20."))
    if posed.answer_kind is AnswerKind.INTERVALS:
        hints.append(msg("Write it in one of these forms: x<=30, 20<x<=40, x<10 or x>50, all, none."))
    scores = [node.score for _, node in posed.tree.searched.root.walk() if node.score is not None]
    may_be_infinite = not (all(map(is_finite, scores)) or posed.spec.ask is QuestionKind.BEST_ORDER)
    if may_be_infinite or (posed.answer_kind is AnswerKind.NUMBER and posed.grid):
        hints.append(msg("Type inf for ∞."))
    if posed.may_be_rounded:
        hints.append(msg("Give a fraction in its lowest terms, or rounded to two decimals."))
    return hints

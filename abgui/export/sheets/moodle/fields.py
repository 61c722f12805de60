"""Each blank of a question as one of Moodle's embedded answers, or cloze fields. Nothing else writes a field.

Moodle compares a typed answer letter by letter, so each usual way of writing it is listed.
"""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import permutations, product
from math import prod
from typing import Any

from abgui.exercises.marking.rule import ValueAnswer
from abgui.exercises.marking.typed_answers import (
    ANY_X,
    DASHES,
    HOW_TO_TYPE_PAYOFFS,
    WORDS_FOR_ALL,
    WORDS_FOR_NO_NODE,
    WORDS_FOR_NONE,
    Interval,
    X,
)
from abgui.exercises.questions.about_every_node import Estimates, NodeWindows
from abgui.exercises.questions.about_the_leaves import PLAIN_NAME, ListOfLeaves, SetOfLeaves
from abgui.exercises.questions.question import AnswerKind, Question, QuestionKind
from abgui.explain.language import Language
from abgui.explain.terms import LETTERS, SIGNS
from abgui.export.svg import xml_text
from abgui.search import Sign
from abgui.support.message import Message, msg
from abgui.tree import NodePath, Player, Value
from abgui.tree.values import Payoffs, as_decimal, is_finite, rounded, spell, to_places

Phrase = tuple[object, ...]  # numbers, signs and words, in turn

_TYPED_SIGNS = str.maketrans({"≤": "<=", "≥": ">="})
_TURNED = {"≤": "≥", "≥": "≤", "<": ">", ">": "<", "=": "=", "≈": "≈"}
_INFINITIES = ("inf", "∞", "oo", "infini", "infinity")
_WORDS_FOR_OR = ("or", "ou")
_SPACINGS = ("{}", " {} ", "{} ", " {}")  # around a sign
_WITH_A_DECIMAL = ("{} (about {})", "{} (environ {})", "{} (≈ {})", "{} ≈ {}", "{}≈{}", "{} = {}")
_PLACES = (2, 3, 4, 5, 6)
_COMMONEST_STYLES = 2
_NARROWEST = 9
_SEPARATORS = (" ", ",", ", ", ";", "; ", " ; ", "-", " - ")
_MOST_MIXED_STYLES = 27
_MOST_IN_ANY_ORDER = 4  # leaves. More of them have too many orders to list.
_SPECIAL_IN_AN_OPTION = re.compile(r"""[{}@$\\\[~#=%&<>"']""")


def spellings(phrases: Sequence[Phrase], *, may_be_rounded: bool) -> list[str]:
    """Every way to type these phrases. The first is the one that Moodle shows as the right answer."""
    found = (text for phrase in phrases for text in _spellings_of(phrase, may_be_rounded))
    return list(dict.fromkeys(found))


@lru_cache(maxsize=4096)  # Variants have many answers in common.
def _spellings_of(phrase: Phrase, may_be_rounded: bool) -> list[str]:
    """The ways to type a phrase, each in one style throughout.

    Each is a row in Moodle's database, so rare styles of number, and chains of signs, get only the usual spacings.
    """
    forms = [_forms(part, may_be_rounded) if isinstance(part, Value) else [str(part)] for part in phrase]
    is_a_chain = sum(part in _TURNED for part in phrase) > 1
    found = []
    for style in range(max(map(len, forms))):
        parts = [own[style] if style < len(own) else own[0] for own in forms]
        for spacing in _SPACINGS if style < _COMMONEST_STYLES and not is_a_chain else _SPACINGS[:2]:
            text = " ".join("".join(spacing.format(part) if part in _TURNED else part for part in parts).split())
            found += [text.translate(_TYPED_SIGNS), text, text.replace("-", "−")]
    return found


def _forms(value: Value, may_be_rounded: bool) -> list[str]:
    """A number in each style. Two numbers of one answer have the same style at the same rank."""
    if not is_finite(value):
        return [sign + word for word in _INFINITIES for sign in (("", "+") if value > 0 else ("-",))]
    if isinstance(value, int):
        return [spell(value)]
    decimals = [spell(as_decimal(Fraction(value)))]
    if may_be_rounded:
        decimals += [spell(to_places(value, places)) for places in _PLACES]
        decimals += [spell(rounded(value) or value), f"{Decimal(spell(to_places(value, 2))):.2f}"]
    with_commas = [text.replace(".", ",") for text in decimals]
    return [spell(value), str(Fraction(value)), *decimals, *with_commas]


def _number_phrases(
    value: Value, names: Sequence[str], *, is_estimate: bool, is_average: bool = False
) -> Iterator[Phrase]:
    """The ways to give a number: `3`, `= 3`, `A = 3` and `3.0`."""
    yield (value,)
    for name, sign in product(["", *names], "=≈" if is_estimate else "="):
        yield (name, sign, value)
    if is_average and (near := rounded(value)) not in (None, value):  # As the key writes it.
        for form, mark in product(_WITH_A_DECIMAL, ".,"):
            yield (form.format(spell(value), spell(near or 0).replace(".", mark)),)
    if isinstance(value, int):
        yield from ((f"{value}{zeros}",) for zeros in (".0", ",0", ".00", ",00"))
    if is_finite(value) and value > 0:
        yield ("+", value)


def _value_answer_phrases(answer: ValueAnswer, names: Sequence[str], *, is_estimate: bool) -> Iterator[Phrase]:
    """The ways to give a bound, `≤ 2` and `C ≤ 2`, or two. `names` are the node's, then any letter for its bound."""
    first, *others = answer
    if others:
        (last,) = others
        if first.value != last.value and is_finite(first.value) and is_finite(last.value):
            yield from ((first.value, "≤", name, "≤", last.value) for name in names[:1] if name)
            yield ("≥", first.value, " ", "≤", last.value)
    elif first.sign in (Sign.NONE, Sign.EQUAL):
        yield from _number_phrases(first.value, names[:1], is_estimate=is_estimate)
    else:
        yield from ((name, SIGNS[first.sign], first.value) for name in ["", *names])


def _interval_phrases(intervals: Sequence[Interval]) -> Iterator[Phrase]:
    written = [interval.written("≤", "≥") for interval in intervals]
    if len(written) > 1:
        for word, ordered in product(_WORDS_FOR_OR, (written, written[::-1])):
            yield tuple(part for each in ordered for part in (f" {word} ", *each))[1:]
        return
    (only,) = written
    yield tuple(only)
    yield tuple(_TURNED.get(part, part) if isinstance(part, str) else part for part in reversed(only))
    if only[0] == X:
        yield tuple(only[1:])
    if only[:2] == [X, "="]:
        yield tuple(only[2:])
    else:
        yield from _in_brackets(intervals[0])


def _in_brackets(interval: Interval) -> Iterator[Phrase]:
    """An interval in brackets, as French and English courses write them."""
    lows = ["-inf", "-inf", "-∞", "-oo"] if interval.low is None else [interval.low] * 4
    highs = ["inf", "+inf", "+∞", "+oo"] if interval.high is None else [interval.high] * 4
    has_decimals = any(isinstance(end, Decimal | Fraction) for end in (interval.low, interval.high))
    marks = [";", " ; ", "; ", ", ", *([] if has_decimals else [","])]
    ends, open_brackets = zip(lows, highs, strict=True), (("]", "["), ("(", ")"))
    for (low, high), mark, (open_low, open_high) in product(ends, marks, open_brackets):
        opening = "[" if interval.low_included else open_low
        closing = "]" if interval.high_included else open_high
        phrase = (opening, low, mark, high, closing)
        yield phrase
        if not has_decimals:  # Their many styles make the list long enough.
            yield (f"{X} ∈ ", *phrase)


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
    if isinstance(question, SetOfLeaves):
        orders = [*permutations(order)] if len(order) <= _MOST_IN_ANY_ORDER else [order, order[::-1]]
    may_run_together = not question.goes_by_number and all(len(name) == 1 for name in names.values())
    separators = [*_SEPARATORS, ""] if may_run_together else _SEPARATORS
    answers = [separator.join(each) for each in orders for separator in separators] if order else WORDS_FOR_NO_NODE
    return _typed(dict.fromkeys(answers), max(len(" ; ".join(names.values())), 2 * _NARROWEST))


def _ways_to_type_payoffs(payoffs: Payoffs, may_be_rounded: bool) -> list[str]:
    """Each number in its own style, as long as that leaves few ways. Otherwise, one style throughout."""
    forms = [_forms(payoff, may_be_rounded) for payoff in payoffs]
    styles = [tuple(own[style % len(own)] for own in forms) for style in range(max(map(len, forms)))]
    usual = [list(dict.fromkeys(_usual_forms(payoff, may_be_rounded))) for payoff in payoffs]
    if prod(map(len, usual)) <= _MOST_MIXED_STYLES:
        styles += product(*usual)
    found = []
    for numbers in dict.fromkeys(styles):
        has_commas = any("," in number for number in numbers)
        for separator in (" ", "; ", " ; ", ";", ", ", *([] if has_commas else [","])):
            found += [form.format(separator.join(numbers)) for form in ("({})", "{}")]
    return list(dict.fromkeys([*found, *(text.replace("-", "−") for text in found)]))


def _usual_forms(value: Value, may_be_rounded: bool) -> list[str]:
    if isinstance(value, int) or not is_finite(value):
        return [spell(value)]
    decimal = spell(to_places(value, 2) if may_be_rounded else as_decimal(Fraction(value)))
    return [str(Fraction(value)), decimal, decimal.replace(".", ",")]


def _answers(question: Question, blank: Hashable) -> list[str]:
    right: list[Any] = question.right_answers(blank)
    if question.answer_kind is AnswerKind.PAYOFFS:
        return _ways_to_type_payoffs(right[0], question.may_be_rounded)
    words: list[str] = []
    if question.answer_kind is AnswerKind.INTERVALS and (() in right or (ANY_X,) in right):
        words = [word + more for word in (WORDS_FOR_NONE if () in right else WORDS_FOR_ALL) for more in ("", f" {X}")]
    phrases = [phrase for answer in right for phrase in _phrases(question, blank, answer)]
    return words + spellings(phrases, may_be_rounded=question.may_be_rounded)


def _phrases(question: Question, blank: Any, answer: Any) -> Iterator[Phrase]:
    is_estimate = question.tree.reads_estimates or question.may_be_rounded
    if question.answer_kind is AnswerKind.INTERVALS:
        if answer not in ((), (ANY_X,)):
            yield from _interval_phrases(answer)
    elif question.answer_kind is AnswerKind.VALUE_OR_BOUND:
        path = blank or ()  # The one blank of a question on the root is called None.
        letters = [LETTERS[player] for player in Player if question.tree.player(path) is player]
        yield from _value_answer_phrases(answer, [_name_of(question, path), *letters], is_estimate=is_estimate)
    elif isinstance(question, Estimates):
        yield from _number_phrases(answer, [_name_of(question, blank)], is_estimate=True)
    elif isinstance(question, NodeWindows):
        _, player = blank
        yield from _number_phrases(answer, [LETTERS[player]], is_estimate=False)
        yield from ((name, SIGNS[Sign.assuring(player)], answer) for name in ("", LETTERS[player]) if is_finite(answer))
    elif question.spec.kind is QuestionKind.VALUE:
        names = [_name_of(question, ())]
        yield from _number_phrases(answer, names, is_estimate=is_estimate, is_average=question.may_be_rounded)
    else:
        yield from _number_phrases(answer, [], is_estimate=False)


def _name_of(question: Question, path: NodePath) -> str:
    """A node's name, or "" if it could be taken for a number, or for a part of Moodle's syntax."""
    name = question.names.shown(path)
    is_plain = PLAIN_NAME.fullmatch(name) and name[0].isalpha() and not question.names.looks_like_a_value(path)
    return name if is_plain and name.lower() != "oo" else ""


def how_to_type(question: Question) -> list[Message]:
    if question.answer_kind is AnswerKind.CHOICE or not question.answer_kind.is_marked_on_a_screen:
        return []
    if isinstance(question, ListOfLeaves):
        hints = [msg("Type their names, with a space between them.")]
        if question.goes_by_number:
            hints = [msg("Number the leaves 1, 2, 3… from the left, and type their numbers with a space between them.")]
        if isinstance(question, SetOfLeaves):
            hints.append(msg("Go from left to right. If there is none, type a dash (-)."))
        return hints
    hints = [HOW_TO_TYPE_PAYOFFS] if question.answer_kind is AnswerKind.PAYOFFS else []
    if question.answer_kind is AnswerKind.VALUE_OR_BOUND and question.tree.settings.prunes:
        hints.append(msg("Write a bound as >=50 or <=20."))
    if question.answer_kind is AnswerKind.INTERVALS:
        hints.append(msg("Write it in one of these forms: x<=30, 20<x<=40, x<10 or x>50, all, none."))
    scores = [node.score for _, node in question.tree.searched.root.walk() if node.score is not None]
    scores += [payoff for _, node in question.tree.root.walk() for payoff in node.payoffs]
    may_be_infinite = not (all(map(is_finite, scores)) or question.spec.kind is QuestionKind.BEST_ORDER)
    if may_be_infinite or isinstance(question, NodeWindows):
        hints.append(msg("Type inf for ∞."))
    if question.may_be_rounded:
        hints.append(msg("Give a fraction in its lowest terms, or rounded to two decimals."))
    return hints

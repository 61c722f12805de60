"""Each kind of question as Moodle's fields. Their keys are the question's own."""

import re
from collections.abc import Hashable
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from abgui.exercises.questions.about_an_unknown import ANY_X
from abgui.exercises.questions.about_the_leaves import no_leaf
from abgui.exercises.questions.asked import Ask
from abgui.exercises.questions.posed import Entry, Posed
from abgui.explain.language import LOCALES, Language, language
from abgui.export.cloze import Field, FieldType, choice, typed
from abgui.export.sheets.moodle.spellings import Phrase, claim_phrase, interval_phrases, named_claim_phrase, spellings
from abgui.support.message import Message, msg
from abgui.tree.arithmetic import is_finite
from abgui.tree.players import Player
from abgui.tree.tree import NodePath
from abgui.tree.values import spell

_LEFT_OUT = ["-", "–", "—"]
_NARROWEST = 9
_LARGEST_MARK = 99_999  # that Moodle's column for it holds
_PLAIN_NAME = re.compile(r"[^\W_]+")


class Row(NamedTuple):
    node: object
    fields: list[Field]


class Blanks(NamedTuple):
    hints: list[Message]
    rows: list[Row]  # one for each node, or one with no node

    @property
    def field_count(self) -> int:
        return sum(len(row.fields) for row in self.rows)


def blanks_of(posed: Posed, say: Language) -> Blanks:
    match posed.entry:
        case Entry.CHOICE:
            options = [(say(words), path == posed.key[None]) for path, words in posed.options.items()]
            if len(options) < 2:  # Moodle refuses a choice of one.
                options.append((say(msg("none of these")), False))
            return _lone(choice(FieldType.ONE_OF, options))
        case Entry.LEAF_SET:
            skipped = _leaves(posed)
            options = [(say(words), path in skipped) for path, words in posed.options.items()]
            return _lone(choice(FieldType.SOME_OF, [*options, (say(no_leaf(posed.tree)), not skipped)]))
        case Entry.LEAF_ORDER:
            return _leaves_in_order(posed)
    if _is_a_plain_number(posed):
        value: Any = posed.key[None]
        return _lone(typed(FieldType.NUMBER, [f"{spell(value)}:0"], _NARROWEST))
    return _typed_blanks(posed)


def _lone(field: Field, *hints: Message) -> Blanks:
    return Blanks(list(hints), [Row("", [field])])


def _leaves(posed: Posed) -> tuple[NodePath, ...]:
    leaves = posed.key[None]
    assert isinstance(leaves, tuple)
    return leaves


def _is_a_plain_number(posed: Posed) -> bool:
    """A numerical field knows no ∞, is not exact on long numbers, and would read 7/2 as 7."""
    if posed.entry is not Entry.NUMBER or posed.grid or posed.tree.searched.has_chance:
        return False
    scores = [node.score for _, node in posed.tree.searched.root.walk() if node.score is not None]
    return all(isinstance(score, int) and len(spell(score)) < _NARROWEST for score in scores)


def _leaves_in_order(posed: Posed) -> Blanks:
    """Names that are hard to type, or to tell apart, give way to numbers."""
    names = {path: posed.names.unambiguous(path) for path in posed.options}
    hint = msg("Type their names, with a space between them.")
    are_distinct = len({name.casefold() for name in names.values()}) == len(names)
    if not (are_distinct and all(map(_PLAIN_NAME.fullmatch, names.values()))):
        names = {path: str(rank) for rank, path in enumerate(names, 1)}
        hint = msg("Number the leaves 1, 2, 3… from the left, and type their numbers with a space between them.")
    separators = [" ", ",", ", ", ";", "; ", " ; ", "-", " - "]
    if all(len(name) == 1 for name in names.values()):
        separators.append("")
    answers = [separator.join(names[leaf] for leaf in _leaves(posed)) for separator in separators]
    return _lone(typed(FieldType.TYPED, dict.fromkeys(answers), len(" ; ".join(names.values()))), hint)


def _typed_blanks(posed: Posed) -> Blanks:
    rows: dict[object, list[Hashable]] = {None: [None]}
    if grid := posed.grid:
        rows = {
            path: [path] if posed.entry is Entry.CLAIM else [(path, each) for each in Player] for path in grid.nodes
        }
    answers = {blank: _answers(posed, blank) or _LEFT_OUT for blanks in rows.values() for blank in blanks}
    longest = max(len(answer) for each in answers.values() for answer in each)
    width = max(longest, 3 * _NARROWEST if posed.entry is Entry.INTERVALS else _NARROWEST)
    return Blanks(
        _how_to_type(posed),
        [
            Row(
                posed.names.spoken(path) if isinstance(path, tuple) else "",
                [typed(FieldType.TYPED, answers[blank], width) for blank in blanks],
            )
            for path, blanks in rows.items()
        ],
    )


def _answers(posed: Posed, blank: Hashable) -> list[str]:
    right: list[Any] = posed.right_answers(blank)
    phrases: list[Phrase]
    words: list[str] = []
    if posed.entry is Entry.NUMBER:
        phrases = [[answer] for answer in right]
    elif posed.entry is Entry.CLAIM:
        phrases = [claim_phrase(claim) for claim in sorted(right, key=lambda claim: claim[0].sign != "")]
        if right and isinstance(blank, tuple) and _PLAIN_NAME.fullmatch(name := posed.names.shown(blank)):
            phrases.append(named_claim_phrase(right[0], name))
    else:
        phrases = [phrase for each in right if each not in ((), (ANY_X,)) for phrase in interval_phrases(each)]
        if () in right:
            words = _in_each_language(msg("none"), msg("no x"))
        elif (ANY_X,) in right:
            words = _in_each_language(msg("all"), msg("any x"))
    return words + spellings(phrases, may_be_rounded=posed.may_be_rounded)


def _in_each_language(*words: Message) -> list[str]:
    return [language(code)(each) for code in LOCALES for each in words]


def _how_to_type(posed: Posed) -> list[Message]:
    hints = []
    if posed.entry is Entry.CLAIM and posed.tree.settings.prunes:
        hints.append(msg("Write a bound as >=5 or <=2."))
    if posed.entry is Entry.INTERVALS:
        hints.append(msg("Write it in one of these forms: x<=3, 2<x<=4, x<1 or x>5, all, none."))
    scores = [node.score for _, node in posed.tree.searched.root.walk() if node.score is not None]
    may_be_infinite = not (all(map(is_finite, scores)) or posed.asked.ask is Ask.BEST_ORDER)
    if may_be_infinite or (posed.entry is Entry.NUMBER and posed.grid):
        hints.append(msg("Type inf for ∞."))
    if posed.may_be_rounded:
        hints.append(msg("Give a fraction in its lowest terms, or rounded to two decimals."))
    return hints


def weights(points: list[Fraction], counts: list[int]) -> list[int]:
    """For each question, the weight of each of its fields: a whole number, in proportion to the points."""
    if not any(points):
        points = [Fraction(1)] * len(points)
    shares = [each / count for each, count in zip(points, counts, strict=True)]
    scale = min(lcm(*(share.denominator for share in shares)), (_LARGEST_MARK - sum(counts)) // sum(points))
    return [max(round(share * scale), 1) if share else 0 for share in shares]

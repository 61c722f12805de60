"""What a student would earn on an exercise without doing it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from statistics import mean
from typing import NamedTuple

from abgui.exercises.generating.spreading import too_alike
from abgui.exercises.questions.catalogue import can_be_asked, question_on
from abgui.exercises.questions.mark_question import share_earned
from abgui.exercises.questions.question import Answer, AnswerKind, Question, QuestionKind, QuestionSpec
from abgui.exercises.sheets.make_variants import measured
from abgui.exercises.sheets.sheet import Exercise, Sheet, letter_of
from abgui.search.payoffs import PayoffTrace
from abgui.support.message import Message, msg
from abgui.support.progress import report
from abgui.tree import Tree

# That these never vary is plain, or is said by `too_alike`.
_TOLD_OTHERWISE = (QuestionKind.TEXT, QuestionKind.BEST_MOVE, QuestionKind.SKIPPED, QuestionKind.READ)
_ENOUGH_VARIANTS = 20  # to tell a giveaway from luck
_GIVEAWAY = Fraction(1, 5)  # of a question's points, over those of a blind guess

_Column = Sequence[Hashable]  # What is in one blank on each variant. None where it is empty.


class Earnings(NamedTuple):
    """What a student earns without working, as shares of the points, on average over the variants."""

    by_cheating: Fraction  # in the best of the ways tried, which is never less than by guessing
    by_guessing: Fraction  # the commonest answer in each blank


class _OnTrees(NamedTuple):
    spec: QuestionSpec
    variants: tuple[Tree, ...]


def earnings(exercise: Exercise, sheet: Sheet) -> Earnings:
    """What cheating and guessing earn on a varied exercise. If no question has points, they count alike."""
    weights = [Fraction(spec.points) for spec in exercise.questions]
    if not any(weights):
        weights = [Fraction(1)] * len(weights)
    by_cheating = by_guessing = Fraction()
    for own, weight in zip(_by_question(exercise, sheet), weights, strict=True):
        by_cheating += weight * own.by_cheating / sum(weights)
        by_guessing += weight * own.by_guessing / sum(weights)
    return Earnings(by_cheating, by_guessing)


def _by_question(exercise: Exercise, sheet: Sheet) -> Iterator[Earnings]:
    elsewhere = [
        _OnTrees(replace(spec, points=1), other.variants)
        for other in sheet.exercises
        if other.identity is not exercise.identity and len(other.variants) == len(exercise.variants)
        for spec in other.questions
    ]
    for spec in exercise.questions:
        alike = tuple(other for other in elsewhere if other.spec.kind is spec.kind)
        yield _on_one_question(_OnTrees(replace(spec, points=1), exercise.variants), alike)


@lru_cache(maxsize=64)  # The window asks again at each edit.
def _on_one_question(asked: _OnTrees, elsewhere: tuple[_OnTrees, ...]) -> Earnings:
    """The earnings of a student who knows a neighbour's right answer, or their own to a question `elsewhere`."""
    questions = _questions(asked)
    keys = [each.key for each in questions]
    by_guessing = _earned(questions, [_commonest(keys)] * len(questions))
    shares = [by_guessing, *_with_clues(questions[1:], keys[:-1], keys), *_with_clues(questions[:-1], keys[1:], keys)]
    for other in elsewhere:
        if all(can_be_asked(other.spec, tree) for tree in other.variants):
            shares += _with_clues(questions, [each.key for each in _questions(other)], keys)
    return Earnings(max(shares), by_guessing)


@lru_cache(maxsize=64)
def _questions(asked: _OnTrees) -> list[Question]:
    return [question_on(asked.spec, tree) for tree in asked.variants]


def _earned(questions: Sequence[Question], answers: Sequence[Answer]) -> Fraction:
    report(0)
    return mean(share_earned(each, answer) for each, answer in zip(questions, answers, strict=True))


def _commonest(keys: Sequence[Answer]) -> Answer:
    guess: dict[Hashable, Hashable] = {}
    for blank in dict.fromkeys(blank for key in keys for blank in key):
        ((written, _),) = Counter(key.get(blank) for key in keys).most_common(1)
        if written is not None:
            guess[blank] = written
    return guess


def _with_clues(questions: Sequence[Question], clues: Sequence[Answer], keys: Sequence[Answer]) -> Iterator[Fraction]:
    """What each way of using a clue earns on these variants: copying it, avoiding it, or giving what goes with it."""
    yield _earned(questions, clues)
    avoiding: list[dict[Hashable, Hashable]] = [{} for _ in questions]
    learning: list[dict[Hashable, Hashable]] = [{} for _ in questions]
    for blank in dict.fromkeys(blank for key in keys for blank in key):
        seen = [clue.get(blank) for clue in clues]
        usual = [written for written, count in Counter(key.get(blank) for key in keys).most_common() if count > 1]
        if questions[0].answer_kind is AnswerKind.CHOICE:  # These can be read off the tree.
            usual += questions[0].options
        _write(avoiding, blank, [next((written for written in usual if written != clue), clue) for clue in seen])
        _write(learning, blank, _what_goes_with(seen, [each.key.get(blank) for each in questions]))
    yield _earned(questions, avoiding)
    yield _earned(questions, learning)


def _what_goes_with(clues: _Column, right: _Column) -> _Column:
    """For each variant, the commonest answer on the others that have the same clue. Its own would give it away."""
    with_clue: defaultdict[Hashable, Counter[Hashable]] = defaultdict(Counter)
    for clue, own in zip(clues, right, strict=True):
        with_clue[clue][own] += 1
    guesses = []
    for clue, own in zip(clues, right, strict=True):
        on_the_others = with_clue[clue] - Counter([own])
        guesses.append(max(sorted(on_the_others, key=repr), key=on_the_others.__getitem__, default=clue))
    return guesses


def _write(answers: Sequence[dict[Hashable, Hashable]], blank: Hashable, column: _Column) -> None:
    for answer, written in zip(answers, column, strict=True):
        if written is not None:
            answer[blank] = written


def earnings_in_words(exercise: Exercise, sheet: Sheet) -> Message:
    found = earnings(exercise, sheet)
    said = msg("The best way to cheat would earn {cheating}% of the points, where a blind guess earns {guessing}%.")
    return said.fill(cheating=as_a_percentage(found.by_cheating), guessing=as_a_percentage(found.by_guessing))


def as_a_percentage(share: Fraction) -> int:
    """A share as a whole percentage, which is 0 or 100 only if it is so exactly."""
    return min(max(round(100 * share), 1), 99) if 0 < share < 1 else int(100 * share)


def _tie_in(model: PayoffTrace) -> list[Message]:
    said = msg("Variant 1, your own tree, has a tie, as at {node}, and the other variants have none.")
    return [said.fill(node=model.names.spoken(path)) for path in islice(model.ties(), 1)]


def likeness_of(exercise: Exercise, sheet: Sheet) -> list[Message]:
    """What to tell the teacher about answers that are easy to come by."""
    value_is_asked = any(spec.kind in (QuestionKind.VALUE, QuestionKind.VALUES) for spec in exercise.questions)
    if exercise.model.players:
        said = _tie_in(PayoffTrace(exercise.model))
    else:
        said = too_alike([measured(exercise, tree) for tree in exercise.variants], value_is_asked=value_is_asked)
    count = len(exercise.variants)
    for index, own in enumerate(_by_question(exercise, sheet)):
        if count > 2 and own.by_guessing == 1 and exercise.questions[index].kind not in _TOLD_OTHERWISE:
            said.append(msg("Question {letter} has the same answer on every variant.", letter=letter_of(index)))
        if count >= _ENOUGH_VARIANTS and own.by_cheating - own.by_guessing > _GIVEAWAY:
            giveaway = msg("The answer to question {letter} can be told from a neighbour’s, or from another exercise.")
            said.append(giveaway.fill(letter=letter_of(index)))
    return said

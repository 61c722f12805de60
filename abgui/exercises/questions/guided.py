"""Guided practice: the search as a series of prompts, each with its hints and a reply to a wrong answer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from abgui.exercises.marking.diagnosis import as_meant, extra_cut, missed_cut, wrong_value, wrong_window_end
from abgui.exercises.marking.mistakes import Diagnosis, MistakeKind, diagnosis_of_kind
from abgui.exercises.marking.other_courses import OtherCourse
from abgui.explain.chance.sums import displayed, weighted_sum
from abgui.explain.notations.choice import wording_of
from abgui.explain.notations.negamax import HANDING_DOWN, SIGN_AT_THE_LEAVES
from abgui.explain.notations.wording import BoundChange
from abgui.explain.steps import step_paragraphs, step_text, step_title
from abgui.explain.terms import LETTERS, name
from abgui.search import Backup, Descent, Reading, Relation, Sign, Step, Trace
from abgui.search.reasons import own_bound
from abgui.support.message import Message, formula, joined, msg
from abgui.tree import CHANCE, NodePath, Player, ReadingOrder, Value
from abgui.tree.values import negated

_STEPS_RECALLED = 4
T = TypeVar("T")  # of the answer


def _asks_cut_first(trace: Trace, step: Step) -> bool:
    """True if the cut is asked before the numbers: where the test precedes the update, the window depends on it."""
    return step.visit.kind is not CHANCE and trace.notation.hands_window_down and trace.tree.settings.tests_first


def _same_step(step: Step, other: Trace) -> Step | None:
    """The matching step in another search of the same tree; None if that search never comes to it."""
    path = step.child.path if isinstance(step, Backup) else step.visit.path
    visit = other.visit_at(path, other.last)
    if visit is None:
        return None
    return other.steps[visit.end + 1 if isinstance(step, Backup) else visit.start]


@dataclass(frozen=True)
class Prompt(ABC, Generic[T]):
    trace: Trace
    step: Step

    @property
    def shown(self) -> int:
        """The step that the picture is at while this is asked."""
        return self.step.number - 1

    @property
    def withholds_cut(self) -> bool:
        """True if the step on show must be drawn without its cut, which would give the answer away."""
        return self.shown == self.step.number

    @property
    @abstractmethod
    def words(self) -> Message: ...

    @abstractmethod
    def nudges(self) -> list[Message]: ...

    @property
    def solution(self) -> Message:
        return step_text(self.trace, self.step)

    @property
    def confirmation(self) -> Message:
        """What is said after a right answer. It stays on screen with the next prompt, which it must not answer."""
        return self.solution

    @property
    def hints(self) -> list[Message]:
        """The hints in order, from a nudge to the full step."""
        return [*map(self._filled, self.nudges()), self.solution]

    @abstractmethod
    def mistake_in(self, answer: T) -> Diagnosis | None:
        """What is wrong with an answer under this course's conventions alone; None if it is right."""

    def check(self, answer: T, courses: Sequence[OtherCourse] = ()) -> Diagnosis | None:
        mistake = self.mistake_in(answer)
        for course in courses if mistake else ():
            step = _same_step(self.step, course.trace)
            if step and replace(self, trace=course.trace, step=step).mistake_in(answer) is None:
                return course.diagnosis
        return mistake

    def _filled(self, message: Message) -> Message:
        visit, settings = self.step.visit, self.trace.tree.settings
        if visit.kind is CHANCE:
            return message.fill(node=name(self.trace, visit))
        rule = wording_of(settings).cut_rule(settings, visit.player)
        return message.fill(
            node=name(self.trace, visit), player=visit.player.name, opponent=visit.player.other.name, rule=rule
        )


class WhichLeaf(Prompt[NodePath]):
    @property
    def words(self) -> Message:
        return msg("Which leaf is read next?")

    def nudges(self) -> list[Message]:
        orders = {
            ReadingOrder.LTR: msg("The search goes depth first, from left to right."),
            ReadingOrder.RTL: msg("The search goes depth first, from right to left."),
        }
        above = self.step.visit.parent or self.step.visit
        return [
            orders[self.trace.tree.settings.order],
            msg("Look just under {parent}.", parent=name(self.trace, above)),
        ]

    def mistake_in(self, answer: NodePath) -> Diagnosis | None:
        if answer == self.step.visit.path:
            return None
        leaf = name(self.trace, answer)
        if self.trace.tree[answer].children:
            return Diagnosis(msg("{leaf} is not a leaf: go all the way down.", leaf=leaf))
        if self.trace.skipping_cut(answer, self.shown):
            said = msg("{leaf} was skipped by a cut, so it is never read.", leaf=leaf)
            return diagnosis_of_kind(said, MistakeKind.UNREAD_LEAF)
        if self.trace.visit_at(answer, self.shown):
            return Diagnosis(msg("{leaf} has been read already.", leaf=leaf))
        said = msg("Not {leaf}: an unread leaf comes before it.", leaf=leaf)
        return diagnosis_of_kind(said, MistakeKind.READING_ORDER)


class _WhichLeafFirst(WhichLeaf):
    """The rest of its step is about to be asked."""

    @property
    def solution(self) -> Message:
        return formula("{title}.", title=step_title(self.trace, self.step))


class WhichNumbers(Prompt[Sequence[Relation]]):
    """Asks for a node's own bound, or the ends of its window that can have changed: one for each of `players`."""

    @property
    def players(self) -> list[Player]:
        """The players whose numbers are asked for, in order."""
        return [self.step.visit.player] if isinstance(self.step, Backup) else list(Player)

    @property
    def filled_in(self) -> dict[Player, Value]:
        window = self.step.visit.received
        return {each: window.end(each) for each in self.trace.notation.ends_written if each not in self.players}

    @property
    def words(self) -> Message:
        step = self.step
        if not isinstance(step, Backup):
            return self._filled(msg("We go down to {node}. Which window does it receive?"))
        said = wording_of(self.trace.tree.settings).question_on_return
        return self._filled(said.fill(child=name(self.trace, step.child), letter=LETTERS[step.visit.player]))

    def nudges(self) -> list[Message]:
        if not isinstance(self.step, Backup):
            return [
                msg("Its parent is a chance node: which values here would settle that average, whatever comes after?"),
                msg(
                    "Take each end of the parent’s window, subtract the sum so far and the most (for α) or least "
                    "(for β) that the later outcomes can add, and divide by the probability."
                ),
            ]
        rule = self.step.visit.player.pick(
            msg(
                "Keep the larger of what MAX had and what this child guarantees. "
                "With no guarantee at all, it is −∞ (type -inf)."
            ),
            msg(
                "Keep the smaller of what MIN had and what this child guarantees. "
                "With no guarantee at all, it is +∞ (type inf)."
            ),
        )
        if _asks_cut_first(self.trace, self.step):
            return [msg("The test comes first: a node that stops keeps the window that it had."), rule]
        return [msg("Who plays at {node}, and what do they want?"), rule]

    @property
    def solution(self) -> Message:
        # The rest would answer the next prompt.
        asks_more = isinstance(self.step, Backup) and self.step.left and not _asks_cut_first(self.trace, self.step)
        return step_paragraphs(self.trace, self.step)[0] if asks_more else super().solution

    def mistake_in(self, answer: Sequence[Relation]) -> Diagnosis | None:
        for player, (sign, given) in zip(self.players, answer, strict=True):
            if isinstance(self.step, Backup) and not self.trace.notation.ends_written:
                mistake = self._mistake_in_own_bound(self.step, given)
            else:
                mistake = self._mistake_in_end(player, given)
            if mistake:
                return mistake
            if sign is Sign.assuring(player.other):
                said = player.pick(
                    msg("That is the right number, but MAX has at least that much: the sign is ≥."),
                    msg("That is the right number, but MIN concedes at most that much: the sign is ≤."),
                )
                return diagnosis_of_kind(said, MistakeKind.WRONG_SIGN)
        return None

    def _mistake_in_end(self, player: Player, given: Value) -> Diagnosis | None:
        right = self.step.visit.window_at(self.step.number).end(player)
        if as_meant(self.trace, given, right) == right:
            return None
        return wrong_window_end(self.trace, self.step, player, given)

    def _mistake_in_own_bound(self, step: Backup, given: Value) -> Diagnosis | None:
        bound = own_bound(step.visit, step.number)
        right = bound.value if bound else step.visit.player.worst
        if as_meant(self.trace, given, right) == right:
            return None
        if given == step.child.value and step.child.known.exact is None:
            said = msg("{value} is only a bound on {child}, and guarantees nothing to {player}.")
            return Diagnosis(self._filled(said.fill(value=given, child=name(self.trace, step.child))))
        return wrong_value(self.trace, step, given)


class WhichNegamaxNumbers(WhichNumbers):
    """Asks for the window that a node receives, or for its α on the way back, from the side of its player."""

    @property
    def players(self) -> list[Player]:
        return [Player.MAX] if isinstance(self.step, Backup) else list(Player)

    @property
    def filled_in(self) -> dict[Player, Value]:
        window = self.step.visit.side.window(self.step.visit.received)
        return {each: window.end(each) for each in super().filled_in}

    def nudges(self) -> list[Message]:
        if not isinstance(self.step, Backup):
            return [msg("Look at the window that its parent has now."), HANDING_DOWN]
        keeping = msg("Keep the larger of that and what {node} had.", node=name(self.trace, self.step.visit))
        if _asks_cut_first(self.trace, self.step):
            keeping = joined(
                " ", [keeping, msg("The test comes first: a node that stops keeps the window that it had.")]
            )
        return [msg("Take the number that the child has returned, and change its sign."), keeping]

    def mistake_in(self, answer: Sequence[Relation]) -> Diagnosis | None:
        side = self.step.visit.side
        for end, (_, written) in zip(self.players, answer, strict=True):
            if isinstance(self.step, Backup) and not self.trace.notation.ends_written:
                return self._mistake_in_own_bound(self.step, side.value(written))
            if mistake := self._mistake_in_end(side.end(end), side.value(written)):
                return mistake
        return None


class WhatALeafReturns(Prompt[Value]):
    """Asks, at the first leaf of a negamax search, for the sign that programs so often forget."""

    @property
    def words(self) -> Message:
        said = msg("The leaf {leaf} holds {value}. What does negamax return there?")
        return said.fill(leaf=name(self.trace, self.step.visit), value=self.step.visit.value)

    def nudges(self) -> list[Message]:
        return [msg("Who would move next, at that leaf?"), SIGN_AT_THE_LEAVES]

    def _filled(self, message: Message) -> Message:
        return message

    def mistake_in(self, answer: Value) -> Diagnosis | None:
        leaf = self.step.visit
        if answer == leaf.side.value(leaf.value):
            return None
        is_the_other_sign = answer == negated(leaf.side.value(leaf.value))
        said = joined(" ", [SIGN_AT_THE_LEAVES, msg("Here {player} would.", player=leaf.side.player.name)])
        return diagnosis_of_kind(said, MistakeKind.SIGN_FORGOTTEN) if is_the_other_sign else Diagnosis(said)


class WhichSum(Prompt[Value]):
    """Asks for the weighted sum at a chance node, back from an outcome whose value is exact."""

    step: Backup

    @property
    def words(self) -> Message:
        if self.step.left:
            said = msg("We come back from {child} to the chance node {node}. What is its weighted sum so far?")
        else:
            said = msg("We come back from {child}, the last outcome of {node}. What is {node} worth?")
        return self._filled(said.fill(child=name(self.trace, self.step.child)))

    def nudges(self) -> list[Message]:
        return [
            msg("Nobody chooses at {node}: each outcome counts in proportion to its probability."),
            msg("Multiply each outcome searched so far by its probability, then add. A fraction such as 10/3 will do."),
        ]

    @property
    def solution(self) -> Message:
        """Only the sum while outcomes are left, since the rest of the step would answer the next prompt."""
        if not self.step.left:
            return super().solution
        child = self.step.child
        return msg("The weighted sum so far is {sum}.", sum=displayed(weighted_sum(child, child.value)))

    def mistake_in(self, answer: Value) -> Diagnosis | None:
        if as_meant(self.trace, answer, self.step.best) == self.step.best:
            return None
        return wrong_value(self.trace, self.step, answer)


@dataclass(frozen=True)
class CutOrGoOn(Prompt[bool]):
    step: Backup
    is_alone: bool = False  # The numbers of this step are not asked for.

    @property
    def shown(self) -> int:
        return super().shown if _asks_cut_first(self.trace, self.step) else self.step.number

    @property
    def words(self) -> Message:
        if self.is_alone or _asks_cut_first(self.trace, self.step):
            said = msg("We come back from {child} to {node}. Do we cut, or go on?")
            return self._filled(said.fill(child=name(self.trace, self.step.child)))
        return self._filled(msg("Do we cut at {node}, or go on?"))

    @property
    def solution(self) -> Message:
        if self.is_alone or not _asks_cut_first(self.trace, self.step):
            return super().solution
        return joined(" ", [step_paragraphs(self.trace, self.step)[0], self.confirmation])

    @property
    def confirmation(self) -> Message:
        if self.is_alone or not _asks_cut_first(self.trace, self.step):
            return self.solution
        return msg("We cut.") if self.step.is_cut else msg("No cut here.")

    def nudges(self) -> list[Message]:
        visit = self.step.visit
        is_averaged = any(above.kind is CHANCE for above in visit.ancestors())
        if visit.kind is CHANCE or (is_averaged and not self.trace.notation.hands_window_down):
            how = msg(
                "Suppose that all the unread outcomes are as high, or as low, as values can be. "
                "Could the average still beat the bound that a player has above it?"
            )
        elif self.trace.notation.hands_window_down:
            how = msg("Look at the window of {node}: we cut when {rule}.")
        else:
            how = msg(
                "Compare the bound at {node} with that of each ancestor where {opponent} plays: we cut when {rule}."
            )
        if self.trace.tree.settings.has_first_window and not self.trace.notation.hands_window_down:
            how = joined(" ", [how, msg("The ends of the first window count too.")])
        return [msg("Could the children that are left still change the result?"), how]

    def mistake_in(self, answer: bool) -> Diagnosis | None:
        step = self.step
        if answer == step.is_cut:
            return None
        skipped = [(*step.visit.path, index) for index in step.remaining]
        return extra_cut(self.trace, step.visit, skipped, invented=True) if answer else missed_cut(self.trace, step)


def prompts(trace: Trace) -> list[Prompt[Any]]:
    return [prompt for step in trace.steps for prompt in _prompts_at(trace, step)]


def decisions(trace: Trace) -> list[Prompt[Any]]:
    """The prompts of a practice that only asks whether to cut or go on."""
    backups = (step for step in trace.steps if isinstance(step, Backup))
    return [CutOrGoOn(trace, step, is_alone=True) for step in backups if _decides(step)]


def _decides(step: Backup) -> bool:
    return step.left > 0 and step.visit.rules.settings.prunes


def _prompts_at(trace: Trace, step: Step) -> list[Prompt[Any]]:
    visit, is_negamax = step.visit, trace.tree.settings.is_negamax
    if isinstance(step, Reading) and is_negamax and visit.is_on_first_descent:
        return [_WhichLeafFirst(trace, step), WhatALeafReturns(trace, step)]
    if isinstance(step, Descent) and is_negamax:
        return [WhichNegamaxNumbers(trace, step)]
    if isinstance(step, Reading):  # To go on is to say that the next child is read, so only a first child is asked.
        return [WhichLeaf(trace, step)] if visit.rank == 0 else []
    if isinstance(step, Descent):  # Only chance can change a window on its way down.
        return [WhichNumbers(trace, step)] if visit.parent and visit.parent.kind is CHANCE else []
    if not isinstance(step, Backup):
        return []
    numbers: list[Prompt[Any]] = []
    if _is_settled_by_a_cut(trace, step):
        return [CutOrGoOn(trace, step, is_alone=True)] if _decides(step) else []
    if visit.kind is not CHANCE:
        numbers = [(WhichNegamaxNumbers if is_negamax else WhichNumbers)(trace, step)]
    elif step.child.known.exact is not None:
        numbers = [WhichSum(trace, step)]
    if not _decides(step):
        return numbers
    cut = CutOrGoOn(trace, step)
    return [cut, *numbers] if _asks_cut_first(trace, step) else [*numbers, cut]


def _is_settled_by_a_cut(trace: Trace, step: Backup) -> bool:
    """True if the child was cut and changes nothing here, which the explanation of that cut has just said."""
    visit, before = step.visit, step.number - 1
    if visit.kind is CHANCE or not step.child.is_cut_by(before):
        return False
    if trace.notation.hands_window_down:
        return step.window == visit.window_at(before)
    return not BoundChange(trace, step).improved


def steps_filled_in(last: Prompt[Any], prompt: Prompt[Any]) -> Message | None:
    """The titles of the latest steps between two prompts; None if there is no step between them."""
    trace = prompt.trace
    steps = trace.steps[last.step.number + 1 : prompt.step.number]
    titles = [formula("{title}.", title=step_title(trace, step)) for step in steps[-_STEPS_RECALLED:]]
    if len(steps) > len(titles):
        titles.insert(0, formula("…"))
    return joined(" ", titles) if titles else None

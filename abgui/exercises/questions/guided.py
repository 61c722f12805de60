"""The search as a string of questions, each with its answer, its hints, and what to say to a wrong answer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from abgui.exercises.marking.chance_slips import as_meant
from abgui.exercises.marking.diagnosis import extra_cut, missed_cut, wrong_value, wrong_window_end
from abgui.exercises.marking.slips import Diagnosis
from abgui.explain.chance.sums import displayed, weighted_sum
from abgui.explain.language import joined
from abgui.explain.notations.choice import wording_of
from abgui.explain.steps import step_paragraphs, step_text
from abgui.explain.terms import LETTERS, name
from abgui.search.reasons import own_bound
from abgui.search.steps import Backup, Descent, Reading, Step
from abgui.search.trace import Trace
from abgui.support.message import Message, msg
from abgui.tree.players import CHANCE, Player
from abgui.tree.settings import ReadingOrder
from abgui.tree.tree import NodePath
from abgui.tree.values import Value


def _asks_cut_first(trace: Trace, step: Step) -> bool:
    """Where the test comes before the update, the window depends on it."""
    return step.visit.kind is not CHANCE and trace.notation.hands_window_down and trace.tree.settings.tests_first


@dataclass(frozen=True)
class Question(ABC):
    trace: Trace
    step: Step

    @property
    def shown(self) -> int:
        """The step that the picture is at while this is asked."""
        return self.step.number - 1

    @property
    def withholds_cut(self) -> bool:
        """Whether that step's own cut must be kept out of the picture."""
        return self.shown == self.step.number

    @property
    @abstractmethod
    def prompt(self) -> Message: ...

    @abstractmethod
    def nudges(self) -> list[Message]: ...

    @property
    def solution(self) -> Message:
        return step_text(self.trace, self.step)

    @property
    def hints(self) -> list[Message]:
        """From a nudge to the full step."""
        return [*map(self._filled, self.nudges()), self.solution]

    def _filled(self, message: Message) -> Message:
        visit, settings = self.step.visit, self.trace.tree.settings
        if visit.kind is CHANCE:
            return message.fill(node=name(self.trace, visit))
        rule = wording_of(settings).cut_rule(settings, visit.player)
        return message.fill(
            node=name(self.trace, visit), player=visit.player.name, opponent=visit.player.other.name, rule=rule
        )


class WhichLeaf(Question):
    @property
    def prompt(self) -> Message:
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

    def check(self, path: NodePath) -> Diagnosis | None:
        if path == self.step.visit.path:
            return None
        if self.trace.tree[path].children:
            said = msg("{leaf} is not a leaf: go all the way down.")
        elif self.trace.skipping_cut(path, self.shown):
            said = msg("{leaf} was skipped by a cut, so it is never read.")
        elif self.trace.visit_at(path, self.shown):
            said = msg("{leaf} has been read already.")
        else:
            said = msg("Not {leaf}: an unread leaf comes before it.")
        return Diagnosis(frozenset(), said.fill(leaf=name(self.trace, path)))


class WhichNumbers(Question):
    """The node's own bound, or its window."""

    @property
    def players(self) -> list[Player]:
        """Whose numbers are asked for, in order."""
        return list(self.trace.notation.ends_written) or [self.step.visit.player]

    @property
    def prompt(self) -> Message:
        step = self.step
        if not isinstance(step, Backup):
            return self._filled(msg("We go down to {node}. Which window does it receive?"))
        asked = wording_of(self.trace.tree.settings).question_on_return
        return self._filled(asked.fill(child=name(self.trace, step.child), letter=LETTERS[step.visit.player]))

    def nudges(self) -> list[Message]:
        if not isinstance(self.step, Backup) and self.step.visit.outcome:
            return [
                msg("Its parent is a chance node: which values here would settle that average, whatever comes after?"),
                msg(
                    "Take each end of the parent’s window, subtract the sum so far and the most (for α) or least "
                    "(for β) that the later outcomes can add, and divide by the probability. Type inf for ∞."
                ),
            ]
        if not isinstance(self.step, Backup):
            return [msg("Look at the window of its parent."), msg("A window is handed down unchanged.")]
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
        # The rest would answer the next question.
        asks_more = isinstance(self.step, Backup) and self.step.left and not _asks_cut_first(self.trace, self.step)
        return step_paragraphs(self.trace, self.step)[0] if asks_more else super().solution

    def check(self, values: Sequence[Value]) -> Diagnosis | None:
        """`values` go with `players`."""
        given = dict(zip(self.players, values, strict=True))
        if isinstance(self.step, Backup) and not self.trace.notation.ends_written:
            return self._check_own_bound(self.step, given[self.step.visit.player])
        visit = self.step.visit
        window = visit.window_at(self.step.number)
        # Moving the other player's end says more about the mistake than leaving one's own.
        for player in sorted(Player, key=lambda player: player is visit.kind):
            if as_meant(self.trace, given[player], window.end(player)) != window.end(player):
                return wrong_window_end(self.trace, self.step, player, given[player])
        return None

    def _check_own_bound(self, step: Backup, given: Value) -> Diagnosis | None:
        bound = own_bound(step.visit, step.number)
        right = bound.value if bound else step.visit.player.worst
        if as_meant(self.trace, given, right) == right:
            return None
        if given == step.child.value and step.child.known.exact is None:
            said = msg("{value} is only a bound on {child}, and guarantees nothing to {player}.")
            return Diagnosis(frozenset(), self._filled(said.fill(value=given, child=name(self.trace, step.child))))
        return wrong_value(self.trace, step, given)


class WhichSum(Question):
    """At a chance node, back from an outcome whose value is exact."""

    step: Backup

    @property
    def prompt(self) -> Message:
        if self.step.left:
            asked = msg("We come back from {child} to the chance node {node}. What is its weighted sum so far?")
        else:
            asked = msg("We come back from {child}, the last outcome of {node}. What is {node} worth?")
        return self._filled(asked.fill(child=name(self.trace, self.step.child)))

    def nudges(self) -> list[Message]:
        return [
            msg("Nobody chooses at {node}: each outcome counts in proportion to its probability."),
            msg("Multiply each outcome searched so far by its probability, then add. A fraction such as 10/3 will do."),
        ]

    @property
    def solution(self) -> Message:
        """The rest of the step would answer the next question."""
        if not self.step.left:
            return super().solution
        child = self.step.child
        return msg("The weighted sum so far is {sum}.", sum=displayed(weighted_sum(child, child.value)))

    def check(self, given: Value) -> Diagnosis | None:
        if as_meant(self.trace, given, self.step.best) == self.step.best:
            return None
        return wrong_value(self.trace, self.step, given)


class CutOrGoOn(Question):
    step: Backup

    @property
    def shown(self) -> int:
        return super().shown if _asks_cut_first(self.trace, self.step) else self.step.number

    @property
    def prompt(self) -> Message:
        if _asks_cut_first(self.trace, self.step):
            asked = msg("We come back from {child} to {node}. Do we cut, or go on?")
            return self._filled(asked.fill(child=name(self.trace, self.step.child)))
        return self._filled(msg("Do we cut at {node}, or go on?"))

    @property
    def solution(self) -> Message:
        if not _asks_cut_first(self.trace, self.step):
            return super().solution
        # The rest would answer the next question.
        decision = msg("We cut.") if self.step.is_cut else msg("No cut here.")
        return joined(" ", [step_paragraphs(self.trace, self.step)[0], decision])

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
        return [msg("Could the children that are left still change the result?"), how]

    def check(self, cut: bool) -> Diagnosis | None:
        step = self.step
        if cut == step.is_cut:
            return None
        skipped = [(*step.visit.path, index) for index in step.remaining]
        return extra_cut(self.trace, step.visit, skipped, invented=True) if cut else missed_cut(self.trace, step)


def questions(trace: Trace) -> list[Question]:
    asked: list[Question] = []
    for step in trace.steps:
        if isinstance(step, Reading):
            asked.append(WhichLeaf(trace, step))
        elif isinstance(step, Backup) and step.visit.kind is CHANCE:
            if step.child.known.exact is not None:
                asked.append(WhichSum(trace, step))
            if step.left and trace.tree.settings.prunes:
                asked.append(CutOrGoOn(trace, step))
        elif isinstance(step, Backup) and step.left and trace.tree.settings.prunes:
            pair = [WhichNumbers(trace, step), CutOrGoOn(trace, step)]
            asked += reversed(pair) if _asks_cut_first(trace, step) else pair
        elif isinstance(step, Descent | Backup):
            asked.append(WhichNumbers(trace, step))
    return asked

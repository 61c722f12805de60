"""The words for coming back to a node: what the child brings, what is now certain, and what happens next."""

from abc import ABC, abstractmethod

from abgui.explain.chance.cuts import AverageTest
from abgui.explain.chance.sums import about_the_average, displayed, outcome_of, weighted_sum
from abgui.explain.cuts import cut_title, what_is_skipped, why_an_average_stops, why_it_stops
from abgui.explain.language import Mark
from abgui.explain.notations.choice import wording_of
from abgui.explain.notations.wording import BoundChange
from abgui.explain.result import result_statement
from abgui.explain.terms import LETTERS, amount, bound_statement, move, name, statement, worth
from abgui.search import Backup, Sign, Trace
from abgui.search.reasons import nearest_rival_bound
from abgui.support.message import Message, formula, msg
from abgui.tree import CHANCE


class BackupWording(ABC):
    """The words of one return. A subclass chooses the sentences, and this fills in {node}, {next} and the like."""

    def __init__(self, trace: Trace, step: Backup) -> None:
        self._trace = trace
        self._step = step
        self._wording = wording_of(trace.tree.settings)
        self._fields: dict[str, object] = {
            "node": name(trace, step.visit),
            "known": statement(trace, step.visit, step.known),
            "child": name(trace, step.child),
            "child_known": statement(trace, step.child, step.child.known),
            "move": move(trace, step.child),
            "value": step.child.value,
            "worth": worth(trace, step.child),
        }
        if step.ends_node and not step.visit.parent and step.known.exact is not None and trace.finds_the_value:
            self._fields["known"] = result_statement(trace)  # It knows best whether that is only an estimate.
        if step.left:
            self._fields["next"] = move(trace, (*step.visit.path, step.remaining[0]))

    def title(self) -> Message:
        if self._step.is_cut:
            return cut_title(self._trace, self._step)
        return self._title_with_no_cut().fill(**self._fields)

    def paragraphs(self) -> list[list[Message]]:
        """Say what we learn in one paragraph, and what we do about it in another."""
        said, then = self._what_we_learn(), self._what_next()
        if self._step.visit.parent and self._step.ends_node:
            then += self._wording.on_leaving(self._step.visit)
        return [[sentence.fill(**self._fields) for sentence in part] for part in (said, then)]

    @abstractmethod
    def _title_with_no_cut(self) -> Message: ...

    @abstractmethod
    def _what_we_learn(self) -> list[Message]: ...

    @abstractmethod
    def _what_next(self) -> list[Message]: ...


def backup_wording(trace: Trace, step: Backup) -> BackupWording:
    return _AtAChanceNode(trace, step) if step.visit.kind is CHANCE else _AtAPlayersNode(trace, step)


class _AtAPlayersNode(BackupWording):
    def __init__(self, trace: Trace, step: Backup) -> None:
        super().__init__(trace, step)
        self._player = step.visit.player
        self._change = change = BoundChange(trace, step)
        self._fields |= {"player": self._player.name, "letter": LETTERS[self._player]}
        if change.before:
            self._fields |= {"via": name(trace, change.before.via), "old": amount(trace.tree, change.before.value)}
        if change.after:
            self._fields |= {"new": change.after.value, "bound": bound_statement(trace, change.after)}

    def _title_with_no_cut(self) -> Message:
        if not self._step.left or self._step.known.exact is not None:
            return formula("{known}")
        if not self._change.after:
            return msg("{node} has no bound yet")
        return self._wording.bound_title if self._change.improved else msg("{node} does not change")

    def _what_we_learn(self) -> list[Message]:
        step = self._step
        if said := self._wording.what_the_child_brings(self._change):
            said += [] if step.left else [self._what_is_certain()]
        elif len(step.visit.node.children) == 1 and self._trace.tree.game:  # Others may have been merged, or deleted.
            said = [msg("At {node}, the tree has only one move for {player}, {move}, so {known}.")]
        elif len(step.visit.node.children) == 1:
            said = [msg("At {node}, {player} has only one move, {move}, so {known}.")]
        else:
            said = [*self._what_the_child_brings(), self._what_is_certain()]
            # With a window, a deep cut has enough to say, and the way down has told who plays.
            if not (self._change.is_deep_cut and self._trace.notation.hands_window_down):
                said.insert(0, self._whose_turn())
        return said + self._wording.after_update(self._change)

    def _whose_turn(self) -> Message:
        """Say who plays here. What each player wants is said on the first way up, and then taken as known."""
        if self._step.child.rank:
            return msg("We are back at {node}.")
        if not self._step.visit.is_on_first_descent:
            return msg("{player} plays at {node}.")
        return self._player.pick(
            msg("At {node} it is MAX’s turn, so we bring up the largest value."),
            msg("At {node} it is MIN’s turn, so we bring up the smallest value."),
        )

    def _what_the_child_brings(self) -> list[Message]:
        value, before = self._step.child.known.exact, self._change.before
        if value is None:
            return [msg("We only know that {child_known}."), *self._use_of_a_bound()]
        if self._step.child.rank and not (before or self._step.left) and value == self._step.known.exact:
            return [
                self._player.pick(
                    msg("{worth}, and no earlier child can be worth more."),
                    msg("{worth}, and no earlier child can be worth less."),
                )
            ]
        if not before or self._step.stops:  # A cut has more to compare the value with.
            return [formula("{worth}.")]
        if self._change.improved:
            return [msg("{worth}, which is better for {player} than the {old} from {via}.")]
        if value == before.value:
            return [msg("{worth}, the same as {via}. On a tie, {player} keeps the first.")]
        return [msg("{worth}, which is worse for {player} than the {old} from {via}.")]

    def _use_of_a_bound(self) -> list[Message]:
        if self._change.improved:
            return []
        if not self._change.before:
            return [
                self._player.pick(
                    msg("A ceiling promises MAX nothing: {child} could be worth less."),
                    msg("A floor promises MIN nothing: {child} could be worth more."),
                )
            ]
        hope, old = self._step.child.known.assured(self._player.other), self._change.before.value
        if hope.is_found and hope.value == old:
            return [msg("For {player}, {child} is no better than {via}, and may be worse.")]
        if hope.is_found and self._player.prefers(old, hope.value):
            return [msg("That is enough to see that {player} prefers the {old} from {via}.")]
        return [msg("That promises {player} nothing better than the {old} from {via}.")]

    def _what_is_certain(self) -> Message:
        step = self._step
        if not step.left and step.known.exact is not None:
            return msg("No child is left, so {known}.")
        if not step.left:
            return msg("No child is left, and after the cuts we only know that {known}.")
        if self._change.unbeatable:
            return self._player.pick(
                msg("No value is above {new}, so {known}."), msg("No value is below {new}, so {known}.")
            )
        if not self._change.after and step.child.known.exact is not None:
            return msg("Nothing is worse for {player}, so that sets no bound on {node}.")
        if not self._change.after:
            return msg("So {node} has no bound yet.")
        if not self._change.improved:
            return msg("We still have {bound}.")
        return self._wording.new_bound(self._change)

    def _what_next(self) -> list[Message]:
        return why_it_stops(self._change) if self._step.stops else self._wording.going_on(self._change)


class _AtAChanceNode(BackupWording):
    def _title_with_no_cut(self) -> Message:
        if self._step.left:
            return msg("{node}: sum so far {total}", total=Mark(self._step.best, CHANCE))
        return formula("{known}")

    def _what_we_learn(self) -> list[Message]:
        return [self._where_we_are(), self._what_the_outcome_brings(), *self._the_sum()]

    def _where_we_are(self) -> Message:
        if self._step.child.rank:
            return msg("We are back at {node}.")
        if self._step.visit.is_on_first_descent:
            return msg("At {node} nobody chooses, so we weigh each outcome by its probability.")
        return msg("{node} is a chance node.")

    def _what_the_outcome_brings(self) -> Message:
        child = self._step.child
        if child.known.exact is None:
            said = msg("{child} has probability {probability}, and we only know that {known}.")
            said = said.fill(known=self._fields["child_known"])
        else:
            said = msg("{worth}, and has probability {probability}.")
        return said.fill(probability=Mark(outcome_of(child).probability, CHANCE))

    def _the_sum(self) -> list[Message]:
        step, child = self._step, self._step.child
        working = weighted_sum(child, child.value)
        if not step.left:
            sign = Sign.assuring(step.visit.stopped_by.other) if step.known.exact is None else Sign.EQUAL
            return [msg("No outcome is left, so {sum}.", sum=about_the_average(self._trace, child, sign, working))]
        if step.is_cut:  # The sum that proves it is about to come.
            return []
        return [msg("The weighted sum so far is {sum}.", sum=displayed(working))]

    def _what_next(self) -> list[Message]:
        trace, step = self._trace, self._step
        if step.is_cut:
            return [*why_an_average_stops(trace, step), what_is_skipped(trace, step)]
        if not step.left:
            return []
        going_on = msg("We go on with {next}.")
        if trace.tree.settings.prunes and (rival := nearest_rival_bound(step.visit, step.number)):
            return [*AverageTest(trace, step, rival).why_no_cut(), going_on]
        if step.known.relations():
            return [msg("Given the range of the values, {known}."), going_on]
        return [going_on]

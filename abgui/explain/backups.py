"""The words for coming back to a node: what the child brings, what is now certain, and what happens next."""

from functools import cached_property

from abgui.explain import terms
from abgui.explain.cuts import cut_title, what_is_skipped
from abgui.explain.notations.choice import wording_of
from abgui.explain.notations.wording import BoundChange, rival_fields
from abgui.explain.terms import bound_statement, move, name, statement
from abgui.search.reasons import Reason
from abgui.search.steps import Backup
from abgui.search.trace import Trace
from abgui.support.message import Message, formula, msg


class BackupWording:
    def __init__(self, trace: Trace, step: Backup) -> None:
        self._trace = trace
        self._step = step
        self._player = step.visit.player
        self._change = BoundChange(trace, step)
        self._wording = wording_of(trace.tree.settings)

    def title(self) -> Message:
        step = self._step
        if step.is_cut:
            return cut_title(self._trace, step)
        if not step.left or step.known.exact is not None:
            title = formula("{known}")
        elif not self._change.after:
            title = msg("{node} has no bound yet")
        elif not self._change.improved:
            title = msg("{node} does not change")
        else:
            title = self._wording.bound_title
        return title.fill(**self._fields)

    def paragraphs(self) -> list[list[Message]]:
        """What we learn, then what we do about it."""
        step = self._step
        if len(step.visit.node.children) == 1 and self._trace.tree.game:  # Others may have been merged, or deleted.
            said = [msg("At {node}, the tree has only one move for {player}, {move}, so {known}.")]
        elif len(step.visit.node.children) == 1:
            said = [msg("At {node}, {player} has only one move, {move}, so {known}.")]
        else:
            said = [*self._what_the_child_brings(), self._what_is_certain()]
            if not self._change.is_deep_cut:  # That step has enough to say.
                said.insert(0, self._whose_turn())
        said += self._wording.after_update(self._change)
        then = self._what_next()
        if step.visit.parent and step.ends_node:
            then += self._wording.on_leaving(step.visit)
        return [[sentence.fill(**self._fields) for sentence in part] for part in (said, then)]

    @cached_property
    def _fields(self) -> dict[str, object]:
        trace, step = self._trace, self._step
        fields: dict[str, object] = {
            "player": self._player.name,
            "letter": terms.LETTERS[self._player],
            "node": name(trace, step.visit),
            "known": statement(trace, step.visit, step.known),
            "child": name(trace, step.child),
            "child_known": statement(trace, step.child, step.child.known),
            "move": move(trace, step.child),
            "value": step.child.value,
            "worth": terms.worth(trace, step.child),
        }

        if self._change.before:
            fields |= {"via": name(trace, self._change.before.via)}
            fields["old"] = terms.amount(trace.tree, self._change.before.value)
        if self._change.after:
            fields |= {"new": self._change.after.value, "bound": bound_statement(trace, self._change.after)}
        if step.left:
            fields["next"] = move(trace, (*step.visit.path, step.remaining[0]))
        return fields

    def _whose_turn(self) -> Message:
        """What each player wants is said on the first way up, and then taken as known."""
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
            return [
                self._player.pick(
                    msg("That at best ties with {via}, and {child} could be worth less."),
                    msg("That at best ties with {via}, and {child} could be worth more."),
                )
            ]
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
        trace, step = self._trace, self._step
        if not step.stops:
            return self._wording.going_on(self._change)
        reason = trace.notation.reason(step)
        if self._change.repeats(reason):
            return self._same_reason_again(reason)
        if not step.left:
            return self._wording.stop_on_last_child(self._change, reason)
        argument = self._wording.why_cut(self._change, reason)
        return [*argument, what_is_skipped(trace, step), *self._wording.why_deep(trace, step.visit, reason)]

    def _same_reason_again(self, reason: Reason) -> list[Message]:
        """The argument has just been made, one node lower."""
        assert reason.bound
        if not self._step.left:
            again = msg("The bound from {rival} is reached at {node} too, with nothing left to skip.")
        elif reason.deep:
            again = msg("The same bound from {rival} makes a deep cut at {node}.")
        else:
            again = msg("The same bound from {rival} makes a cut at {node}.")
        sentences = [rival_fields(self._trace, reason.bound, again), *self._wording.window_kept(self._change)]
        return [*sentences, what_is_skipped(self._trace, self._step)] if self._step.left else sentences

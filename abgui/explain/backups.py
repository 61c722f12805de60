"""The words for coming back to a node: what the child brings, what is now certain, and what happens next."""

from abgui.explain import terms
from abgui.explain.cuts import cut_title, what_is_skipped, why_cut
from abgui.explain.notations.choice import wording_of
from abgui.explain.notations.wording import BoundChange
from abgui.explain.terms import bound_statement, name, statement
from abgui.search.reasons import reason_to_stop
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
        return title.fill(**self._fields())

    def paragraphs(self) -> list[list[Message]]:
        """What we learn, then what we do about it."""
        visit = self._step.visit
        if len(visit.node.children) == 1:
            said = [msg("At {node}, {player} has only one move, {child}, so {known}.")]
        else:
            said = [self._whose_turn(), *self._what_the_child_brings(), self._what_is_certain()]
        said += self._wording.after_update(self._change)

        then = self._what_next()
        if visit.parent and self._step.number == visit.end:
            then += self._wording.on_leaving(visit)
        fields = self._fields()
        return [[sentence.fill(**fields) for sentence in part] for part in (said, then)]

    def _fields(self) -> dict[str, object]:
        trace, step = self._trace, self._step
        fields: dict[str, object] = {
            "player": self._player.name,
            "letter": terms.LETTERS[self._player],
            "node": name(trace, step.visit),
            "known": statement(trace, step.visit, step.known),
            "child": name(trace, step.child),
            "child_known": statement(trace, step.child, step.child.known),
            "value": step.child.value,
        }
        if self._change.before:
            fields |= {"old": self._change.before.value, "via": name(trace, self._change.before.via)}
        if self._change.after:
            fields |= {"new": self._change.after.value, "bound": bound_statement(trace, self._change.after)}
        if step.left:
            fields["next"] = name(trace, (*step.visit.path, step.remaining[0]))
        return fields

    def _whose_turn(self) -> Message:
        if self._step.child.rank:
            return msg("We are back at {node}, where {player} plays.")
        return self._player.pick(
            msg("At {node} it is MAX’s turn, so we bring up the largest value."),
            msg("At {node} it is MIN’s turn, so we bring up the smallest value."),
        )

    def _what_the_child_brings(self) -> list[Message]:
        value, before = self._step.child.known.exact, self._change.before
        if value is None:
            return [msg("Part of {child} was skipped, so all we have is {child_known}."), *self._use_of_a_bound()]
        if not before:
            return [msg("{child} is worth {value}.")]
        if self._change.improved:
            return [msg("{child} is worth {value}, which is better for {player} than the {old} from {via}.")]
        if value == before.value:
            return [msg("{child} is worth {value}, the same as {via}. On a tie, {player} keeps the first.")]
        return [msg("{child} is worth {value}, which is worse for {player} than the {old} from {via}.")]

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
                    msg("That cannot beat the {old} from {via}. Nor is it a proven tie: {child} could be worth less."),
                    msg("That cannot beat the {old} from {via}. Nor is it a proven tie: {child} could be worth more."),
                )
            ]
        if hope.is_found and self._player.prefers(old, hope.value):
            return [msg("That is enough to see that {player} prefers the {old} from {via}.")]
        return [msg("That promises {player} nothing better than the {old} from {via}.")]

    def _what_is_certain(self) -> Message:
        step = self._step
        if not step.left and step.known.exact is not None:
            return msg("No child is left, so the value is now certain: {known}.")
        if not step.left:
            return msg("No child is left, but the skipped leaves keep the exact value unknown: {known}.")
        if self._change.unbeatable:
            return self._player.pick(
                msg("No value is above {new}, so the value is already certain: {known}."),
                msg("No value is below {new}, so the value is already certain: {known}."),
            )
        if not self._change.after:
            return msg("So {node} has no bound yet.")
        if not self._change.improved:
            return msg("Nothing changes: we still have {bound}.")
        return self._player.pick(
            msg("So MAX is sure of at least {new} here: {bound}."),
            msg("So MIN can hold the score to {new} or less here: {bound}."),
        )

    def _what_next(self) -> list[Message]:
        trace, step = self._trace, self._step
        if not step.stops:
            return [self._wording.why_go_on(self._change)] if step.left else []
        reason = reason_to_stop(step)
        if step.left:
            lead_in = self._wording.before_cut(self._change)
            return [*why_cut(trace, step, reason, lead_in), what_is_skipped(trace, step)]
        if not reason.bound:
            return []
        return [
            msg(
                "Set against the bound at {rival} ({rival_bound}), this would be a cut, "
                "but it comes on the last child: there is nothing left to skip.",
                rival=name(trace, reason.bound.holder),
                rival_bound=bound_statement(trace, reason.bound),
            )
        ]

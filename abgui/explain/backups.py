"""The words for coming back to a node: what the child brings, what is now certain, and what happens next."""

from abgui.explain import terms
from abgui.explain.cuts import cut_title, what_is_skipped, why_cut
from abgui.explain.terms import bound_statement, name, sided, statement
from abgui.search.reasons import is_unbeatable, own_bound, reason_to_stop, strongest_bound
from abgui.search.trace import Backup, Trace
from abgui.support.message import Message, formula, msg
from abgui.tree.tree import Player


class BackupWording:
    def __init__(self, trace: Trace, step: Backup) -> None:
        self._trace, self._step = trace, step
        self._visit, self._player = step.visit, step.visit.player
        self._settings = trace.tree.settings
        self._before = own_bound(step.visit, step.number - 1)
        self._after = own_bound(step.visit, step.number)
        self._improved = bool(self._after and (not self._before or self._after.value != self._before.value))
        self._unbeatable = is_unbeatable(trace, step)

    def title(self) -> Message:
        step = self._step
        if step.is_cut:
            return cut_title(self._trace, step)
        if not step.left or step.known.exact is not None:
            title = formula("{known}")
        elif not self._after:
            title = msg("{node} has no bound yet")
        elif not self._improved:
            title = msg("{node} does not change")
        elif self._settings.prunes and not self._settings.shows_window:
            title = msg("{node}: {bound}")
        else:
            title = formula("{bound}")
        return title.fill(**self._fields())

    def paragraphs(self) -> list[list[Message]]:
        """What we learn, then what we do about it."""
        if len(self._visit.node.children) == 1:
            said = [msg("At {node}, {player} has only one move, {child}, so {known}.")]
        else:
            said = [self._whose_turn(), *self._what_the_child_brings(), self._what_is_certain()]
        if self._settings.shows_window:
            said += self._window_change()
        elif self._settings.prunes:
            said += self._whose_bound()
        then = self._what_next()
        if self._settings.shows_window and self._visit.parent and self._step.number == self._visit.end:
            then.append(self._what_is_returned())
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
        if self._before:
            fields |= {"old": self._before.value, "via": name(trace, step.visit.child_towards(self._before.leaf))}
        if self._after:
            fields |= {"new": self._after.value, "bound": bound_statement(trace, self._after)}
        if step.left:
            fields["next"] = name(trace, (*step.visit.path, step.remaining[0]))
        return fields

    def _sided(self, for_max: Message, for_min: Message) -> Message:
        return sided(self._player, for_max, for_min)

    def _whose_turn(self) -> Message:
        if self._step.child.rank:
            return msg("We are back at {node}, where {player} plays.")
        return self._sided(
            msg("At {node} it is MAX’s turn, so we bring up the largest value."),
            msg("At {node} it is MIN’s turn, so we bring up the smallest value."),
        )

    def _what_the_child_brings(self) -> list[Message]:
        value, before = self._step.child.known.exact, self._before
        if value is None:
            return [msg("Part of {child} was skipped, so all we have is {child_known}."), *self._use_of_a_bound()]
        if not before:
            return [msg("{child} is worth {value}.")]
        if self._improved:
            return [msg("{child} is worth {value}, which is better for {player} than the {old} from {via}.")]
        if value == before.value:
            return [msg("{child} is worth {value}, the same as {via}. On a tie, {player} keeps the first.")]
        return [msg("{child} is worth {value}, which is worse for {player} than the {old} from {via}.")]

    def _use_of_a_bound(self) -> list[Message]:
        if self._improved:
            return []
        if not self._before:
            return [
                self._sided(
                    msg("A ceiling promises MAX nothing: {child} could be worth less."),
                    msg("A floor promises MIN nothing: {child} could be worth more."),
                )
            ]
        hope, old = self._step.child.known.assured(self._player.other), self._before.value
        if hope and hope.value == old:
            return [
                self._sided(
                    msg("That cannot beat the {old} from {via}. Nor is it a proven tie: {child} could be worth less."),
                    msg("That cannot beat the {old} from {via}. Nor is it a proven tie: {child} could be worth more."),
                )
            ]
        if hope and (hope.value < old) == (self._player is Player.MAX):
            return [msg("That is enough to see that {player} prefers the {old} from {via}.")]
        return [msg("That promises {player} nothing better than the {old} from {via}.")]

    def _what_is_certain(self) -> Message:
        step = self._step
        if not step.left and step.known.exact is not None:
            return msg("No child is left, so the value is now certain: {known}.")
        if not step.left:
            return msg("No child is left, but the skipped leaves keep the exact value unknown: {known}.")
        if self._unbeatable:
            return self._sided(
                msg("No value is above {new}, so the value is already certain: {known}."),
                msg("No value is below {new}, so the value is already certain: {known}."),
            )
        if not self._after:
            return msg("So {node} has no bound yet.")
        if not self._improved:
            return msg("Nothing changes: we still have {bound}.")
        return self._sided(
            msg("So MAX is sure of at least {new} here: {bound}."),
            msg("So MIN can hold the score to {new} or less here: {bound}."),
        )

    def _whose_bound(self) -> list[Message]:
        """A first bound that is weaker than an ancestor's would look like α falling or β rising."""
        held = strongest_bound(self._visit, self._player, self._step.number)
        if self._before or not (self._step.left and self._after and held and held.value != self._after.value):
            return []
        sentence = msg("This {letter} is {node}’s own: at {holder} we still have {held}.")
        return [sentence.fill(holder=name(self._trace, held.holder), held=bound_statement(self._trace, held))]

    def _window_change(self) -> list[Message]:
        step = self._step
        now = terms.window(step.alpha, step.beta)
        if (step.alpha, step.beta) != self._visit.window_at(step.number - 1):
            moved = self._sided(msg("α rises: the window is now {now}."), msg("β falls: the window is now {now}."))
            returned = self._trace.returned(step.child)
            if returned != step.child.value:
                moved = msg("As {child} returned {returned}, the window is now {now}.", returned=returned)
            return [moved.fill(now=now)]
        held = strongest_bound(self._visit, self._player, step.number)
        if self._improved and held and held.holder is not self._visit:
            return [
                msg(
                    "The window stays {now}: its {letter}, handed down from {holder}, is already at least as good.",
                    now=now,
                    holder=name(self._trace, held.holder),
                )
            ]
        return [msg("The window stays {now}.", now=now)]

    def _what_next(self) -> list[Message]:
        trace, step = self._trace, self._step
        if not step.stops:
            return [self._why_go_on()] if step.left else []
        reason = reason_to_stop(trace, step)
        if step.left:
            return [*why_cut(trace, step, reason, self._window_closes()), what_is_skipped(trace, step)]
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

    def _window_closes(self) -> list[Message]:
        step, settings = self._step, self._settings
        theirs = strongest_bound(self._visit, self._player.other, step.number)
        if not (settings.shows_window and theirs and settings.crossed(step.alpha, step.beta)):
            return []
        return [
            msg(
                "With {end} handed down from {holder}, we have {rule}.",
                end=terms.window_end(self._player.other, theirs.value),
                holder=name(self._trace, theirs.holder),
                rule=terms.CUT_RULES[settings.cut],
            )
        ]

    def _why_go_on(self) -> Message:
        if not self._settings.prunes:
            return msg("Minimax looks at every child, so we go on with {next}.")
        if self._unbeatable:
            return msg("Still, the rule cuts only when α > β, so we go on with {next}.")
        step = self._step
        if self._settings.shows_window and step.alpha == step.beta:
            return msg("Here α = β, but the rule cuts only when α > β, so we go on with {next}.")
        if self._settings.shows_window:
            return msg("As α < β, we go on with {next}.")
        rival = strongest_bound(self._visit, self._player.other, step.number)
        if not (rival and self._after):
            return self._sided(
                msg("We go on with {next}, in the hope of a larger value."),
                msg("We go on with {next}, in the hope of a smaller value."),
            )
        if rival.value == self._after.value:
            sentence = msg(
                "That only ties with the bound at {rival} ({rival_bound}). "
                "The rule cuts only when α > β, so we go on with {next}."
            )
        else:
            sentence = self._sided(
                msg("That is still below the bound at {rival} ({rival_bound}), so we go on with {next}."),
                msg("That is still above the bound at {rival} ({rival_bound}), so we go on with {next}."),
            )
        return sentence.fill(rival=name(self._trace, rival.holder), rival_bound=bound_statement(self._trace, rival))

    def _what_is_returned(self) -> Message:
        visit = self._visit
        returned = self._trace.returned(visit)
        if returned != visit.value:
            sentence = msg(
                "Fail-hard keeps the result within the window received, {given}, so {node} returns {returned}.",
                given=terms.window(visit.alpha, visit.beta),
            )
        elif visit.known.exact is None:
            sentence = msg("{node} returns {returned}, which is only a bound on its value.")
        else:
            sentence = msg("{node} returns {returned}.")
        return sentence.fill(returned=returned)

"""The words of window notation, where (α, β) is handed down."""

from abgui.explain import terms
from abgui.explain.notations.wording import (
    UNBEATABLE_BUT_NO_CUT,
    BoundChange,
    Wording,
    cut_rule_in_brief,
    stopping_rules,
)
from abgui.explain.terms import name
from abgui.search.reasons import strongest_bound
from abgui.search.visit import Visit
from abgui.support.message import Message, msg
from abgui.tree.settings import Returns, Settings


class WindowWording(Wording):
    opening = msg(
        "Each node receives a window (α, β) from its parent. {alpha} is the least that MAX is sure to get "
        "on the way there, and {beta} the most that MIN will have to concede. "
        "α starts at −∞ and only rises; β starts at +∞ and only falls. When {rule}, we cut."
    )
    task = msg(
        "Run alpha-beta on this tree. Write α, β and the result beside each node visited, "
        "and cross out each branch that is cut."
    )
    question_on_return = msg("We come back from {child} to {node}. What is its window now?")
    legend = (msg("↑: number returned"),)
    cut_follows_own_bound = False

    def conventions_in_brief(self, settings: Settings, order: Message) -> list[Message]:
        returns = {Returns.SOFT: msg("fail-soft"), Returns.HARD: msg("fail-hard")}
        return [msg("Window"), cut_rule_in_brief(settings), order, returns[settings.returns]]

    def conventions_in_full(self, settings: Settings, order: Message) -> list[Message]:
        returns = {
            Returns.SOFT: msg("A node returns the best number that it saw (fail-soft)."),
            Returns.HARD: msg("A node’s result is clamped to the window that it received (fail-hard)."),
        }
        return [
            order,
            msg("Each node receives the window (α, β) of its parent; the root starts with (−∞, +∞)."),
            returns[settings.returns],
            *stopping_rules(settings),
        ]

    def after_update(self, change: BoundChange) -> list[Message]:
        step, child = change.step, change.step.child
        if step.window == change.visit.window_at(step.number - 1):
            sentence = self._window_stays(change)
        elif child.returned != child.value:
            sentence = msg("As {child} returned {returned}, the window is now {now}.", returned=child.returned)
        else:
            sentence = change.player.pick(
                msg("α rises: the window is now {now}."), msg("β falls: the window is now {now}.")
            )
        return [sentence.fill(now=terms.window(step.window))]

    def _window_stays(self, change: BoundChange) -> Message:
        held = strongest_bound(change.visit, change.player, change.step.number)
        if change.improved and held and held.holder.path != change.visit.path:
            return msg(
                "The window stays {now}: its {letter}, handed down from {holder}, is already at least as good.",
                holder=name(change.trace, held.holder),
            )
        return msg("The window stays {now}.")

    def why_go_on(self, change: BoundChange) -> Message:
        if change.unbeatable:
            return UNBEATABLE_BUT_NO_CUT
        if change.step.window.alpha == change.step.window.beta:
            return msg("Here α = β, but the rule cuts only when α > β, so we go on with {next}.")
        return msg("As α < β, we go on with {next}.")

    def before_cut(self, change: BoundChange) -> list[Message]:
        window = change.step.window
        theirs = strongest_bound(change.visit, change.player.other, change.step.number)
        if not (theirs and change.visit.rules.crossed(window.alpha, window.beta)):
            return []
        return [
            msg(
                "With {end} handed down from {holder}, we have {rule}.",
                end=terms.window_end(change.player.other, theirs.value),
                holder=name(change.trace, theirs.holder),
                rule=terms.CUT_RULES[change.trace.tree.settings.cut],
            )
        ]

    def on_leaving(self, visit: Visit) -> list[Message]:
        if visit.returned != visit.value:
            sentence = msg(
                "Fail-hard keeps the result within the window received, {given}, so {node} returns {returned}.",
                given=terms.window(visit.received),
            )
        elif visit.known.exact is None:
            sentence = msg("{node} returns {returned}, which is only a bound on its value.")
        else:
            sentence = msg("{node} returns {returned}.")
        return [sentence.fill(returned=visit.returned)]

    def about_visit(self, visit: Visit) -> list[Message]:
        return [msg("It received the window {window}.", window=terms.window(visit.received))]

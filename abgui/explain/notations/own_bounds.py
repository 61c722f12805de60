"""The words of bounds notation, where each node has its own α or β."""

from abgui.explain.notations.wording import (
    UNBEATABLE_BUT_NO_CUT,
    BoundChange,
    Wording,
    cut_rule_in_brief,
    stopping_rules,
)
from abgui.explain.terms import bound_statement, name
from abgui.search.reasons import strongest_bound
from abgui.support.message import Message, msg
from abgui.tree.settings import Settings


class BoundsWording(Wording):
    opening = msg(
        "At a MAX node, {alpha} is the least that MAX is sure to get: α starts at −∞ and only rises. "
        "At a MIN node, {beta} is the most that MIN will have to concede: β starts at +∞ and only falls."
    )
    task = msg(
        "Run alpha-beta on this tree. Write the value or bound in each node visited, "
        "and cross out each branch that is cut."
    )
    question_on_return = msg("We come back from {child} to {node}. What is its own {letter} now?")
    bound_title = msg("{node}: {bound}")

    def conventions_in_brief(self, settings: Settings, order: Message) -> list[Message]:
        return [msg("Bounds"), cut_rule_in_brief(settings), order]

    def conventions_in_full(self, settings: Settings, order: Message) -> list[Message]:
        return [
            order,
            msg("A MAX node has its own lower bound α, and a MIN node its own upper bound β."),
            msg("A node’s bound is compared with those of all its ancestors where the other player plays."),
            *stopping_rules(settings),
        ]

    def after_update(self, change: BoundChange) -> list[Message]:
        """A first bound that is weaker than an ancestor's would look like α falling or β rising."""
        if change.before or not change.after or not change.step.left:
            return []
        held = strongest_bound(change.visit, change.player, change.step.number)
        if held is None or held.value == change.after.value:
            return []
        sentence = msg("This {letter} is {node}’s own: at {holder} we still have {held}.")
        return [sentence.fill(holder=name(change.trace, held.holder), held=bound_statement(change.trace, held))]

    def why_go_on(self, change: BoundChange) -> Message:
        if change.unbeatable:
            return UNBEATABLE_BUT_NO_CUT
        rival = strongest_bound(change.visit, change.player.other, change.step.number)
        if not (rival and change.after):
            return change.player.pick(
                msg("We go on with {next}, in the hope of a larger value."),
                msg("We go on with {next}, in the hope of a smaller value."),
            )
        if rival.value == change.after.value:
            sentence = msg(
                "That only ties with the bound at {rival} ({rival_bound}). "
                "The rule cuts only when α > β, so we go on with {next}."
            )
        else:
            sentence = change.player.pick(
                msg("That is still below the bound at {rival} ({rival_bound}), so we go on with {next}."),
                msg("That is still above the bound at {rival} ({rival_bound}), so we go on with {next}."),
            )
        return sentence.fill(rival=name(change.trace, rival.holder), rival_bound=bound_statement(change.trace, rival))

"""The words of bounds notation, where each node has its own α or β."""

from abgui.explain.chance.cuts import AverageTest, misleading_bound
from abgui.explain.notations import wording
from abgui.explain.notations.wording import BoundChange, Wording, rival_fields
from abgui.explain.terms import CUT_RULES, bound_statement, move, name
from abgui.games.catalogue import game_of
from abgui.search import Reason
from abgui.search.reasons import strongest_bound
from abgui.support.message import Message, msg
from abgui.tree import CutRule, Tree


class BoundsWording(Wording):
    opening = msg(
        "At a MAX node, {alpha} is the least that MAX is sure to get: α starts at −∞ and only rises. "
        "At a MIN node, {beta} is the most that MIN will have to concede: β starts at +∞ and only falls."
    )
    opening_with_chance = msg(
        "At a MAX node, {alpha} is the least that MAX can get on average: α starts at −∞ and only rises. "
        "At a MIN node, {beta} is the most that MIN will have to concede on average: β starts at +∞ and only falls."
    )
    task = msg(
        "Run alpha-beta on this tree. Write the value or bound in each node visited, "
        "and cross out each branch that is cut."
    )
    question_on_return = msg("We come back from {child} to {node}. What is its own {letter} now?")
    bound_title = msg("{node}: {bound}")
    deep_cut = msg("With no bound strong enough at {nearest}, this is a deep cut.")
    how_chance_cuts = (wording.STAR1,)

    def conventions_in_brief(self, tree: Tree, order: Message) -> list[Message]:
        return [msg("Bounds"), msg("cut when {rule}", rule=CUT_RULES[tree.settings.cut]), order]

    def conventions_in_full(self, tree: Tree, order: Message) -> list[Message]:
        return [
            order,
            msg("A MAX node has its own lower bound α, and a MIN node its own upper bound β."),
            msg("A node’s bound is compared with those of all its ancestors where the other player plays."),
            wording.tie_rule(tree.settings, CUT_RULES[tree.settings.cut]),
            *wording.range_rules(tree.settings),
        ]

    def after_update(self, change: BoundChange) -> list[Message]:
        """Point out a first bound that is weaker than an ancestor's, since it would look like α falling."""
        if change.before or not change.after or change.step.ends_node:
            return []
        held = strongest_bound(change.visit, change.player, change.step.number)
        if held is None or held.outcomes or held.value == change.after.value:
            return []
        sentence = msg("This {letter} is {node}’s own: at {holder} we still have {held}.")
        return [sentence.fill(holder=name(change.trace, held.holder), held=bound_statement(change.trace, held))]

    def going_on(self, change: BoundChange) -> list[Message]:
        if not change.step.left:
            return []
        if change.unbeatable:
            return [msg("Still, the rule cuts only when {rule}, so we go on with {next}.", rule=CUT_RULES[CutRule.GT])]
        rival = strongest_bound(change.visit, change.player.other, change.step.number)
        beyond_chance = misleading_bound(change.step, change.player) or (rival if rival and rival.outcomes else None)
        if beyond_chance and change.after:
            return [*AverageTest(change.trace, change.step, beyond_chance).why_no_cut(), msg("We go on with {next}.")]
        game = game_of(change.trace.tree)
        if game and change.after and not rival and change.after.value == game.score(change.player):
            return [msg("This game has no better score, but the search does not know that: we go on with {next}.")]
        if not (rival and change.after):
            sentence = change.player.pick(
                msg("We go on with {next}, in the hope of a larger value."),
                msg("We go on with {next}, in the hope of a smaller value."),
            )
            return [sentence]
        if rival.value == change.after.value:
            sentence = msg("That only ties with {rival_bound} at {rival}, which does not cut. We go on with {next}.")
        else:
            sentence = change.player.pick(
                msg("That is still below the bound at {rival} ({rival_bound}), so we go on with {next}."),
                msg("That is still above the bound at {rival} ({rival_bound}), so we go on with {next}."),
            )
        return [rival_fields(change.trace, rival, sentence)]

    def why_cut(self, change: BoundChange, reason: Reason) -> list[Message]:
        rival, visit = reason.bound, change.visit
        if rival is None:
            return [wording.NOTHING_BETTER]
        if reason.unbeatable:
            second = msg("The bound at {rival} ({rival_bound}) is also a reason to cut.")
            return [wording.NOTHING_BETTER, rival_fields(change.trace, rival, second)]
        if rival.outcomes:
            return AverageTest(change.trace, change.step, rival).why_cut()
        held = rival.holder.player.pick(
            msg("At {rival}, MAX is already sure of {rival_value} by playing {rival_move} ({rival_bound})."),
            msg("At {rival}, MIN can already hold the score to {rival_value} by playing {rival_move} ({rival_bound})."),
        )
        if not change.trace.is_certain:
            held = msg("At {rival}, {opponent} already has {rival_value} by playing {rival_move} ({rival_bound}).")
        if rival.value == visit.value:
            so = msg("{node} can at best tie with that, and a tie is enough to cut.")
        elif rival.holder.path == visit.path[:-1]:
            so = msg("{opponent} will therefore not play {played}.", played=move(change.trace, visit))
        else:
            so = msg("{opponent} thus has no reason to let the game reach {node}.")
        return [rival_fields(change.trace, rival, sentence) for sentence in (held, so)]

    def stop_on_last_child(self, change: BoundChange, reason: Reason) -> list[Message]:
        if reason.bound is None:
            return []
        sentence = msg("The bound at {rival} ({rival_bound}) would cut here, but there is nothing left to skip.")
        return [rival_fields(change.trace, reason.bound, sentence)]

"""The words of bounds notation, where each node has its own α or β."""

from abgui.explain.chance.cuts import AverageTest, misleading_bound
from abgui.explain.notations import wording
from abgui.explain.notations.wording import BoundChange, Wording, rival_fields
from abgui.explain.terms import CUT_RULES, bound_statement, move, name, window
from abgui.games.catalogue import game_of
from abgui.search import Reason
from abgui.search.reasons import strongest_bound
from abgui.search.rules import first_window
from abgui.support.message import Message, msg
from abgui.tree import CutRule, Player, Settings, Tree


class BoundsWording(Wording):
    opening = msg(
        "At a MAX node, {alpha} is the least that MAX is sure to get: α starts at −∞ and only rises. "
        "At a MIN node, {beta} is the most that MIN will have to concede: β starts at +∞ and only falls."
    )
    opening_with_chance = msg(
        "At a MAX node, {alpha} is the least that MAX can get on average: α starts at −∞ and only rises. "
        "At a MIN node, {beta} is the most that MIN will have to concede on average: β starts at +∞ and only falls."
    )
    opening_with_a_window = msg(
        "Each node keeps a bound of its own, which comes from its children alone: {alpha} at a MAX node, "
        "where it only rises, and {beta} at a MIN node, where it only falls."
    )
    task = msg(
        "Run alpha-beta on this tree. Write the value or bound in each node visited, "
        "and cross out each branch that is cut."
    )
    question_on_return = msg("We come back from {child} to {node}. What is its own {letter} now?")
    bound_title = msg("{node}: {bound}")
    how_chance_cuts = (wording.STAR1,)

    def opening_for(self, player: Player) -> Message:
        return player.pick(
            msg("At a MAX node, {alpha} is the best value so far: it only rises. MIN never plays, so there is no β."),
            msg("At a MIN node, {beta} is the best value so far: it only falls. MAX never plays, so there is no α."),
        )

    def conventions_in_brief(self, tree: Tree, order: Message) -> list[Message]:
        settings = tree.settings
        parts = [msg("Bounds"), msg("cut when {rule}", rule=CUT_RULES[settings.cut]), order]
        return [*parts, msg("fail-hard")] if settings.has_first_window and settings.clamps else parts

    def conventions_in_full(self, tree: Tree, order: Message) -> list[Message]:
        return [
            order,
            msg("A MAX node has its own lower bound α, and a MIN node its own upper bound β."),
            msg("A node’s bound is compared with those of all its ancestors where the other player plays."),
            *self._first_window(tree.settings),
            wording.tie_rule(tree.settings, CUT_RULES[tree.settings.cut]),
            *wording.range_rules(tree.settings),
        ]

    def _first_window(self, settings: Settings) -> list[Message]:
        if not settings.has_first_window:
            return []
        said = msg("The first window is {window}: its α and β cut as if they were set above the root.")
        clamped = [msg("The result is clamped to that window (fail-hard).")] if settings.clamps else []
        return [said.fill(window=window(first_window(settings)).content), *clamped]

    def after_update(self, change: BoundChange) -> list[Message]:
        """Point out a first bound that is weaker than an ancestor's, since it would look like α falling."""
        if change.before or not change.after or change.step.ends_node:
            return []
        held = strongest_bound(change.visit, change.player, change.step.number)
        if held is None or held.outcomes or held.value == change.after.value:
            return []
        if held.holder is None:
            return [
                rival_fields(
                    change.trace, held, msg("This {letter} is {node}’s own: the first window has {rival_bound}.")
                )
            ]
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
        has_the_best_score = game and change.after and change.after.value == game.score(change.player)
        if game and has_the_best_score and not (rival or game.rules.sooner):
            said = msg("{player} cannot score better in this game, but the search does not know that.")
            return [said, msg("We go on with {next}.")]
        if not (rival and change.after):
            sentence = change.player.pick(
                msg("We go on with {next}, in the hope of a larger value."),
                msg("We go on with {next}, in the hope of a smaller value."),
            )
            return [sentence]
        if rival.holder is None and rival.value == change.after.value:
            sentence = msg(
                "That only ties with the first window’s {rival_bound}, which does not cut. We go on with {next}."
            )
        elif rival.holder is None:
            sentence = change.player.pick(
                msg("That is still below the first window’s {rival_bound}, so we go on with {next}."),
                msg("That is still above the first window’s {rival_bound}, so we go on with {next}."),
            )
        elif rival.value == change.after.value:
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
            second = msg("That is one reason to cut, and the bound at {rival} ({rival_bound}) is another.")
            if rival.holder is None:
                second = msg("That is one reason to cut, and the first window’s {rival_bound} is another.")
            return [wording.NOTHING_BETTER, rival_fields(change.trace, rival, second)]
        if rival.outcomes:
            return AverageTest(change.trace, change.step, rival).why_cut()
        if rival.holder is None:
            so = msg("The rest of {node} cannot bring it back inside that window.")
            if rival.value == visit.value:
                so = msg("{node} can at best tie with that, and a tie is enough to cut.")
            return [rival_fields(change.trace, rival, wording.what_the_first_window_asks(rival)), so]
        held = rival.player.pick(
            msg("At {rival}, MAX is already sure of {rival_value} by playing {rival_move} ({rival_bound})."),
            msg("At {rival}, MIN can already hold the score to {rival_value} by playing {rival_move} ({rival_bound})."),
        )
        if not change.trace.is_certain:
            held = msg("At {rival}, {opponent} already has {rival_value} by playing {rival_move} ({rival_bound}).")
        if rival.value == visit.value:
            so = msg("For {opponent}, {node} at best ties with that, which is enough to cut.")
        elif rival.holder.path == visit.path[:-1]:
            so = msg("{opponent} will therefore not play {played}.", played=move(change.trace, visit))
        else:
            so = msg("{opponent} thus has no reason to let the game reach {node}.")
        return [rival_fields(change.trace, rival, sentence) for sentence in (held, so)]

    def stop_on_last_child(self, change: BoundChange, reason: Reason) -> list[Message]:
        if reason.bound is None:
            return []
        sentence = msg("The bound at {rival} ({rival_bound}) would cut here, but there is nothing left to skip.")
        if reason.bound.holder is None:
            sentence = msg("The first window’s {rival_bound} would cut here, but there is nothing left to skip.")
        return [rival_fields(change.trace, reason.bound, sentence)]

"""The words of window notation, where (α, β) is handed down."""

from abgui.explain import terms
from abgui.explain.chance.cuts import AverageTest, misleading_bound
from abgui.explain.language import Mark
from abgui.explain.notations import wording
from abgui.explain.notations.wording import BoundChange, Wording, is_the_first_window, rival_fields
from abgui.search import HeldBound, Reason, Sign, Trace, Visit
from abgui.search.reasons import strongest_bound
from abgui.search.rules import first_window
from abgui.support.message import Message, msg
from abgui.tree import Player, Returns, Settings, Tree


def _either_test(settings: Settings) -> object:
    at_max, at_min = (terms.cut_test(settings, player) for player in Player)
    return at_max if at_max == at_min else msg("{one} or {other}", one=at_max, other=at_min)


class WindowWording(Wording):
    opening = msg(
        "Each node receives a window (α, β) from its parent. {alpha} is the least that MAX is sure to get "
        "on the way there, and {beta} the most that MIN will have to concede. "
        "α starts at −∞ and only rises; β starts at +∞ and only falls."
    )
    opening_with_chance = msg(
        "Each node receives a window (α, β) from its parent: only a value between {alpha} and {beta} can matter. "
        "A chance node works out a new window for each of its outcomes."
    )
    opening_with_a_window = msg(
        "Each node receives a window (α, β) from its parent: only a value between {alpha} and {beta} can matter. "
        "α only rises, and β only falls."
    )
    task = msg(
        "Run alpha-beta on this tree. Write α, β and the result beside each node visited, "
        "and cross out each branch that is cut."
    )
    question_on_return = msg("We come back from {child} to {node}. What is {letter} there now?")
    legend = (msg("↑: number returned"),)
    how_chance_cuts = (
        wording.STAR1,
        msg(
            "A chance node keeps its own window, and gives an outcome of probability p the window "
            "((α − s − rU) / p, (β − s − rL) / p), where s is the weighted sum so far, r the probability of the "
            "later outcomes, and values go from L to U. It stops when an outcome passes the test for a cut at "
            "either end, and returns the sum with the later outcomes at U, for α, or at L, for β."
        ),
    )

    def opening_for(self, player: Player) -> Message:
        return player.pick(
            msg("Each node receives a window: only a value above {alpha} can matter. MIN never plays, so β stays +∞."),
            msg("Each node receives a window: only a value below {beta} can matter. MAX never plays, so α stays −∞."),
        )

    def conventions_in_brief(self, tree: Tree, order: Message) -> list[Message]:
        settings = tree.settings
        returns = {Returns.SOFT: msg("fail-soft"), Returns.HARD: msg("fail-hard")}
        return [msg("Window"), msg("cut when {rule}", rule=_either_test(settings)), order, returns[settings.returns]]

    def conventions_in_full(self, tree: Tree, order: Message) -> list[Message]:
        settings = tree.settings
        first = terms.window(first_window(settings)).content
        return [
            order,
            msg("Each node receives the window (α, β) of its parent; the root starts with {first}.", first=first),
            wording.RETURNS[settings.returns],
            *self.how_it_cuts(settings),
            *wording.range_rules(settings),
        ]

    def how_it_cuts(self, settings: Settings) -> list[Message]:
        if not settings.tests_first:
            return [
                msg("A node updates α or β before it tests for a cut."),
                wording.tie_rule(settings, _either_test(settings)),
            ]
        at_max, at_min = (terms.cut_test(settings, player) for player in Player)
        tests = msg("{at_max} at a MAX node or {at_min} at a MIN node", at_max=at_max, at_min=at_min)
        return [
            msg("v is the best number that a node’s children have returned so far."),
            wording.tie_rule(settings, tests),
            msg("That test comes before α or β is updated, so a node that stops keeps its window."),
        ]

    def cut_rule(self, settings: Settings, player: Player) -> str:
        return terms.cut_test(settings, player)

    def on_the_way_down(self, trace: Trace, visit: Visit) -> list[Message]:
        return [msg("It inherits the window of {parent}: {alpha} and {beta}.")]

    def new_bound(self, change: BoundChange) -> Message:
        """State the bound and no more, since the window is about to say the rest."""
        return msg("So {bound}.")

    def after_update(self, change: BoundChange) -> list[Message]:
        step, child = change.step, change.step.child
        if not change.visit.rules.settings.tests_first:
            return [self._window_now(change)]
        if not (step.left or step.stops):  # What the node returns is about to be said.
            return []
        best = Mark(terms.related("v", Sign.EQUAL, step.best), change.player)
        if child.returned != child.value and child.returned == step.best:
            return [msg("Fail-hard made {child} return {best}.", best=best)]
        return [msg("Here {best}.", best=best)]

    def _window_now(self, change: BoundChange) -> Message:
        step, child = change.step, change.step.child
        if step.window == change.visit.window_at(step.number - 1):
            sentence = self._window_stays(change)
            if child.returned != child.value and child.returned == step.window.end(change.player):
                sentence = msg("{child} returned {returned}, only the {letter} it was given: the window stays {now}.")
        elif child.returned != child.value:
            sentence = msg("Fail-hard made {child} return {returned}: the window is now {now}.")
        else:
            sentence = change.player.pick(
                msg("α rises: the window is now {now}."), msg("β falls: the window is now {now}.")
            )
        return sentence.fill(now=terms.window(step.window), returned=child.returned)

    def _window_stays(self, change: BoundChange) -> Message:
        held = strongest_bound(change.visit, change.player, change.step.number)
        if change.improved and not change.continues_child and held and held.held_at != change.visit.path:
            said = msg("The {letter} inherited from {giver} is at least as good: the window stays {now}.")
            if is_the_first_window(held):
                said = change.player.pick(
                    msg("That is not above the first window’s α: the window stays {now}."),
                    msg("That is not below the first window’s β: the window stays {now}."),
                )
            return rival_fields(change.trace, held, said)
        return msg("The window stays {now}.")

    def going_on(self, change: BoundChange) -> list[Message]:
        rival = misleading_bound(change.step, change.player) if change.step.left else None
        why_not = AverageTest(change.trace, change.step, rival).why_no_cut() if rival else []
        return [*why_not, *self._test_of_the_window(change)]

    def _test_of_the_window(self, change: BoundChange) -> list[Message]:
        step, settings = change.step, change.visit.rules.settings
        if not step.left:
            return [self._window_now(change)] if settings.tests_first else []
        if settings.tests_first:
            return [self._failed_test(change), self._window_now(change), msg("We go on with {next}.")]
        if step.window.alpha == step.window.beta:
            return [msg("Here α = β, but the rule cuts only when α > β, so we go on with {next}.")]
        return [msg("As α < β, we go on with {next}.")]

    def _failed_test(self, change: BoundChange) -> Message:
        if change.step.best == change.step.window.end(change.player.other):
            return change.player.pick(
                msg("As v only ties with β, there is no cut."), msg("As v only ties with α, there is no cut.")
            )
        return change.player.pick(msg("As v < β, there is no cut."), msg("As v > α, there is no cut."))

    def why_cut(self, change: BoundChange, reason: Reason) -> list[Message]:
        settings = change.visit.rules.settings
        if reason.bound is None:
            return [wording.NOTHING_BETTER, *self.window_kept(change)]
        inherited = msg(
            "{rival_end} is inherited from {rival}, where {opponent} guarantees it by playing {rival_move}."
        )
        if not change.trace.is_certain:
            inherited = msg("{rival_end} is inherited from {rival}, where {opponent} gets it by playing {rival_move}.")
        if reason.bound.outcomes:  # The sum was shown on the way down.
            inherited = msg("{giver} worked out {rival_end} from the {rival_value} that {opponent} has at {rival}.")
        if is_the_first_window(reason.bound):
            inherited = msg("{rival_end} comes from the first window.")
        elif reason.bound.holder is None:
            inherited = msg("{giver} worked out {rival_end} from the first window’s {rival_bound}.")
        if settings.tests_first:
            so = msg("As {rule}, we cut before {letter} is updated.", letter=terms.LETTERS[change.player])
        elif reason.bound.needed == change.visit.value:
            so = msg("A tie is enough to cut.")
        else:
            so = msg("As {rule}, we cut.")
        rule = self.cut_rule(settings, change.player)
        return [rival_fields(change.trace, reason.bound, inherited), so.fill(rule=rule)]

    def stop_on_last_child(self, change: BoundChange, reason: Reason) -> list[Message]:
        settings = change.visit.rules.settings
        sentences = []
        if reason.bound:
            sentence = msg("With {rival_end} inherited from {giver}, {rule}, but there is nothing left to skip.")
            if is_the_first_window(reason.bound):
                sentence = msg("With {rival_end} from the first window, {rule}, but there is nothing left to skip.")
            rule = self.cut_rule(settings, change.player)
            sentences.append(rival_fields(change.trace, reason.bound, sentence.fill(rule=rule)))
        elif settings.tests_first:
            sentences.append(wording.NOTHING_BETTER)
        return [*sentences, *self.window_kept(change)]

    def window_kept(self, change: BoundChange) -> list[Message]:
        if not change.visit.rules.settings.tests_first:
            return []
        return [msg("{node} stops before {letter} is updated.", letter=terms.LETTERS[change.player])]

    def on_leaving(self, visit: Visit) -> list[Message]:
        if visit.returned != visit.value:
            sentence = msg("Fail-hard makes {node} return {end}.")
            end = Player.MAX if visit.returned == visit.received.alpha else Player.MIN
            return [sentence.fill(end=terms.window_end(end, visit.returned))]
        if visit.known.exact is None:
            return [msg("{node} returns {returned}, only a bound.", returned=visit.returned)]
        return [msg("{node} returns {returned}.", returned=visit.returned)]

    def about_visit(self, visit: Visit) -> list[Message]:
        return [msg("It received the window {window}.", window=terms.window(visit.received))]

    def about_reason(self, trace: Trace, rival: HeldBound) -> Message:
        if is_the_first_window(rival):
            return super().about_reason(trace, rival)
        return rival_fields(trace, rival, msg("{rival_end} was inherited from {giver}"))

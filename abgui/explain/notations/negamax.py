"""The words of negamax, where every node takes a maximum, from the side of the player to move."""

from abgui.explain import terms
from abgui.explain.language import Mark
from abgui.explain.notations import wording
from abgui.explain.notations.wording import BoundChange, Wording, is_the_first_window, rival_fields
from abgui.search import HeldBound, Reason, Sign, Trace, Visit
from abgui.search.rules import first_window
from abgui.search.sides import side_on_level
from abgui.support.message import Message, formula, joined, msg
from abgui.tree import Player, Returns, Settings, Tree, Value
from abgui.tree.values import negated

_SIDES = msg(
    "In negamax, a node’s numbers are from the side of the player to move there. "
    "So every node takes the largest of its children’s numbers, with their signs changed."
)
SIGN_AT_THE_LEAVES = msg("Leaves are written for MAX: where MIN would move next, a leaf returns the opposite.")
HANDING_DOWN = msg("A node with the window (α, β) hands down (−β, −α).")
_BEST_SO_FAR = msg("v is a node’s best number so far.")


def _alpha(visit: Visit, value: Value) -> Mark:
    """α at a node, in the colour of its player."""
    return Mark(terms.related("α", Sign.EQUAL, value), visit.player)


def _v(change: BoundChange) -> Mark:
    return Mark(terms.related("v", Sign.EQUAL, change.visit.side.value(change.step.best)), change.player)


def sign_changed(returned: Value) -> Message:
    """What a parent makes of a returned number: −(−3) = 3."""
    return formula("−({returned}) = {opposite}", returned=returned, opposite=negated(returned))


class NegamaxWording(Wording):
    opening = joined(" ", [_SIDES, SIGN_AT_THE_LEAVES, HANDING_DOWN])
    task = msg(
        "Run negamax with alpha-beta on this tree. Write α, β and the result beside each node visited, "
        "from the side of its player, and cross out each branch that is cut."
    )
    question_on_return = msg("We come back from {child} to {node}. What is α there now, for {player}?")
    legend = (msg("→: what a leaf returns"),)
    bound_title = formula("{known}")

    def conventions_in_brief(self, tree: Tree, order: Message) -> list[Message]:
        settings = tree.settings
        returns = {Returns.SOFT: msg("fail-soft"), Returns.HARD: msg("fail-hard")}
        rule = self.cut_rule(settings, Player.MAX)
        return [msg("Negamax"), msg("cut when {rule}", rule=rule), order, returns[settings.returns]]

    def conventions_in_full(self, tree: Tree, order: Message) -> list[Message]:
        settings = tree.settings
        first = terms.window(side_on_level(tree, 0).window(first_window(settings))).content
        handing = msg("A node with the window (α, β) hands down (−β, −α); the root starts with {first}.", first=first)
        ranges = wording.range_rules(settings)
        return [
            order,
            _SIDES,
            SIGN_AT_THE_LEAVES,
            handing,
            wording.RETURNS[settings.returns],
            *self.how_it_cuts(settings),
            *ranges,
        ]

    def how_it_cuts(self, settings: Settings) -> list[Message]:
        rule = wording.tie_rule(settings, self.cut_rule(settings, Player.MAX))
        if settings.tests_first:
            return [
                _BEST_SO_FAR,
                rule,
                msg("That test comes before α is updated, so a node that stops keeps its window."),
            ]
        return [_BEST_SO_FAR, msg("A node updates α before it tests for a cut."), rule]

    def cut_rule(self, settings: Settings, player: Player) -> str:
        return terms.cut_test(settings, Player.MAX)

    def on_reading(self, leaf: Visit) -> list[Message]:
        returned = Mark(leaf.side.value(leaf.value), leaf.side.player)
        if leaf.side.is_negated:
            said = msg("That is for MAX. MIN would move next, so it returns the opposite, {returned}.")
            return [said.fill(returned=returned)]
        return [msg("MAX would move next, so it returns {returned} as it is.", returned=returned)]

    def on_the_way_down(self, trace: Trace, visit: Visit) -> list[Message]:
        assert visit.parent
        said = msg("{parent} has the window {theirs}. With its ends swapped and their signs changed, that is {window}.")
        theirs, own = (terms.window(each.side.window(visit.received)) for each in (visit.parent, visit))
        return [said.fill(theirs=theirs, window=own)]

    def what_the_child_brings(self, change: BoundChange) -> list[Message]:
        step, visit = change.step, change.visit
        brought, before = visit.side.value(step.child.returned), visit.side.value(visit.best_at(step.number - 1))
        said = msg("{child} returned {returned}, which is {opposite} for {player} at {node}.")
        said = said.fill(returned=negated(brought), opposite=Mark(brought, change.player))
        if not step.child.rank:
            result = msg("So {v}.")
        elif brought > before:
            result = msg("That is better than {before}, so {v}.")
        else:
            result = msg("That is no better than {before}, so we keep {v}.")
        return [said, result.fill(before=before, v=_v(change))]

    def after_update(self, change: BoundChange) -> list[Message]:
        return [] if change.visit.rules.settings.tests_first else [self._alpha_now(change)]

    def _alpha_now(self, change: BoundChange) -> Message:
        visit = change.visit
        before, now = (visit.side.window(visit.window_at(change.step.number - back)).alpha for back in (1, 0))
        said = msg("We now have {alpha}.") if now > before else msg("We still have {end}.")
        return said.fill(alpha=_alpha(visit, now), end=_alpha(visit, now))

    def _with_the_test(self, change: BoundChange, sentence: Message) -> Message:
        """Fill a sentence's {left} and {beta} with the two sides of the test for a cut."""
        beta = change.visit.side.window(change.step.window).beta
        left = Mark("v" if change.visit.rules.settings.tests_first else "α", change.player)
        return sentence.fill(left=left, beta=Mark(terms.related("β", Sign.EQUAL, beta), change.player.other))

    def going_on(self, change: BoundChange) -> list[Message]:
        step, tests_first = change.step, change.visit.rules.settings.tests_first
        update = [self._alpha_now(change)] if tests_first else []
        if not step.left:
            return update
        compared = step.best if tests_first else step.window.end(change.player)
        if compared == step.window.end(change.player.other):
            test = msg("{left} only ties with {beta}, and a tie does not cut: we go on with {next}.")
        else:
            test = msg("{left} is below {beta}, so we go on with {next}.")
        return [self._with_the_test(change, test), *update]

    def why_cut(self, change: BoundChange, reason: Reason) -> list[Message]:
        if reason.bound is None:
            return [wording.NOTHING_BETTER, *self.window_kept(change)]
        test = self._with_the_test(change, msg("{left} is at least {beta}, so we cut."))
        origin = msg(
            "That β is the opposite of the {theirs} that {opponent} already has at {rival} by playing {rival_move}."
        )
        if is_the_first_window(reason.bound):
            origin = msg("That β comes from the first window.")
        theirs = negated(change.visit.side.value(reason.bound.needed))
        return [test, rival_fields(change.trace, reason.bound, origin.fill(theirs=theirs)), *self.window_kept(change)]

    def stop_on_last_child(self, change: BoundChange, reason: Reason) -> list[Message]:
        if reason.bound is None:
            return [wording.NOTHING_BETTER, *self.window_kept(change)]
        test = msg("{left} is at least {beta}, but there is nothing left to skip.")
        return [self._with_the_test(change, test), *self.window_kept(change)]

    def window_kept(self, change: BoundChange) -> list[Message]:
        stops = msg("{node} stops before {letter} is updated.", letter="α")
        return [stops] if change.visit.rules.settings.tests_first else []

    def on_leaving(self, visit: Visit) -> list[Message]:
        returned = visit.side.value(visit.returned)
        if visit.returned != visit.value:
            said = msg("Fail-hard keeps the result within the window, so {node} returns {returned}.")
            return [said.fill(returned=returned)]
        if visit.known.exact is None:
            return [msg("{node} returns {returned}, only a bound.", returned=returned)]
        return [msg("{node} returns {returned}.", returned=returned)]

    def about_visit(self, visit: Visit) -> list[Message]:
        return [msg("It received the window {window}.", window=terms.window(visit.side.window(visit.received)))]

    def about_reason(self, trace: Trace, rival: HeldBound) -> Message:
        beta = terms.related("β", Sign.EQUAL, rival.player.pick(negated(rival.needed), rival.needed))
        if is_the_first_window(rival):
            return msg("the first window gave it {beta}", beta=beta)
        return rival_fields(trace, rival, msg("it had {beta} from {giver}", beta=beta))


class PlainNegamaxWording(NegamaxWording):
    """Negamax with no α, no β and no cut."""

    opening = joined(" ", [_SIDES, SIGN_AT_THE_LEAVES, _BEST_SO_FAR])
    task = msg("Run negamax on this tree. Write the value of each node in it, from the side of its player.")
    question_on_return = msg("We come back from {child} to {node}. What is the best value so far for {player} there?")

    def conventions_in_brief(self, tree: Tree, order: Message) -> list[Message]:
        return [msg("Negamax"), msg("no cut"), order]

    def conventions_in_full(self, tree: Tree, order: Message) -> list[Message]:
        return [msg("The search is plain negamax, with no cut."), order, _SIDES, SIGN_AT_THE_LEAVES]

    def how_it_cuts(self, settings: Settings) -> list[Message]:
        return []

    def after_update(self, change: BoundChange) -> list[Message]:
        return []

    def going_on(self, change: BoundChange) -> list[Message]:
        return [msg("We go on with {next}.")] if change.step.left else []

    def about_visit(self, visit: Visit) -> list[Message]:
        return []

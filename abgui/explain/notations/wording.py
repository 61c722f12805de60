"""What each notation must be able to say."""

from abc import ABC, abstractmethod

from abgui.explain.terms import CUT_RULES, amount, bound_statement, move, name, window_end
from abgui.search import Backup, HeldBound, Reason, Trace, Visit
from abgui.search.reasons import is_unbeatable, own_bound, reason_to_stop
from abgui.search.steps import last_backup
from abgui.support.message import Message, formula, msg
from abgui.tree import INF, CutRule, Player, Returns, Settings, Tree

STAR1 = msg(
    "At or under a chance node, we cut only when the average cannot matter, "
    "even if its later outcomes are as high, or as low, as values can be (Star1)."
)
RETURNS = {
    Returns.SOFT: msg("A node returns the best number that it saw (fail-soft)."),
    Returns.HARD: msg("A node’s result is clamped to the window that it received (fail-hard)."),
}
NOTHING_BETTER = msg("{player} cannot do better.")


class BoundChange:
    """What a return does to a node's own bound."""

    def __init__(self, trace: Trace, step: Backup) -> None:
        self.trace = trace
        self.step = step
        self.visit = step.visit
        self.player = step.visit.player
        self.before = own_bound(step.visit, step.number - 1)
        self.after = own_bound(step.visit, step.number)
        self.improved = self.after is not None and (self.before is None or self.after.value != self.before.value)
        self.unbeatable = is_unbeatable(step)

    @property
    def is_deep_cut(self) -> bool:
        return self.step.is_cut and reason_to_stop(self.step).deep

    @property
    def continues_child(self) -> bool:
        """Whether the step before was a return to a node of the same player, which is when arguments recur."""
        return self.step.child.searched > 0 and self.step.child.kind is self.player

    def repeats(self, reason: Reason) -> bool:
        """Whether the step before has just stopped on the same bound."""
        if not (self.continues_child and reason.bound):
            return False
        previous = last_backup(self.step.child)
        theirs = self.trace.notation.reason(previous).bound if previous.stops else None
        return theirs is not None and theirs.held_at == reason.bound.held_at


class Wording(ABC):
    """The sentences that differ by notation. `BackupWording` fills in their {node}, {next} and the like."""

    opening: Message  # what step 0 says of α and β
    opening_with_chance: Message  # the same, where nobody is sure of anything
    opening_with_a_window: Message | None = None  # if a first window makes the usual opening false
    task: Message  # on a sheet
    question_on_return: Message  # in guided practice
    how_chance_cuts: tuple[Message, ...] = ()  # for a sheet
    bound_title = formula("{bound}")  # of a step that improves a node's bound
    legend: tuple[Message, ...] = ()  # beyond the looks of the nodes

    @abstractmethod
    def conventions_in_brief(self, tree: Tree, order: Message) -> list[Message]: ...

    @abstractmethod
    def conventions_in_full(self, tree: Tree, order: Message) -> list[Message]: ...

    def opening_for(self, player: Player) -> Message | None:
        """What step 0 says of α and β where the other player never moves, if the usual opening will not do."""
        return None

    def how_it_cuts(self, settings: Settings) -> list[Message]:
        """State the rule for cuts at step 0, if the opening does not."""
        return []

    def cut_rule(self, settings: Settings, player: Player) -> str:
        """The test at this player's nodes, as a formula."""
        return CUT_RULES[settings.cut]

    def on_reading(self, leaf: Visit) -> list[Message]:
        return []

    def on_the_way_down(self, trace: Trace, visit: Visit) -> list[Message]:
        """Say which window a node receives from a player's node, where descents are steps."""
        return []

    def what_the_child_brings(self, change: BoundChange) -> list[Message]:
        """Say what a node makes of a child, if the usual comparison of values will not do."""
        return []

    def new_bound(self, change: BoundChange) -> Message:
        """State an improved bound: in full, unless the step before has done so or there is a deep cut to explain."""
        is_exact_and_new = change.step.child.known.exact is not None and not change.continues_child
        if change.is_deep_cut or not (change.trace.is_certain and is_exact_and_new):
            has_a_letter = change.trace.notation.letters_mean_own_bounds
            return msg("So {node} has {bound}.") if has_a_letter else msg("So {bound}.")
        return change.player.pick(
            msg("So MAX is sure of at least {new} here: {bound}."),
            msg("So MIN can hold the score to {new} or less here: {bound}."),
        )

    def after_update(self, change: BoundChange) -> list[Message]:
        return []

    @abstractmethod
    def going_on(self, change: BoundChange) -> list[Message]:
        """Say why a return does not meet the rule for cuts. There may be no child left."""

    def why_cut(self, change: BoundChange, reason: Reason) -> list[Message]:
        return []

    def stop_on_last_child(self, change: BoundChange, reason: Reason) -> list[Message]:
        return []

    def window_kept(self, change: BoundChange) -> list[Message]:
        """Say that a node stops before its window is updated, if the conventions have it so."""
        return []

    def on_leaving(self, visit: Visit) -> list[Message]:
        return []

    def about_visit(self, visit: Visit) -> list[Message]:
        """Add what this notation knows of a node, for someone who points at it."""
        return []

    def about_reason(self, trace: Trace, rival: HeldBound) -> Message:
        """Give the bound behind a cut, for someone who points at what was skipped. It follows "C ≤ 2, while"."""
        if rival.outcomes and rival.holder:
            said = msg("it had to be worth {needed} for the average to match the {rival_value} at {rival}")
        elif rival.outcomes:
            said = msg("it had to be worth {needed} for the average to match the first window’s {rival_bound}")
        elif rival.holder:
            said = msg("{opponent} already had {rival_bound} at {rival}")
        else:
            said = msg("the first window had {rival_bound}")
        return rival_fields(trace, rival, said.fill(needed=rival.needed))


def rival_fields(trace: Trace, rival: HeldBound, sentence: Message) -> Message:
    """Complete a sentence about the bound that a node is measured against.

    For the first window there is no {opponent}, {rival} or {rival_move}, so no sentence can credit a player with it.
    """
    fields: dict[str, object] = {
        "rival_value": amount(trace.tree, rival.value),
        "rival_bound": bound_statement(trace, rival),
        "rival_end": window_end(rival.player, rival.needed),
    }
    if rival.holder:
        holder = name(trace, rival.holder)
        fields |= {
            "opponent": rival.player.name,
            "rival": holder,
            "giver": holder,
            "rival_move": move(trace, rival.via),
        }
    if rival.outcomes:
        fields["giver"] = name(trace, rival.outcomes[0].path[:-1])
    return sentence.fill(**fields)


def is_the_first_window(rival: HeldBound) -> bool:
    """Whether a bound is an end of the first window, handed down with no chance node to change it."""
    return rival.holder is None and not rival.outcomes


def what_the_first_window_asks(rival: HeldBound) -> Message:
    return rival.player.pick(
        msg("The first window has {rival_bound}, so lower values do not matter."),
        msg("The first window has {rival_bound}, so higher values do not matter."),
    )


def tie_rule(settings: Settings, rule: object) -> Message:
    rules = {
        CutRule.GE: msg("We cut as soon as {rule}, so a tie cuts."),
        CutRule.GT: msg("We cut only when {rule}, so a tie does not cut."),
    }
    return rules[settings.cut].fill(rule=rule)


def range_rules(settings: Settings) -> list[Message]:
    """Say when the known range stops alpha-beta, in any notation."""
    sentences = []
    if settings.low != -INF:
        sentences.append(msg("No value is below {low}, so MIN stops on reaching it.", low=settings.low))
    if settings.high != INF:
        sentences.append(msg("No value is above {high}, so MAX stops on reaching it.", high=settings.high))
    has_infinite_end = settings.low == -INF or settings.high == INF
    if settings.range and has_infinite_end and not settings.ties_cut:
        sentences.append(msg("A player also stops on reaching an infinite value in their favour."))
    return sentences

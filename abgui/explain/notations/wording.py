"""What each notation must be able to say."""

from abc import ABC, abstractmethod

from abgui.explain.terms import CUT_RULES
from abgui.search.reasons import is_unbeatable, own_bound
from abgui.search.steps import Backup
from abgui.search.trace import Trace
from abgui.search.visit import Visit
from abgui.support.message import Message, formula, msg
from abgui.tree.settings import CutRule, Settings
from abgui.tree.values import INF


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


class Wording(ABC):
    """Sentences about a return are completed by `BackupWording`, which fills in {node}, {next} and the like."""

    opening: Message  # what step 0 says of α and β
    task: Message  # on a worksheet
    question_on_return: Message  # in guided practice
    bound_title = formula("{bound}")  # of a step that improves a node's bound
    legend: tuple[Message, ...] = ()  # beyond the looks of the nodes
    cut_follows_own_bound = True  # Whether the sentence before a cut's reason gives the node's own bound.

    @abstractmethod
    def conventions_in_brief(self, settings: Settings, order: Message) -> list[Message]: ...

    @abstractmethod
    def conventions_in_full(self, settings: Settings, order: Message) -> list[Message]: ...

    @abstractmethod
    def why_go_on(self, change: BoundChange) -> Message:
        """For a return that leaves children, and does not cut."""

    def after_update(self, change: BoundChange) -> list[Message]:
        return []

    def before_cut(self, change: BoundChange) -> list[Message]:
        return []

    def on_leaving(self, visit: Visit) -> list[Message]:
        return []

    def about_visit(self, visit: Visit) -> list[Message]:
        """For someone who points at the node."""
        return []


def stopping_rules(settings: Settings) -> list[Message]:
    """When alpha-beta stops, in any notation."""
    rules = {
        CutRule.GE: msg("We cut as soon as α ≥ β, so a tie cuts."),
        CutRule.GT: msg("We cut only when α > β, so a tie does not cut."),
    }
    sentences = [rules[settings.cut]]
    if settings.low != -INF:
        sentences.append(msg("No value is below {low}, so MIN stops on reaching it.", low=settings.low))
    if settings.high != INF:
        sentences.append(msg("No value is above {high}, so MAX stops on reaching it.", high=settings.high))
    has_infinite_end = settings.low == -INF or settings.high == INF
    if settings.range and has_infinite_end and not settings.ties_cut:
        sentences.append(msg("A player also stops on reaching an infinite value in their favour."))
    return sentences


def cut_rule_in_brief(settings: Settings) -> Message:
    return msg("cut when {rule}", rule=CUT_RULES[settings.cut])


UNBEATABLE_BUT_NO_CUT = msg("Still, the rule cuts only when α > β, so we go on with {next}.")

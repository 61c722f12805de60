"""Which steps of a search guided practice asks about. The others are filled in."""

from typing import Any

from abgui.exercises.questions.guided import CutOrGoOn, Question, WhichLeaf, WhichNumbers, WhichSum, asks_cut_first
from abgui.explain.language import joined
from abgui.explain.notations.wording import BoundChange
from abgui.explain.steps import step_title
from abgui.search.steps import Backup, Descent, Reading, Step
from abgui.search.trace import Trace
from abgui.support.message import Message, formula
from abgui.tree.players import CHANCE

_STEPS_RECALLED = 4


def questions(trace: Trace) -> list[Question[Any]]:
    return [question for step in trace.steps for question in _questions_at(trace, step)]


def decisions(trace: Trace) -> list[Question[Any]]:
    """Only "cut, or go on?"."""
    return [
        CutOrGoOn(trace, step, is_alone=True) for step in trace.steps if isinstance(step, Backup) and _decides(step)
    ]


def _decides(step: Backup) -> bool:
    return step.left > 0 and step.visit.rules.settings.prunes


def _questions_at(trace: Trace, step: Step) -> list[Question[Any]]:
    visit = step.visit
    if isinstance(step, Reading):  # To go on is to say that the next child is read, so only a first child is asked.
        return [WhichLeaf(trace, step)] if visit.rank == 0 else []
    if isinstance(step, Descent):  # Only chance can change a window on its way down.
        return [WhichNumbers(trace, step)] if visit.parent and visit.parent.kind is CHANCE else []
    if not isinstance(step, Backup):
        return []
    numbers: list[Question[Any]] = []
    if _is_settled_by_a_cut(trace, step):
        return [CutOrGoOn(trace, step, is_alone=True)] if _decides(step) else []
    if visit.kind is not CHANCE:
        numbers = [WhichNumbers(trace, step)]
    elif step.child.known.exact is not None:
        numbers = [WhichSum(trace, step)]
    if not _decides(step):
        return numbers
    cut = CutOrGoOn(trace, step)
    return [cut, *numbers] if asks_cut_first(trace, step) else [*numbers, cut]


def _is_settled_by_a_cut(trace: Trace, step: Backup) -> bool:
    """The child was cut, and changes nothing here. The explanation of that cut has just said as much."""
    visit, before = step.visit, step.number - 1
    if visit.kind is CHANCE or not step.child.is_cut_by(before):
        return False
    if trace.notation.hands_window_down:
        return step.window == visit.window_at(before)
    return not BoundChange(trace, step).improved


def steps_filled_in(last: Question[Any], question: Question[Any]) -> Message | None:
    """The latest steps on the way from one question to the next."""
    trace = question.trace
    steps = trace.steps[last.step.number + 1 : question.step.number]
    titles = [formula("{title}.", title=step_title(trace, step)) for step in steps[-_STEPS_RECALLED:]]
    if len(steps) > len(titles):
        titles.insert(0, formula("…"))
    return joined(" ", titles) if titles else None

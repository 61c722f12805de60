"""All that the window and the exports need of either search, besides its picture: its steps, and their words."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from abgui.explain.steps import step_paragraphs, step_title, step_title_and_text
from abgui.search import Backup, Trace
from abgui.search.steps import is_cut
from abgui.support.message import Message, joined
from abgui.tree import Names, NodePath

if TYPE_CHECKING:
    from abgui.search.payoffs import PayoffTrace


class WordedStep(NamedTuple):
    number: int
    title: Message
    text: Message
    is_cut: bool


class StepTable(NamedTuple):
    headings: list[object]
    rows: list[list[object]]


class Walkthrough(ABC):
    """One of `trace` and `payoffs` is set, for the work that only that search allows."""

    trace: Trace | None = None
    payoffs: "PayoffTrace | None" = None
    last: int

    @property
    @abstractmethod
    def names(self) -> Names: ...

    @property
    @abstractmethod
    def best_line(self) -> NodePath: ...

    @abstractmethod
    def place(self, number: int) -> NodePath:
        """The node that the search is at."""

    @abstractmethod
    def child(self, number: int) -> NodePath | None:
        """The child that the search is back from, if it is."""

    @abstractmethod
    def leaves_read(self, number: int) -> int: ...

    @abstractmethod
    def title(self, number: int) -> Message: ...

    @abstractmethod
    def paragraphs(self, number: int) -> list[Message]: ...

    @abstractmethod
    def table(self) -> StepTable: ...

    def is_cut(self, number: int) -> bool:
        return False

    def reason_to_cut(self, number: int) -> NodePath | None:
        """The node whose bound makes this step a cut, if there is one."""
        return None

    def is_the_result(self, number: int) -> bool:
        return number == self.last

    def text(self, number: int) -> Message:
        return joined(" ", self.paragraphs(number))

    def worded(self, number: int) -> WordedStep:
        return WordedStep(number, self.title(number), self.text(number), self.is_cut(number))

    def worded_steps(self, numbers: Sequence[int] | None = None) -> list[WordedStep]:
        return list(map(self.worded, range(self.last + 1) if numbers is None else numbers))


class MinimaxWalkthrough(Walkthrough):
    trace: Trace

    def __init__(self, trace: Trace) -> None:
        self.trace, self.last = trace, trace.last

    @property
    def names(self) -> Names:
        return self.trace.names

    @property
    def best_line(self) -> NodePath:
        return self.trace.best_line

    def place(self, number: int) -> NodePath:
        return self.trace.steps[number].visit.path

    def child(self, number: int) -> NodePath | None:
        step = self.trace.steps[number]
        return step.child.path if isinstance(step, Backup) else None

    def reason_to_cut(self, number: int) -> NodePath | None:
        step = self.trace.steps[number]
        bound = self.trace.notation.reason(step).bound if isinstance(step, Backup) and step.is_cut else None
        return bound.holder.path if bound and bound.holder else None

    def leaves_read(self, number: int) -> int:
        return self.trace.counts_at(number).leaves_read

    def title(self, number: int) -> Message:
        return step_title(self.trace, self.trace.steps[number])

    def paragraphs(self, number: int) -> list[Message]:
        return step_paragraphs(self.trace, self.trace.steps[number])

    def table(self) -> StepTable:
        from abgui.explain.table import trace_columns, trace_rows  # here, to keep it out of the start-up

        return StepTable([column.heading for column in trace_columns(self.trace)], trace_rows(self.trace))

    def is_cut(self, number: int) -> bool:
        return is_cut(self.trace.steps[number])

    def is_the_result(self, number: int) -> bool:
        return number == self.last and self.trace.needed is None

    def worded(self, number: int) -> WordedStep:
        return WordedStep(number, *step_title_and_text(self.trace, self.trace.steps[number]), self.is_cut(number))

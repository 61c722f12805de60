"""The search of the open tree, always up to date, and the step that is on show."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from abgui.drawing.scene import Scene
from abgui.explain.walkthrough import MinimaxWalkthrough, Walkthrough
from abgui.gui.document.document import Document
from abgui.gui.widgets.host import Host
from abgui.search import Backup, Closing, Halt, Opening, Step, Trace
from abgui.search.solving import search_so_far, what_is_missing
from abgui.support.message import Message, Refusal, msg
from abgui.tree import Names, Tree

if TYPE_CHECKING:
    from abgui.search.payoffs import PayoffTrace

SPEEDS = (0.25, 0.5, 1, 2, 4, 16)
_STEP_MILLISECONDS = 2000


class Playback(QObject):
    """It is all that a view of the search needs, since it also gives the document and the appearance."""

    solved = Signal()  # The trace is new, or gone.
    moved = Signal()  # The user or the timer went to another step.
    changed = Signal()  # Either of those, or running, the speed, or what is hidden.

    def __init__(self, host: Host, document: Document) -> None:
        super().__init__(document)
        self.host, self.document, self.appearance = host, document, host.appearance
        self._timer = QTimer(self, interval=_STEP_MILLISECONDS)
        self._timer.timeout.connect(self._tick)
        self.speed: float = 1
        self.walkthrough: Walkthrough | None = None  # of either search. It may halt at an empty leaf.
        self.problem: Message | None = None
        self.is_searching = False
        self.hides_unread = False  # Leaves show no value until they are read.
        self.number = 0
        self.read_before_edit: int | None = None  # How many leaves the search read, if there was one.
        self._bookmark: Step | None = None  # Outlives a spell with empty leaves.
        self._latest: Trace | None = None  # So does this, which spares the next search most of its work.
        self._solve()
        document.replaced.connect(self._forget)
        document.changed.connect(self._solve)

    @property
    def trace(self) -> Trace | None:
        """The search, if it is one for MAX and MIN."""
        return self.walkthrough.trace if self.walkthrough else None

    @property
    def payoffs(self) -> "PayoffTrace | None":
        return self.walkthrough.payoffs if self.walkthrough else None

    @property
    def has_a_result(self) -> bool:
        return self.walkthrough is not None and self.walkthrough.is_the_result(self.last)

    @property
    def step(self) -> Step | None:
        return self.trace.steps[self.number] if self.trace else None

    @property
    def finished(self) -> Trace | None:
        """The trace, if it goes on to a result."""
        return self.trace if self.trace and self.trace.needed is None else None

    @property
    def last(self) -> int:
        return self.walkthrough.last if self.walkthrough else 0

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    @property
    def was_cancelled(self) -> bool:
        return self.walkthrough is None and self.problem is None and not self.is_searching

    @property
    def why_no_result(self) -> Message:
        if self.is_searching:
            return msg("The steps will show when the search ends.")
        if self.trace:  # It halts.
            return what_is_missing(self.document.tree)
        return self.problem or msg("The search was cancelled. Press F5 to start it again.")

    @property
    def scene(self) -> Scene:
        """What is on show, for drawing it or speaking of it."""
        scene = self.appearance.scene(self.document.tree, self.names).searched_by(self.walkthrough, self.number)
        return replace(scene, hides_unread=self.hides_unread, asks_for_values=not self.has_a_result)

    def toggle_hiding(self) -> None:
        self.hides_unread = not self.hides_unread
        self.changed.emit()

    def nearest_cut(self, way: int) -> int | None:
        """The step of the next cut (`way` 1) or the previous one (−1)."""
        if not self.trace:
            return None
        cuts = self.trace.cuts
        if way > 0:
            made = self.trace.counts_at(self.number).cuts
            return cuts[made].number if made < len(cuts) else None
        made = self.trace.counts_at(self.number - 1).cuts
        return cuts[made - 1].number if made else None

    def go_to(self, number: int) -> None:
        """Show a step, and pause any run."""
        self._timer.stop()
        self._move(number)

    def go_back_to(self, step: Step) -> None:
        """Show this step again or, if the tree has changed since, the one that is nearest in meaning."""
        if self.trace:
            self.go_to(_same_moment(self.trace, step))

    def toggle_run(self) -> None:
        if self.was_cancelled:
            self._solve()
        elif self.is_running or not self.walkthrough:
            self.go_to(self.number)
        else:
            self._timer.start()
            self._move(0 if self.number == self.last else self.number + 1)

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._timer.setInterval(round(_STEP_MILLISECONDS / speed))
        self.changed.emit()

    def _tick(self) -> None:
        self._move(self.number + 1)

    def _move(self, number: int) -> None:
        self.number = min(max(number, 0), self.last)
        self._bookmark = self.step or self._bookmark
        if self.number == self.last:
            self._timer.stop()
        self.changed.emit()
        self.moved.emit()

    def _forget(self) -> None:
        self._timer.stop()
        self._bookmark = self._latest = self.walkthrough = None
        self.number = 0

    def _solve(self) -> None:
        tree = self.document.tree
        self.read_before_edit = len(self.finished.leaves_read) if self.finished else None
        try:
            found = self.host.busy.run(
                msg("Searching…"),
                lambda: _steps_of(tree, self._latest),
                before_showing=lambda: self._publish(None, is_searching=True),
            )
        except Refusal as refusal:
            self._publish(None, refusal.message)
        else:
            self._publish(found)

    def _publish(
        self, found: Walkthrough | None, problem: Message | None = None, *, is_searching: bool = False
    ) -> None:
        was_at_the_result = self.walkthrough is not None and self.walkthrough.is_the_result(self.number)
        self.walkthrough = found
        self.problem = problem
        self.is_searching = is_searching
        self._latest = self.trace or self._latest
        self.names: Names = found.names if found else Names(self.document.tree)
        if self.payoffs:  # Its steps depend only on the tree's shape.
            self.number, self._bookmark = self.last if was_at_the_result else min(self.number, self.last), None
        else:
            self.number = _same_moment(self.trace, self._bookmark) if self.trace and self._bookmark else 0
        if not isinstance(self.step, Halt):  # Once that leaf has a value, the step that was on show comes back.
            self._bookmark = self.step or self._bookmark
        if self.number == self.last:
            self._timer.stop()
        self.solved.emit()
        self.changed.emit()


def _steps_of(tree: Tree, earlier: Trace | None) -> Walkthrough:
    """The search as far as it goes, or a refusal if it cannot read even one leaf."""
    if tree.players:
        from abgui.explain.payoffs import walkthrough_of  # here, to keep it out of the start-up

        return walkthrough_of(tree)
    trace = search_so_far(tree, earlier)
    if not trace.leaves_read:
        raise Refusal(what_is_missing(tree))
    return MinimaxWalkthrough(trace)


def _same_moment(trace: Trace, old: Step) -> int:
    """The step of a new trace that is nearest in meaning to a step of the old one."""
    if isinstance(old, Opening | Closing):
        return trace.last if isinstance(old, Closing) else 0
    path = old.child.path if isinstance(old, Backup) else old.visit.path
    visit = trace.nearest_visit(path)
    if visit.path != path:
        return min(visit.end, trace.last)
    return min(visit.end + 1 if isinstance(old, Backup) else visit.start, trace.last)

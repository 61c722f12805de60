"""Check My Program, for Python: what running it has shown, beside the smallest tree that it fails on."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QPushButton

from abgui.explain.language import Language
from abgui.gui.document.playback import Playback
from abgui.gui.panels.side import Aside
from abgui.gui.widgets.controls import announce
from abgui.gui.widgets.layouts import Stretch, column, row
from abgui.gui.widgets.rich_text import RichText, TextBlock
from abgui.programs import code_words
from abgui.programs.check_code import CodeReport, Finding
from abgui.programs.program import ProgramToCheck
from abgui.search import Trace
from abgui.search.solving import solve
from abgui.support.message import Message, msg
from abgui.tree import Settings, Tree


def tree_to_show(report: CodeReport, file: Path, settings: Settings, say: Language) -> Tree | None:
    """The tree that the program fails on, under the program's own conventions and in the user's notation."""
    if not (tree := report.finding and report.finding.tree_at_fault):
        return None
    title = say(msg("A test of {file}", file=file.name))
    return replace(tree, title=title, settings=replace(tree.settings, notation=settings.notation))


class CodeCheckPanel(Aside):
    flagged = Signal(object, object)  # the search's node and the program's, or None for either

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback, appearance = playback, playback.appearance
        self._outcome: CodeReport | Message | None = None
        self._tree: Tree | None = None
        self._program: ProgramToCheck | None = None
        self._runs = 0
        self.text = RichText(appearance)
        self.done = appearance.translated(QPushButton(autoDefault=True), text=msg("Close"))
        self.again = appearance.translated(QPushButton(autoDefault=True), text=msg("Run Again (F9)"))
        self.change = appearance.translated(QPushButton(autoDefault=True), text=msg("Change…"))
        top = row(Stretch(appearance.label(msg("Check My Program"), "title", wrap=True)), self.done)
        column(top, Stretch(self.text), row(Stretch(self.again), self.change), on=self, margins=(14, 12, 14, 8))
        self.done.clicked.connect(self.close)
        playback.solved.connect(self._flag)
        playback.changed.connect(self._refresh)
        appearance.follow(self._refresh)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finished.emit()

    def display(self, program: ProgramToCheck, outcome: CodeReport | Message, tree: Tree | None = None) -> None:
        """`tree` is the one that it fails on. The user may have kept their own in the window."""
        self._runs = self._runs + 1 if program == self._program else 1
        self._program, self._outcome, self._tree = program, outcome, tree
        if self._trace and self._finding:
            self._playback.go_to(code_words.departing_step(self._trace, self._finding).number)
        self._flag()
        self._refresh()
        announce(self.text, self.text.toPlainText)

    @property
    def _finding(self) -> Finding | None:
        return self._outcome.finding if isinstance(self._outcome, CodeReport) else None

    @property
    def _trace(self) -> Trace | None:
        """The search of the failing tree, while that is the tree on show."""
        return self._playback.finished if self._playback.document.tree is self._tree else None

    def _flag(self) -> None:
        trace, finding = self._trace, self._finding
        self.flagged.emit(*(code_words.nodes_to_flag(trace, finding) if trace and finding else (None, None)))

    def _refresh(self) -> None:
        outcome, theme = self._outcome, self._playback.appearance.theme
        if not isinstance(outcome, CodeReport):
            self.text.display([TextBlock(outcome or "", theme.cut)])
            return
        verdict = TextBlock(
            code_words.code_verdict(outcome), theme.cut if outcome.finding else theme.best, heading=True
        )
        said = self._about(outcome.finding) if outcome.finding else code_words.what_was_tried(outcome)
        notes = code_words.about_printing(outcome)
        if self._trace and self._playback.step:
            notes.insert(0, code_words.the_step_in_words(self._trace, self._playback.step))
        if self._program and self._program.invocation.call:
            notes.append(msg("The call was {call}", call=self._program.invocation.call))
        if self._runs > 1:  # Otherwise Run Again would seem to do nothing when the result is the same.
            notes.append(msg("This is run {number}.", number=self._runs))
        self.text.display([verdict, *map(TextBlock, said), *(TextBlock(note, theme.muted) for note in notes)])

    def _about(self, finding: Finding) -> list[Message]:
        if self._trace:
            return code_words.about_a_finding(self._trace, finding)
        if self._tree:
            return [*code_words.where_it_fails(finding), *code_words.about_a_finding(solve(self._tree), finding)]
        return [finding.failure.in_words] if finding.failure else []

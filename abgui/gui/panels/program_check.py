"""Check My Program, in any language: the leaves that a student's own code printed, against the search."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QPushButton

from abgui.analysis.program_check import Comparison, ProgramCheck, as_understood, findings, verdict
from abgui.formats.writing import nested_lists
from abgui.gui.document.playback import Playback
from abgui.gui.panels.side import Aside
from abgui.gui.widgets.controls import announce, set_role
from abgui.gui.widgets.layouts import Stretch, column, row
from abgui.gui.widgets.rich_text import RichText, TextBlock
from abgui.search import Trace
from abgui.support.message import Refusal, msg

_PAUSE_MILLISECONDS = 400  # in the typing, after which it is checked


class ProgramCheckPanel(Aside):
    flagged = Signal(object, object)  # the search's leaf and the program's, or None for either

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback, self._host, appearance = playback, playback.host, playback.appearance
        self._check: ProgramCheck | None = None  # It is kept while the tree is the same.
        self.heading = appearance.label(msg("Check My Program"), "title", wrap=True)
        hint = msg("What your program printed")
        self.printout = QPlainTextEdit(tabChangesFocus=True)
        appearance.translated(self.printout, accessibleName=hint, placeholderText=hint)
        self.printout.setFixedHeight(68)
        set_role(self.printout, "field")
        self.text = RichText(appearance)
        self.done = appearance.translated(QPushButton(), text=msg("Close"))
        self.copy = QPushButton()
        top = row(Stretch(self.heading), self.done)
        column(top, self.printout, Stretch(self.text), self.copy, on=self, margins=(14, 12, 14, 8))
        self.copy.clicked.connect(self._copy_the_tree)
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self.pause.timeout.connect(self._refresh)
        self.printout.textChanged.connect(self.pause.start)
        self.done.clicked.connect(self.close)
        playback.solved.connect(self._outdate)
        appearance.follow(self._refresh)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.pause.stop()
        self.flagged.emit(None, None)
        self.finished.emit()

    def _copy_the_tree(self) -> None:
        if trace := self._playback.finished:
            QApplication.clipboard().setText(nested_lists(trace.tree.root))
            self.copy.setText(self._host.say(msg("Copied")))

    def _outdate(self) -> None:
        self.flagged.emit(None, None)
        self.text.display([])
        self.pause.start()

    def _refresh(self) -> None:
        self.copy.setText(self._host.say(msg("Copy the Tree as Nested Lists")))
        self.copy.setVisible(self._playback.finished is not None and not self.printout.toPlainText().strip())

        self.flagged.emit(None, None)
        self.text.display(self._blocks())
        announce(self.text, self.text.toPlainText)

    def _blocks(self) -> list[TextBlock]:
        trace, text, theme = self._playback.finished, self.printout.toPlainText(), self._host.appearance.theme
        if trace is None:
            return [TextBlock(self._playback.why_no_result)]
        if not text.strip():
            how = msg(
                "Run your own program on this tree, and have it print each leaf that it reads, by value or by name. "
                "Paste what it printed above."
            )
            return [TextBlock(how)]
        try:
            comparison = self._host.busy.run(msg("Searching…"), lambda: self._compare(trace, text))
        except Refusal as refusal:
            return [TextBlock(refusal.message, theme.cut)]
        if comparison is None:
            return [TextBlock(msg("The check was cancelled. Change the text to start it again."))]
        difference = comparison.difference
        self._playback.go_to(difference.step.number if difference else trace.last)
        if difference:
            self.flagged.emit(difference.expected, difference.theirs)
        return [
            TextBlock(verdict(comparison), theme.best if comparison.agrees else theme.cut, heading=True),
            *map(TextBlock, findings(trace, comparison)),
            TextBlock(as_understood(comparison), theme.muted),
        ]

    def _compare(self, trace: Trace, text: str) -> Comparison:
        if self._check is None or self._check.trace is not trace:
            self._check = ProgramCheck(trace)
        return self._check.compare(text)

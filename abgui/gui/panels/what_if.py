"""What if? The cases of the selected leaf, in the place of the side panel."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout

from abgui.analysis.cases import Case
from abgui.analysis.what_if import cases
from abgui.analysis.what_if_words import case_sentences
from abgui.drawing.painter import Qt
from abgui.gui.document.document import Document
from abgui.gui.document.playback import Playback
from abgui.gui.panels.value_line import ValueLine
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.busy import Busy
from abgui.gui.widgets.controls import plain_label
from abgui.gui.widgets.rich_text import Block, RichText
from abgui.support.message import Message, Refusal, msg
from abgui.tree.edits import set_score, substitute
from abgui.tree.tree import NodePath, Tree
from abgui.tree.values import Value

_SEARCHING = msg("Searching…")
_CANCELLED = msg("The search was cancelled. Choose Exercises > What If? to start it again.")


class WhatIfPanel(QFrame):
    finished = Signal()
    told = Signal(Message)

    def __init__(self, document: Document, playback: Playback, appearance: Appearance, busy: Busy) -> None:
        super().__init__()
        self._document = document
        self._playback = playback
        self._appearance = appearance
        self._busy = busy
        self._studied: tuple[Tree, NodePath] | None = None
        self._cases: list[Case] = []
        self._sentences: list[Message] = []
        self._why_no_cases: Message = _CANCELLED
        self._trial = msg("What If")  # Its identity marks our own step in the history.
        self.heading = plain_label(role="title", wrap=True)
        self.line = ValueLine(appearance)
        self.text = RichText(appearance)
        self.keep, self.drop = QPushButton(), QPushButton()
        buttons, column = QHBoxLayout(), QVBoxLayout(self)
        column.setContentsMargins(14, 14, 14, 12)
        for widget in (self.heading, self.line, self.text):
            column.addWidget(widget)
        buttons.addWidget(self.keep)
        buttons.addWidget(self.drop)
        column.addLayout(buttons)
        self.line.chosen.connect(self._try)
        self.keep.clicked.connect(self.finished)
        self.drop.clicked.connect(self._drop)
        self._document.selected.connect(self._refresh)
        self._playback.solved.connect(self._follow_search)
        self._appearance.follow(self._refresh)

    def _is_trying(self) -> bool:
        done = self._document.done
        return bool(done) and done[-1].name is self._trial and done[-1].after.selection == self._document.selection

    def _try(self, value: Value) -> None:
        document = self._document
        if value == document.tree.searched[document.current].score:
            return
        tree = set_score(document.tree, document.current, value)
        self._studied = tree, document.current  # The cases do not depend on this leaf's own value.
        document.edit(self._trial, tree, amend=self._is_trying())

    def _drop(self) -> None:
        """Undoes our own last steps. A trial that other edits have followed is put back by an edit of its own."""
        document = self._document
        while document.done and document.done[-1].name is self._trial:
            document.undo()
        tree, is_lost = document.tree, False
        for trial in (change for change in reversed(document.done) if change.name is self._trial):
            leaf = trial.after.selection[-1]
            if tree.has(leaf) and tree[leaf] is trial.after.tree[leaf]:
                original = trial.before.tree[leaf]
                tree = substitute(tree, leaf, [original]) if leaf else replace(tree, root=original)
            else:
                is_lost = True
        document.edit(msg("Put It Back"), tree)
        self.finished.emit()
        if is_lost:
            self.told.emit(
                msg("A leaf has been edited or moved since it was tried. Edit > Undo can still put it back.")
            )

    def closeEvent(self, event: QCloseEvent) -> None:
        self._drop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()
        else:
            super().keyPressEvent(event)

    def _follow_search(self) -> None:
        """A search that is under way, cancelled or started again changes neither the tree nor the selection."""
        if self._playback.trace is None or self.line.isHidden():
            self._refresh()

    def _study(self, tree: Tree, leaf: NodePath) -> None:
        def work() -> tuple[list[Case], list[Message]]:
            found = cases(tree, leaf)
            return found, case_sentences(tree, leaf, found)

        self._studied = (tree, leaf)
        self._cases = []
        self._why_no_cases = _CANCELLED
        try:
            if answer := self._busy.run(_SEARCHING, work, before_showing=lambda: self._say_only(_SEARCHING)):
                self._cases, self._sentences = answer
        except Refusal as refusal:
            self._why_no_cases = refusal.message

    def _problem(self, value: Value | None) -> Message | None:
        if self._playback.trace is None:
            return self._playback.why_no_trace
        if value is None:
            return msg("Select a leaf that has a value.")
        return None if self._cases else self._why_no_cases

    def _say_only(self, words: Message | None) -> None:
        self.line.hide()
        self.heading.setText(self._appearance.say(msg("What if?")))
        self.text.display([Block(words)])

    def _refresh(self) -> None:
        say = self._appearance.say
        tree = self._document.tree
        leaf = self._document.current
        self.keep.setText(say(msg("Keep the Value")))
        self.drop.setText(say(msg("Put It Back")))
        value = tree.searched[leaf].score if tree.searched.has(leaf) else None
        if value is not None and self._playback.trace and self._studied != (tree, leaf):
            self._study(tree, leaf)
        problem = self._problem(value)
        if value is None or problem:
            self._say_only(problem)
            return
        self.line.show()
        self.heading.setText(say(msg("What if {leaf} had another value?", leaf=self._playback.names.spoken(leaf))))
        self.line.display(self._cases, value)
        wash = self._appearance.theme.halo_wash
        blocks = [
            Block(said, ground=wash if case.holds(value) else "")
            for case, said in zip(self._cases, self._sentences, strict=True)
        ]
        self.text.display(
            [
                Block(
                    msg("Drag along the line, or use Left and Right. Click another leaf to try it."),
                    self._appearance.theme.muted,
                ),
                *blocks,
            ]
        )

"""The page that takes over the window while practice lasts."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from abgui.explain.conventions import conventions_line
from abgui.gui.practice.tutor import REDO_KEYS, Tutor
from abgui.gui.practice.view import PracticeView
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.busy import Busy
from abgui.gui.widgets.controls import plain_label
from abgui.tree.tree import Tree


class PracticePage(QWidget):
    def __init__(self, tree: Tree, tutor: Callable[[PracticeView], Tutor], appearance: Appearance, busy: Busy) -> None:
        super().__init__()
        self.view = PracticeView(tree, appearance, busy)
        self.tutor = tutor(self.view)
        conventions = plain_label(appearance.say(conventions_line(tree)), "inspector")
        conventions.setFixedHeight(30)
        conventions.setMinimumWidth(1)  # On a small screen it is cut short, rather than widen the window.
        left, row = QVBoxLayout(), QHBoxLayout(self)
        left.addWidget(self.view, 1)
        left.addWidget(conventions)
        left.setSpacing(0)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(1)
        row.addLayout(left, 1)
        row.addWidget(self.tutor)
        QShortcut(QKeySequence("Ctrl+F"), self, self.view.fit)
        QShortcut(QKeySequence.StandardKey.Undo, self, self.tutor.undo)
        for keys in REDO_KEYS:
            QShortcut(QKeySequence(keys), self, self.tutor.redo)

    def may_close(self) -> bool:
        return self.tutor.may_give_up()

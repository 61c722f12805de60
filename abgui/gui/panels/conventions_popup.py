"""The controls of the conventions: a course by its name, or else each setting."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QButtonGroup, QFrame, QPushButton, QRadioButton, QVBoxLayout, QWidget

from abgui.drawing.painter import Qt
from abgui.explain.conventions import conventions_line
from abgui.gui.document.document import Document
from abgui.gui.document.editor import Editor
from abgui.gui.panels.single_settings import SingleSettings
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.controls import plain_label
from abgui.gui.widgets.style import set_role
from abgui.support.message import formula, msg
from abgui.tree.courses import COURSES, Course
from abgui.tree.values import Value


class ConventionsPopup(QFrame):
    def __init__(self, parent: QWidget, document: Document, editor: Editor, appearance: Appearance) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self._under = parent
        self._document = document
        self._editor = editor
        self._appearance = appearance
        self._dropped_range: tuple[Value, Value] | None = None
        set_role(self, "popup")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)

        self._presets = QWidget()
        self._heading = plain_label(role="heading")
        self.courses = {key: QRadioButton() for key in COURSES}
        self._meanings = {key: plain_label(role="note") for key in COURSES}
        self._group = QButtonGroup(self)
        self.note = plain_label(role="note", wrap=True)
        rows = QVBoxLayout(self._presets)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(2)
        rows.addWidget(self._heading)
        for key, button in self.courses.items():
            self._group.addButton(button)
            button.clicked.connect(partial(self._follow, COURSES[key]))
            self._meanings[key].setIndent(23)
            rows.addSpacing(7)
            rows.addWidget(button)
            rows.addWidget(self._meanings[key])
        rows.addSpacing(7)
        rows.addWidget(self.note)

        self.singles = SingleSettings(document, editor, appearance)
        self.turn = QPushButton()
        self.turn.clicked.connect(lambda: self._show_page(singles=self.singles.isHidden()))
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 14, 18, 14)
        column.addWidget(self._presets)
        column.addWidget(self.singles)
        column.addWidget(self.turn, alignment=Qt.AlignmentFlag.AlignRight)

        document.replaced.connect(self._forget_range)
        document.changed.connect(self._refresh)
        appearance.follow(self._refresh)

    def open(self) -> None:
        self._show_page(singles=False)

    def _show_page(self, *, singles: bool) -> None:
        self._presets.setVisible(not singles)
        self.singles.setVisible(singles)
        self._refresh()
        self._place()
        self.show()
        if singles:
            self.singles.buttons[self._document.tree.settings.algorithm].setFocus()
        else:
            (self._group.checkedButton() or self.turn).setFocus()

    def _place(self) -> None:
        """Under its button, as far as the screen allows."""
        self.adjustSize()
        screen = self._under.screen().geometry()
        corner = self._under.mapToGlobal(QPoint(self._under.width() - self.width(), self._under.height() + 4))
        self.move(max(corner.x(), screen.left()), max(min(corner.y(), screen.bottom() - self.height()), screen.top()))

    def _follow(self, course: Course) -> None:
        """A course whose code knows no range drops the tree's. Coming back to the lesson restores it."""
        tree = self._document.tree
        known = tree.settings.range or self._dropped_range
        if known and not known[0] <= tree.searched.root.least <= tree.searched.root.greatest <= known[1]:
            known = tree.settings.range
        self._dropped_range = None if course.uses_range else known
        settings = replace(course.settings, range=known if course.uses_range else None, depth=tree.settings.depth)
        self._editor.apply(msg("Change the Conventions"), lambda tree: replace(tree, settings=settings))
        self._refresh()

    def _forget_range(self) -> None:
        self._dropped_range = None

    def _refresh(self) -> None:
        say, settings = self._appearance.say, self._document.tree.settings
        self._heading.setText(say(msg("Follow a course")))
        self._group.setExclusive(False)
        for key, course in COURSES.items():
            self.courses[key].setText(say(course.name))
            self.courses[key].setAccessibleDescription(say(course.meaning))
            self.courses[key].setChecked(course.is_followed_by(settings))
            self._meanings[key].setText(say(course.meaning))
        self._group.setExclusive(True)
        if self._group.checkedButton() is None:
            note = msg("This tree has its own conventions: {line}.", line=conventions_line(self._document.tree))
        elif self._dropped_range and not settings.range:
            note = msg("That code knows no range of values, so the tree’s range is set aside.")
        else:
            note = formula("")
        self.note.setText(say(note))
        self.turn.setText(say(msg("Individual Settings…") if self.singles.isHidden() else msg("Back to the Courses")))
        if self.isVisible():
            self._place()

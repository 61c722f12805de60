"""The code of the search, with the lines of the current step lit."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFrame

from abgui.drawing.code import code_height, code_in_words, code_picture
from abgui.drawing.shapes import Rect, Shape
from abgui.explain.code.any_search import code_text
from abgui.explain.code.languages import CODE_LANGUAGE_NAMES
from abgui.explain.code.listing import caveat
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.controls import ShapesWidget, plain_label, set_role, tool_button
from abgui.gui.widgets.layouts import Stretch, column, row
from abgui.support.message import joined, msg

_SIZE = 13.5
_COPIED_MILLISECONDS = 1500


class CodePanel(QFrame):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback, self._document, self._appearance = playback, playback.document, playback.appearance
        set_role(self, "code")
        self.languages = {
            language: self._appearance.translated(tool_button(checkable=True), text=name)
            for language, name in CODE_LANGUAGE_NAMES.items()
        }
        self.copy = tool_button()
        self.listing = self._appearance.translated(ShapesWidget(self._shapes), accessibleName=msg("Code"))
        self.note = plain_label(role="note", wrap=True)
        self.note.setContentsMargins(8, 0, 8, 0)
        self._copied = QTimer(self, singleShot=True, interval=_COPIED_MILLISECONDS)

        heading = self._appearance.label(msg("Code"), "heading")
        top = row(Stretch(heading), *self.languages.values(), 8, self.copy, margins=(8, 0, 4, 0))
        column(top, Stretch(self.listing), self.note, on=self, margins=(0, 3, 0, 4), spacing=2)
        for language, button in self.languages.items():
            button.clicked.connect(partial(self._appearance.choose, "code-language", str(language)))

        self.copy.clicked.connect(self.copy_code)
        self._copied.timeout.connect(self._refresh)
        playback.changed.connect(self._refresh)
        self._appearance.follow(self._refresh)

    def _shapes(self, rect: Rect) -> list[Shape]:
        size = _SIZE * self._appearance.zoom(self)
        return code_picture(self._playback.scene, self._appearance.code_language, rect, size)

    def height_for(self, width: int, *, whole: bool) -> int:
        """The height needed to show the `whole` code, or else one function at a time."""
        size = _SIZE * self._appearance.zoom(self) * (0.9 if whole else 1)
        around = self.copy.sizeHint().height() + 22
        if not self.note.isHidden():
            around += self.note.heightForWidth(width - 30)
        return around + round(code_height(self._document.tree, self._appearance.code_language, size, whole=whole))

    def copy_code(self) -> None:
        QApplication.clipboard().setText(
            code_text(self._document.tree, self._appearance.code_language, self._appearance.say)
        )
        self._copied.start()
        self._refresh()

    def _refresh(self) -> None:
        say, language = self._appearance.say, self._appearance.code_language

        for each, button in self.languages.items():
            button.setChecked(each == language)
        self.copy.setText(say(msg("Copied") if self._copied.isActive() else msg("Copy")))
        self.note.setText(say(joined(" ", caveat(self._document.tree))))
        self.note.setVisible(bool(self.note.text()))

        self.listing.setAccessibleDescription(say(code_in_words(self._playback.scene, language)))
        self.listing.update()

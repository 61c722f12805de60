"""Works a window as a person does, with real clicks and keys."""

from contextlib import contextmanager

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QContextMenuEvent, QCursor, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit, QMenu

from abgui.drawing.shapes import Text
from abgui.gui.canvas.gestures import handle_rect
from abgui.gui.widgets.busy import Progress
from abgui.gui.widgets.waiting_input import waiting_input
from tests.support.trees import nested

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def qpoint(point):
    return QPoint(round(point[0]), round(point[1]))


def click(widget, at=None):
    at = at or (QPoint(8, widget.height() // 2) if isinstance(widget, QAbstractButton) else widget.rect().center())
    QTest.mouseClick(widget, LEFT, PLAIN, at)
    QApplication.processEvents()


def park_the_pointer():
    """Qt ignores a click on a menu's item that opens under the pointer, and a test's clicks do not move the pointer."""
    QCursor.setPos(0, 0)
    QApplication.processEvents()


class Hands:
    """Keys, menus and dialogs, in any window."""

    def __init__(self, window, workspace):
        self.window, self.workspace, self.document, self.keystrokes = window, workspace, window.document, 0

    def focus(self):
        """The widget that keys go to. With no window manager, nothing else gives a window the focus back."""
        QApplication.processEvents()
        top = QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window
        if top is self.window and QApplication.focusWindow() is not top.windowHandle():
            top.activateWindow()
            QApplication.processEvents()
        return top.focusWidget() or top

    def press(self, keys):
        for key in keys.split():
            self.keystrokes += 1
            combination = QKeySequence(key)[0]
            QTest.keyClick(self.focus(), combination.key(), combination.keyboardModifiers())

    def type(self, text):
        for letter in text:
            if letter in "\n\t":
                self.press("Return" if letter == "\n" else "Tab")
                continue
            self.keystrokes += 1
            if letter.isascii():
                QTest.keyClicks(self.focus(), letter)
            else:
                QApplication.sendEvent(self.focus(), QKeyEvent(QEvent.Type.KeyPress, 0, PLAIN, letter))

    def menu(self, *labels):
        self.focus()
        park_the_pointer()
        self._pick(self.window.menuBar(), labels)

    def _pick(self, menu, labels):
        for label in labels:
            (action,) = (action for action in menu.actions() if action.text().replace("&", "").startswith(label))
            assert action.isEnabled(), label
            click(menu, menu.actionGeometry(action).center())
            if label is not labels[-1]:
                if QApplication.activePopupWidget() is menu:
                    QTest.keyClick(menu, Qt.Key.Key_Right)
                menu = QApplication.activePopupWidget()
                assert isinstance(menu, QMenu)

    def drop(self, *paths):
        content = QMimeData()
        content.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        for kind in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(self.window, kind(QPointF(400, 300), Qt.DropAction.CopyAction, content, LEFT, PLAIN))

    def resize(self, width, height):
        self.window.resize(width, height)
        for _ in range(3):  # The layout, then what waits for the new size, then the layout again.
            QApplication.processEvents()

    @contextmanager
    def during_work(self, act):
        """Do something as soon as work shows its progress. Gives the list of what the progress said."""
        said = []

        def look():
            cards = [card for card in self.window.findChildren(Progress) if card.isVisible()]
            if cards and not said:
                assert cards[0].width() >= cards[0].sizeHint().width()
                said.append(cards[0].label.text())
                act(cards[0])

        timer = QTimer(interval=0)
        timer.timeout.connect(look)
        timer.start()
        try:
            yield said
        finally:
            timer.stop()
        assert said
        while not waiting_input().is_empty:
            QApplication.processEvents()

    def press_as_the_system(self, keys):
        """Through the window, as a keyboard does, and not straight to a widget."""
        top = QApplication.activeModalWidget() or self.window
        for key in keys.split():
            combination = QKeySequence(key)[0]
            QTest.keyClick(top.windowHandle(), combination.key(), combination.keyboardModifiers())

    def click_as_the_system(self, widget, at=None, how=QTest.mouseClick):
        top = widget.window()
        how(top.windowHandle(), LEFT, PLAIN, widget.mapTo(top, at or widget.rect().center()))

    def cancelling(self):
        return self.during_work(lambda progress: self.click_as_the_system(progress.cancel))

    @contextmanager
    def answering(self, *answers):
        """Answer the dialogs that open, in turn: with a button's label, a file's path or a function.

        Gives the list of what they said. Any dialog too many is dismissed, and fails the test.
        """
        waiting, said, errors, busy = list(answers), [], [], []

        def answer_next():
            dialog = QApplication.activeModalWidget()
            if dialog is None or dialog in busy or not timer.isActive():
                return
            said.append(" ".join(label.text() for label in dialog.findChildren(QLabel)).strip())
            busy.append(dialog)
            try:
                self.answer(dialog, waiting.pop(0))
            except Exception as error:
                errors.append(error)
                dialog.reject()

        # Each answer gets a timer of its own, since one that opens another dialog has not returned yet.
        # One of those may still be pending at the end, and must leave the next dialog alone.
        timer = QTimer(interval=5)
        timer.timeout.connect(lambda: QTimer.singleShot(0, answer_next))
        timer.start()
        try:
            yield said
        finally:
            timer.stop()
        if errors:
            raise errors[0]
        assert not waiting, said

    def answer(self, dialog, answer):
        dialog.activateWindow()
        QApplication.processEvents()
        if callable(answer):
            answer(dialog)
            assert dialog.isHidden()
        elif isinstance(dialog, QFileDialog):
            field = dialog.findChild(QLineEdit, "fileNameEdit")
            field.setFocus()
            field.selectAll()
            QTest.keyClicks(field, str(answer))
            QTest.keyClick(field, Qt.Key.Key_Return)
            while popup := QApplication.activePopupWidget():  # The list of completions.
                popup.close()
        else:
            (button,) = (button for button in dialog.findChildren(QAbstractButton) if button.text() == answer)
            click(button)


class User(Hands):
    def __init__(self, window, workspace):
        super().__init__(window, workspace)
        self.canvas, self.playback = window.canvas, window.playback

    @property
    def values(self):
        return nested(self.document.tree.root)

    @property
    def explanation(self):
        return self.window.panels.side.explanation.toPlainText().replace("\u00a0", " ")

    @property
    def labels(self):
        return [shape.text for shape in self.canvas.layers.shapes if isinstance(shape, Text)]

    @property
    def flags(self):
        return [shape.text for shape in self.canvas.overlay() if isinstance(shape, Text)]

    def at(self, path):
        return qpoint(self.canvas.layers.spots[path].place.body.centre)

    def click(self, path, modifier=PLAIN):
        QTest.mouseClick(self.canvas, LEFT, modifier, self.at(path))

    def double_click(self, point):
        QTest.mouseClick(self.canvas, LEFT, PLAIN, point)
        QTest.mouseDClick(self.canvas, LEFT, PLAIN, point)

    def click_plus(self, path):
        QTest.mouseMove(self.canvas, self.at(path))
        click(self.canvas, qpoint(handle_rect(self.canvas.layers.spots[path]).centre))

    def click_chip(self, depth):
        click(self.canvas, qpoint(self.canvas.layers.chip_rects[depth].centre))

    @contextmanager
    def dragging(self, start, end, modifier=PLAIN):
        QTest.mousePress(self.canvas, LEFT, modifier, start)
        QTest.mouseMove(self.canvas, (start + end) / 2)
        QTest.mouseMove(self.canvas, end)
        yield
        QTest.mouseRelease(self.canvas, LEFT, modifier, end)

    def drag(self, start, end, modifier=PLAIN):
        with self.dragging(start, end, modifier):
            self.canvas.repaint()

    def right_click(self, point, *labels):
        park_the_pointer()
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, self.canvas.mapToGlobal(point))
        QApplication.sendEvent(self.canvas, event)
        self._pick(QApplication.activePopupWidget(), labels)

    def single_settings(self):
        self.press("Ctrl+K")
        popup = self.focus().window()
        click(popup.turn)
        return popup.singles

    def set_value(self, path, text):
        self.click(path)
        self.type(text + "\n")

"""Keys and clicks that come during long work wait for its end, then happen in the order that they came."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence, QMouseEvent, QWindow
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget
from shiboken6 import isValid

Type = QEvent.Type
_POINTER = (Type.MouseButtonPress, Type.MouseButtonRelease, Type.MouseButtonDblClick, Type.MouseMove, Type.Wheel)
_WITH_A_CLOSE_BUTTON = (Qt.WindowType.Window, Qt.WindowType.Dialog)
_WHILE_ASKING_MILLISECONDS = 50


class WaitingInput(QObject):
    """Events are caught as they reach a window, before Qt chooses the widget: earlier input may yet move the focus."""

    def __init__(self) -> None:
        super().__init__(QApplication.instance())
        self._queue: deque[Callable[[], object]] = deque()
        self._takers: list[Callable[[QEvent], bool]] = []  # one for each piece of work under way
        self._is_typing = False  # Whether the last key to wait is part of a value or a name.

    @property
    def is_empty(self) -> bool:
        return not self._queue

    @contextmanager
    def held(self, takes: Callable[[QEvent], bool]) -> Iterator[None]:
        """Hold all input back meanwhile, but for what the work `takes` for itself, such as Esc."""
        self._takers.append(takes)
        _application().installEventFilter(self)
        try:
            yield
        finally:
            self._takers.pop()
            self._play_later(0)

    def when_free(self, owner: QObject, run: Callable[[], object]) -> None:
        """Run a request that comes through no window: now, or after the work under way if its owner still exists."""
        if self._takers:
            self._queue.append(lambda: isValid(owner) and run())
        else:
            run()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QInputMethodEvent) and event.commitString() and isinstance(watched, QWidget):
            # A dead key or an input method sends its text straight to the field.
            key = QKeyEvent(Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, event.commitString())
            return self._must_wait() and self._hold(watched.window().windowHandle(), key)
        if isinstance(watched, QWindow) and event.spontaneous() and self._must_wait():
            return self._hold(watched, event)
        return False

    def _must_wait(self) -> bool:
        """New input goes behind what is waiting, or it would overtake it."""
        return bool(self._takers) or (bool(self._queue) and not _is_asking())

    def _hold(self, window: QWindow, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QKeyEvent) and kind == Type.KeyPress:
            is_for_the_field = self._is_typing and bool(self._queue)  # As in "6, Esc", which takes the 6 back.
            self._is_typing = event.text().isalnum() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        else:
            is_for_the_field = False
        if self._takers and not is_for_the_field and self._takers[-1](event):
            return True
        if kind == Type.ShortcutOverride:  # Accepting it makes a shortcut come as a plain key press.
            event.accept()
        elif kind == Type.Close and self._takers and window.type() in _WITH_A_CLOSE_BUTTON:
            event.ignore()
            self._queue.append(partial(_send_close, window))
        elif isinstance(event, QKeyEvent):
            self._queue.append(partial(_send_key, _main_window(window), event.clone()))
        elif kind in _POINTER:
            is_hover = isinstance(event, QMouseEvent) and kind == Type.MouseMove and not event.buttons()
            if not is_hover:
                self._queue.append(partial(_send_pointer, window, event.clone()))
        else:
            return False
        return True

    def _play_later(self, milliseconds: int) -> None:
        QTimer.singleShot(milliseconds, self, self._play_one)

    def _play_one(self) -> None:
        if self._takers:  # The end of that work comes back here.
            return
        if not self._queue:
            _application().removeEventFilter(self)
        elif _is_asking():
            self._play_later(_WHILE_ASKING_MILLISECONDS)
        else:
            self._play_later(0)  # Beforehand, since this one may open a dialog and not return until it closes.
            self._queue.popleft()()


@cache
def waiting_input() -> WaitingInput:
    """There is one for all windows, since work in any of them stops them all."""
    return WaitingInput()


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


def _is_asking() -> bool:
    """Whether a question is on show, which keys typed before it must not answer."""
    return isinstance(QApplication.activeModalWidget(), QMessageBox)


def _main_window(window: QWindow) -> QWindow:
    """The window behind a dialog or a menu, which may be gone by the time that a key is played."""
    while parent := window.transientParent():
        window = parent
    return window


def _send_close(window: QWindow) -> None:
    if isValid(window) and QApplication.modalWindow() in (None, window):
        window.close()


def _send_pointer(window: QWindow, event: QEvent) -> None:
    if isValid(window):
        QApplication.sendEvent(window, event)


def _send_key(window: QWindow, event: QKeyEvent) -> None:
    """Send a key to whatever has the keyboard by now, such as a dialog that the key before has opened."""
    typed_in = QWidget.find(window.winId()) if isValid(window) and window.isVisible() else None
    top = QApplication.activePopupWidget() or QApplication.activeModalWidget() or typed_in
    if top is None:
        return
    if top.focusWidget() is None:  # A new dialog chooses its first field only once the desktop has activated it.
        top.focusNextChild()
    target = top.focusWidget() or top
    if top is typed_in and not top.isActiveWindow() and _run_shortcut(target, event):
        return
    QApplication.sendEvent(target, event)


def _run_shortcut(target: QWidget, event: QKeyEvent) -> bool:
    """Run the action that has this key. Qt would only in the active window, and the user may have left it."""
    if event.type() != Type.KeyPress:
        return False
    claim = QKeyEvent(Type.ShortcutOverride, event.key(), event.modifiers(), event.text())
    claim.ignore()
    QApplication.sendEvent(target, claim)
    if claim.isAccepted():
        return False
    keys = QKeySequence(event.keyCombination())
    for action in (*target.actions(), *target.window().actions()):
        if action.isEnabled() and keys in action.shortcuts():
            action.trigger()
            return True
    return False

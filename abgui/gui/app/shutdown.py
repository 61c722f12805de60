"""The app is told to end, as at logout: the work is put somewhere safe first."""

import os
import signal
import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication

# Logout, Ctrl+C, the terminal closing, and Ctrl+Break on Windows.
_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGINT", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class Shutdown(QSocketNotifier):
    """Python hears of a signal only while Python code runs, so a byte written at each signal wakes Qt's loop for it."""

    def __init__(self, application: QApplication, make_safe: Callable[[], object]) -> None:
        if sys.platform == "win32":  # It wakes only for a socket. That module is slow to load, so others use a pipe.
            import socket

            self._sockets = reader, writer = socket.socketpair()
            writer.setblocking(False)
            reading, writing, self._read = reader.fileno(), writer.fileno(), reader.recv
        else:
            reading, writing = os.pipe()
            os.set_blocking(writing, False)
            self._read = partial(os.read, reading)
        super().__init__(reading, QSocketNotifier.Type.Read, application)
        self._make_safe = make_safe
        signal.set_wakeup_fd(writing)
        for number in _SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
                # The same signal a second time ends the app at once, should it be stuck.
                signal.signal(number, lambda number, _: signal.signal(number, signal.SIG_DFL))
        self.activated.connect(self._end)
        # Windows, macOS and some Linux desktops ask first.
        application.commitDataRequest.connect(lambda _: make_safe())

    def _end(self) -> None:
        (number,) = self._read(1)
        try:
            self._make_safe()
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

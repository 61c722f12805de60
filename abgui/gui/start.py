"""Starts the application, or says why it cannot start where Qt would abort."""

import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from abgui.explain.language import language, system_language

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def start(file: str | None, language_code: str | None) -> int:
    application = _application(language_code)
    from abgui.gui.preferences import Preferences
    from abgui.gui.workspace import Workspace

    workspace = Workspace(Preferences(language_code))
    sys.excepthook = workspace.on_failure
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C in the terminal ends it; the recovery copy has the work.
    workspace.begin(Path(file) if file else None)
    return application.exec()


def _application(language_code: str | None) -> "QApplication":
    def give_up(details: str) -> None:
        from abgui.gui.system import why_no_window

        print(
            "abgui:", language(language_code or system_language())(why_no_window(details)), file=sys.stderr, flush=True
        )
        os._exit(1)  # Qt aborts as soon as its message handler returns.

    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        give_up(str(error))

    said: list[str] = []

    def listen(kind: QtMsgType, _: object, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:
            give_up(said[0])

    qInstallMessageHandler(listen)
    application = QApplication(["abgui"])
    qInstallMessageHandler(None)
    application.setApplicationName("abgui")
    application.setDesktopFileName("abgui")
    return application

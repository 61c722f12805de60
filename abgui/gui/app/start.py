"""Starts the application, or says why it cannot start where Qt would abort."""

import builtins
import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from abgui.explain.language import language, system_language

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def start(file: str | None, language_code: str | None) -> int:
    def on_file(path: Path) -> None:
        waiting_input().when_free(workspace, lambda: workspace.show_file(path))

    gc.disable()  # Nothing that is loaded here is garbage.
    application = _application(language_code, on_file)

    from abgui.gui.app.shutdown import Shutdown
    from abgui.gui.app.workspace import Workspace
    from abgui.gui.widgets.preferences import Preferences
    from abgui.gui.widgets.waiting_input import waiting_input

    workspace = Workspace(Preferences(language_code))
    gc.freeze()  # Qt's classes and our modules last as long as the process.
    gc.enable()
    sys.excepthook = workspace.on_failure

    Shutdown(application, workspace.make_safe)
    workspace.begin(Path(file) if file else None)

    return application.exec()


def _application(language_code: str | None, on_file: Callable[[Path], None]) -> "QApplication":
    def give_up(details: str) -> None:
        from abgui.gui.app.system import why_no_window

        print(
            "abgui:", language(language_code or system_language())(why_no_window(details)), file=sys.stderr, flush=True
        )
        os._exit(1)  # Qt aborts as soon as its message handler returns.

    try:
        from PySide6.QtCore import QEvent, QTimer, QtMsgType, qInstallMessageHandler
        from PySide6.QtGui import QFileOpenEvent
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        give_up(str(error))

    # PySide hooks `import` for its `__feature__`, which is not used here, and the hook reads each module's source.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)

    class Application(QApplication):
        def event(self, event: QEvent) -> bool:
            # On macOS a double-clicked file is not an argument. It may come before there is a window.
            if isinstance(event, QFileOpenEvent) and event.file():
                path = Path(event.file())
                QTimer.singleShot(0, self, lambda: on_file(path))
                return True
            return super().event(event)

    said: list[str] = []

    def listen(kind: QtMsgType, _: object, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:
            give_up(said[0])

    qInstallMessageHandler(listen)
    application = Application(["abgui", "-style", "fusion"])
    qInstallMessageHandler(None)
    application.setApplicationName("abgui")
    application.setDesktopFileName("abgui")
    return application

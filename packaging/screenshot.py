"""Remake the README's picture from the real window: `.venv/bin/python packaging/screenshot.py`."""

import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication

from abgui.gui.widgets.preferences import Preferences
from abgui.gui.window.window import MainWindow

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "window.png"
THE_CUT = 13


def main() -> None:
    application = QApplication([])
    with tempfile.TemporaryDirectory() as settings:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings)
        preferences = Preferences("en")
        window = MainWindow(preferences.appearance, preferences.store)
        window.files.open_example("tictactoe")
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1366, 768)

        window.show()
        for _ in range(3):  # The layout, then what waits for the new size, then the layout again.
            application.processEvents()
        window.playback.go_to(THE_CUT)
        application.processEvents()
        window.grab().save(str(PICTURE))


if __name__ == "__main__":
    main()

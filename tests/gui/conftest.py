import pytest
from PySide6.QtCore import QEvent, QSettings, Qt
from PySide6.QtWidgets import QApplication

from abgui.gui.preferences import Preferences
from abgui.gui.window import Window
from tests.support.user import User


@pytest.fixture
def open_window(qtbot, tmp_path_factory):
    """Opens windows on the lesson, with the user's settings kept in a scratch folder."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path_factory.mktemp("settings")))

    def opened():
        window = Window(Preferences())
        window.files.open_lesson()
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1366, 745)
        window.show()
        user = User(window)
        user.focus()
        return user

    yield opened
    while popup := QApplication.activePopupWidget():
        popup.close()
    for widget in QApplication.topLevelWidgets():
        if isinstance(widget, Window):
            widget.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def user(open_window):
    return open_window()

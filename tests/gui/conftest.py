import pytest
from PySide6.QtCore import QEvent, QSettings, Qt
from PySide6.QtWidgets import QApplication

from abgui.gui.app.workspace import Workspace
from abgui.gui.sheets import document
from abgui.gui.widgets import busy, preferences
from abgui.gui.widgets.preferences import Preferences
from tests.support.teacher import Teacher
from tests.support.user import User, click


@pytest.fixture
def data_home(tmp_path_factory, monkeypatch):
    """The user's settings, recovery copies and practice record go to a scratch folder."""
    home = tmp_path_factory.mktemp("home")
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home))
    monkeypatch.setattr(preferences, "data_folder", lambda: home / "abgui")
    return home


@pytest.fixture
def open_window(qtbot, data_home):
    """Starts the app, as often as it is called."""
    workspaces = []

    def opened(resize=True):
        workspace = Workspace(Preferences())
        workspaces.append(workspace)
        workspace.begin(None)
        window = workspace.windows[0]
        if resize:
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.resize(1366, 745)
        user = User(window, workspace)
        user.focus()
        return user

    yield opened
    while popup := QApplication.activePopupWidget():
        popup.close()
    QApplication.clipboard().clear()
    for workspace in workspaces:
        for window in (*workspace.windows, *workspace.sheet_windows):
            workspace.recoveries[window].stop()
            window.deleteLater()
        workspace.appearance.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def user(open_window):
    return open_window()


@pytest.fixture
def impatient(monkeypatch):
    """Progress shows at once, so that no test depends on how long work takes."""
    monkeypatch.setattr(busy, "PATIENCE", 0)


@pytest.fixture
def teacher(user):
    user.menu("Teach", "Add This Tree to a Sheet")
    return Teacher(user)


@pytest.fixture
def exam(teacher, monkeypatch):
    monkeypatch.setattr(document, "_USUAL_COUNT", 4)
    click(teacher.card.varied)
    return teacher

"""How Windows and macOS start an app, played on whatever system runs the tests."""

import json
import subprocess
import sys

import pytest

from abgui.resources import resource

# The real start, in a process of its own. Files are sent to it one by one, the first before it has a window.
PROGRAM = """
import json, sys
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from abgui.cli.main import main
from abgui.gui.app import recovery
from abgui.gui.app.workspace import Workspace

home, streams, *files = sys.argv[1:]
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, home)
recovery.recovery_folder = lambda: Path(home, "recovery")
begin = Workspace.begin

def send(workspace):
    if not files:
        shown = [window.document.path and window.document.path.stem for window in workspace.windows]
        Path(home, "shown").write_text(json.dumps(shown))
        QApplication.exit()
        return
    file = files.pop(0)
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(file))
    wait(workspace, Path(file))

def wait(workspace, path):
    is_open = any(window.document.path == path for window in workspace.windows)
    QTimer.singleShot(10, lambda: send(workspace) if is_open else wait(workspace, path))

def begin_and_send(workspace, file):
    send(workspace) if files else QTimer.singleShot(0, lambda: send(workspace))
    begin(workspace, file)

Workspace.begin = begin_and_send
sys.argv[1:] = []
if streams == "none":
    sys.stdin = sys.stdout = sys.stderr = sys.__stdin__ = sys.__stdout__ = sys.__stderr__ = None
main()
"""


@pytest.fixture
def shown(tmp_path):
    """The file in each window, after these examples have been sent."""

    def run(*names, streams="kept"):
        files = [resource("examples", f"{name}.abtree") for name in names]
        subprocess.run([sys.executable, "-c", PROGRAM, tmp_path, streams, *files], check=True, timeout=120)
        return json.loads((tmp_path / "shown").read_text())

    return run


def test_a_file_sent_at_the_start_takes_the_lessons_place(shown):
    assert shown("ties") == ["ties"]


def test_each_file_sent_gets_one_window(shown):
    assert shown("ties", "bound", "ties") == ["ties", "bound"]


def test_the_window_opens_without_a_console(shown):
    assert shown(streams="none") == [None]

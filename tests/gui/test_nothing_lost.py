import errno
import os
import shutil
import signal
import subprocess
import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QPushButton

from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import write_tree
from tests.support.games import game
from tests.support.permissions import as_an_ordinary_user
from tests.support.trees import LESSON
from tests.support.user import User, click

# The real program, with a person who types a value as soon as the window is up.
EDITING = """
import sys
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from abgui.cli.main import main
from abgui.gui.app.workspace import Workspace

def begin_and_type(workspace, file, begin=Workspace.begin):
    begin(workspace, file)
    window = workspace.windows[0]
    window.document.select((0, 0, 0))
    QTest.keyClicks(window.canvas, "4")
    QTest.keyClicks(window.canvas.entry, "2\\r")
    print("typed", flush=True)

Workspace.begin = begin_and_type
main()
"""


def copies(home):
    return sorted((home / "abgui" / "recovery").glob("*.abtree"))


def first_value(path):
    return read_tree(path.read_bytes())[0, 0, 0].value


@pytest.fixture
def file(tmp_path):
    (tmp_path / "class").mkdir()
    return shutil.copy(LESSON, tmp_path / "class" / "mine.abtree")


@pytest.mark.skipif(sys.platform != "linux", reason="the data folder is moved with XDG variables")
def test_work_survives_a_kill_and_is_not_offered_while_its_owner_lives(open_window, data_home, file, qtbot):
    environment = os.environ | {"XDG_DATA_HOME": str(data_home), "XDG_CONFIG_HOME": str(data_home)}
    with subprocess.Popen([sys.executable, "-c", EDITING, file], env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            qtbot.waitUntil(lambda: bool(list(data_home.rglob("*.origin"))), timeout=60_000)
            bystander = open_window()
            bystander.press("Ctrl+W")
            assert first_value(*copies(data_home)) == 42
        finally:
            process.kill()

    with bystander.answering("Later"):
        open_window()
    with bystander.answering("Recover") as said:
        user = open_window()
    assert "before “mine.abtree” was saved" in said[0]
    assert (user.values[0][0][0], user.window.isWindowModified()) == (42, True)
    user.press("Ctrl+S")
    assert (first_value(file), copies(data_home)) == (42, [])


def test_a_recovered_game_is_not_saved_over_its_starting_position(user, open_window, data_home, tmp_path, qtbot):
    (file := tmp_path / "start.abtree").write_bytes(start := write_tree(game("nim")))
    user.window.files.open(file)
    user.press("Down Ctrl+J")
    qtbot.waitUntil(lambda: bool(list(data_home.rglob("*.origin"))), timeout=60_000)
    user.workspace.recoveries[user.window].copy.release()  # As its death would.
    with user.answering("Recover"):
        recovered = open_window()
    with recovered.answering(tmp_path / "later.abtree"):
        recovered.press("Ctrl+S")
    assert (file.read_bytes(), read_tree((tmp_path / "later.abtree").read_bytes()).root.board) == (start, "||||")


def test_each_window_keeps_its_own_copy_until_the_work_is_saved_or_given_up(user, data_home, qtbot):
    user.set_value((0, 0, 0), "11")
    user.press("Ctrl+Shift+N")
    other = User(user.workspace.windows[1], user.workspace)
    other.press("Insert")
    qtbot.waitUntil(lambda: len(copies(data_home)) == 2)
    with other.answering("Don’t Save"):
        other.press("Ctrl+W")
    assert first_value(*copies(data_home)) == 11
    user.press("Ctrl+Z")
    assert copies(data_home) == []


@pytest.mark.parametrize(
    ("fault", "words"), [(errno.ENOSPC, "disk is full"), (errno.EACCES, "permission"), (None, "does not exist")]
)
def test_a_failed_save_says_why_and_offers_save_as(user, file, tmp_path, monkeypatch, fault, words):
    def fail_once(_):
        monkeypatch.setattr(os, "fsync", real)
        raise OSError(fault, os.strerror(fault))

    user.window.files.open(file)
    user.set_value((0, 0, 0), "8")
    real = os.fsync
    if fault:
        monkeypatch.setattr(os, "fsync", fail_once)
    else:
        file = file.parent.rename(tmp_path / "moved") / file.name
    with user.answering("Save As…", tmp_path / "rescued") as said:
        user.press("Ctrl+S")
    assert words in said[0]
    assert (file.read_bytes(), first_value(tmp_path / "rescued.abtree")) == (LESSON.read_bytes(), 8)


@pytest.mark.parametrize(("answer", "value"), [("Cancel", 77), ("Overwrite", 8)])
def test_a_file_changed_by_someone_else_is_overwritten_only_with_consent(user, file, answer, value):
    user.window.files.open(file)
    user.set_value((0, 0, 0), "8")
    file.write_bytes(file.read_bytes().replace(b'"K", "value": 2', b'"K", "value": 77'))
    with user.answering(answer):
        user.press("Ctrl+S")
    assert first_value(file) == value


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_with_the_work_made_safe_and_the_app_goes_on(user, data_home, monkeypatch, qtbot):
    def copy_and_close(dialog):
        assert first_value(*copies(data_home)) == 8
        for button in sorted(dialog.findChildren(QPushButton), key=lambda button: button.text() == "Close"):
            click(button)

    monkeypatch.setattr(sys, "excepthook", user.workspace.on_failure)
    user.set_value((0, 0, 0), "8")
    with user.answering(copy_and_close) as said:
        QTimer.singleShot(0, lambda: 1 / 0)
        qtbot.waitUntil(lambda: bool(said))
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    user.press("Space")
    assert user.playback.number == 1


def test_a_dropped_file_is_opened(user, file, qtbot):
    user.drop(file)
    qtbot.waitUntil(lambda: user.document.path == file)


@pytest.mark.skipif(sys.platform != "linux", reason="the data folder is moved with XDG variables")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_being_told_to_end_keeps_the_very_last_edit(data_home, file, name):
    environment = os.environ | {"XDG_DATA_HOME": str(data_home), "XDG_CONFIG_HOME": str(data_home)}
    # The tests may be running under nohup. The usual copy is put off, so that only the signal can have made one.
    prelude = f"import signal; signal.signal(signal.{name}, signal.SIG_DFL)\n"
    prelude += "from abgui.gui.app import recovery; recovery._DELAY_MILLISECONDS = 10**8\n"
    command = [sys.executable, "-c", prelude + EDITING, file]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdout.readline()
        process.send_signal(signal.Signals[name])
    assert (process.returncode, first_value(*copies(data_home))) == (-signal.Signals[name], 42)


@pytest.mark.parametrize("lock", [b"", b"4242\nabgui\nlab-pc-07\n0123456789abcdef\nboot\n", b"\0\0\0\0"])
def test_a_copy_is_offered_whatever_its_lock_says_once_nobody_holds_it(user, open_window, data_home, lock):
    folder = data_home / "abgui" / "recovery"
    folder.mkdir(parents=True)
    shutil.copy(LESSON, folder / "left.abtree")
    (folder / "left.lock").write_bytes(lock)
    (folder / ".abgui-0123456789ab.tmp").write_bytes(b"half a copy")
    with user.answering("Discard") as said:
        open_window()
    assert ("recovery copy" in said[0], list(folder.iterdir())) == (True, [])


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's permissions")
@pytest.mark.parametrize("levels_up", [0, 1])
def test_work_can_be_saved_elsewhere_once_its_folder_is_out_of_reach(user, file, tmp_path_factory, levels_up):
    elsewhere, shut = tmp_path_factory.mktemp("elsewhere"), file.parents[levels_up]
    user.window.files.open(file)
    user.set_value((0, 0, 0), "8")
    shut.chmod(0)
    try:
        with as_an_ordinary_user():
            with user.answering(elsewhere / "export", "Close"):
                user.menu("Export", "Graphviz")
            with user.answering(lambda dialog: dialog.reject()):
                user.press("Ctrl+O")
            with user.answering("Save As…", elsewhere / "rescued") as said:
                user.press("Ctrl+S")
    finally:
        shut.chmod(0o700)
    assert "You do not have permission" in said[0]
    assert (first_value(elsewhere / "rescued.abtree"), (elsewhere / "export.dot").exists()) == (8, True)

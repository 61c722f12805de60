"""What is typed or clicked during long work happens after it, whole and in order."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import write_tree
from abgui.tree import edits
from abgui.tree.tree import Node, Tree
from tests.support.trees import node_of
from tests.support.user import qpoint

ROW = [1, 2, 3, 4, 5, 6, 7]


@pytest.fixture
def file(user, tmp_path, request):
    """An open tree that is large enough to report its progress, with its first leaf selected."""
    path, large = tmp_path / "large.abtree", Node((node_of([0] * 100),) * 60)
    path.write_bytes(write_tree(edits.change_settings(Tree(Node((node_of(ROW), large))), algorithm="minimax")))
    user.window.files.open(path)
    user.press("Down Down")
    request.getfixturevalue("impatient")
    return path


def saved_row(file):
    return [leaf.value for leaf in read_tree(file.read_bytes())[(0,)].children]


def test_values_and_a_save_typed_during_a_search_all_happen(user, file):
    ahead = "7 2 Return 7 3 Return 7 4 Return 7 5 Return 7 6 Return Ctrl+S"
    with user.during_work(lambda _: user.press_as_the_system(ahead)) as said:
        user.press("7 1 Return")
    assert (said, saved_row(file)) == (["Searching…"], [71, 72, 73, 74, 75, 76, 7])
    assert (user.window.isWindowModified(), user.playback.trace.root.value) == (False, 7)


def test_later_keys_do_not_overtake_those_that_wait(user, file):
    with user.during_work(lambda _: user.press_as_the_system("1 2 3")):
        user.press("9 Return")
        user.press_as_the_system("4 Return")
    assert user.values[0][:3] == [9, 1234, 3]


def test_a_waiting_shortcut_works_though_the_user_has_turned_to_another_window(user, file, qtbot):
    other = QWidget()
    qtbot.addWidget(other)

    def type_and_leave(_):
        user.press_as_the_system("Right 8 Space 9 Return Ctrl+S")
        other.show()
        other.activateWindow()

    with user.during_work(type_and_leave):
        user.press("0 Return")
    assert (user.window.isActiveWindow(), saved_row(file)) == (False, [0, 2, 8, 9, 5, 6, 7])


def test_a_click_waits_too_so_that_the_value_goes_to_its_leaf(user, file):
    user.canvas.reveal((0, 2), enlarge=True)
    leaf = user.at((0, 3))

    def click_and_type(_):
        user.click_as_the_system(user.canvas, leaf)
        user.press_as_the_system("8 Return")

    user.press("9")
    assert user.at((0, 3)) == leaf
    with user.during_work(click_and_type):
        user.press("Return")
    assert user.values[0] == [9, 2, 3, 8, 5, 6, 7]


def test_a_waiting_double_click_counts_as_two_clicks(user, file):
    chip = qpoint(user.canvas.layers.chip_rects[0].centre) + QPoint(1, 1)
    with user.during_work(lambda _: user.click_as_the_system(user.canvas, chip, QTest.mouseDClick)):
        user.press("Ctrl+L")
    assert (len(user.document.history.done), user.document.tree.level(0)) == (3, "max")


def test_text_from_a_dead_key_keeps_its_place(user, file):
    def rename(_):
        user.press_as_the_system("F2 t")
        composed = QInputMethodEvent()
        composed.setCommitString("ê")
        QApplication.sendEvent(user.canvas, composed)
        user.press_as_the_system("t e Return")

    with user.during_work(rename):
        user.press("Ctrl+L")
    assert user.document.tree[0, 0].name == "tête"


def test_waiting_keys_fill_in_the_dialog_that_they_open(user, file):
    with user.during_work(lambda _: user.press_as_the_system("Ctrl+Z Ctrl+T 3 Tab 4 Space 5 Space 6 Return")):
        user.press("9 Return")
    assert user.values == [4, 5, 6]


def test_a_waiting_key_does_not_answer_a_question_that_nobody_has_seen(user, file):
    with user.answering("Cancel") as said, user.during_work(lambda _: user.press_as_the_system("Ctrl+N Return")):
        user.press("9 Return")
    assert ("Save the changes" in said[0], saved_row(file), user.values[0][0]) == (True, ROW, 9)


def test_escape_cancels_the_search_but_not_what_was_typed(user, file):
    with user.during_work(lambda _: user.press_as_the_system("Ctrl+S Esc")):
        user.press("9 Return")
    assert (user.playback.trace, saved_row(file)[0]) == (None, 9)


def test_the_systems_own_menu_waits_for_the_work(user, file):
    def save(_):
        user.window.commands.named["save"].trigger()
        assert saved_row(file) == ROW

    with user.during_work(save):
        user.press("9 Return")
    assert saved_row(file)[0] == 9


def test_the_close_button_waits_for_the_work(user, file):
    def close(_):
        user.window.windowHandle().close()
        assert user.window.isVisible()

    with user.during_work(close):
        user.press("9")
        user.press("Ctrl+S")
    assert (saved_row(file)[0], user.workspace.windows) == (9, [])


def test_escape_right_after_a_digit_takes_the_digit_back_and_lets_the_search_go_on(user, file):
    with user.during_work(lambda _: user.press_as_the_system("6 Esc")):
        user.press("9 Return")
    assert (user.values[0][:2], user.canvas.entry.isVisible(), user.playback.trace is None) == ([9, 2], False, False)

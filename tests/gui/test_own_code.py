"""Check My Program on a Python file, and a game from one."""

import sys

import pytest

from abgui.gui.widgets.preferences import user_store
from abgui.search import Backup
from tests.programs.test_python_games import TRACK
from tests.support.student_programs import CS50, FLAG, UNDOING, edited, line_of, saved
from tests.support.user import click

NEVER_CUTS = edited(FLAG, "beta = min(beta,", "alpha = min(alpha,")


@pytest.fixture(autouse=True)
def this_python(data_home):
    user_store().setValue("python", sys.executable)


def check(user, file, *more_answers):
    def fill(form):
        user.type(str(file))
        seen.append((form.function.currentText(), form.call.text(), form.remark.text()))
        user.press("Return")

    seen = []
    with user.answering(fill, *more_answers) as said:
        user.menu("Learn", "Check My Program")
    assert "no sandbox" in said[0]
    return seen[0]


def told(user):
    return user.window.panels.side.aside.text.toPlainText().replace("\N{NO-BREAK SPACE}", " ")


def test_the_failing_tree_opens_at_the_cut_that_is_missed_and_one_key_runs_it_again(user, tmp_path):
    file = saved(tmp_path, NEVER_CUTS)
    assert check(user, file)[:2] == ("alphabeta", "alphabeta(position, depth, -inf, inf, True)")
    step = user.window.playback.step
    assert (user.document.tree.root.leaves, isinstance(step, Backup) and step.is_cut) == (3, True)
    assert f"It reads F, which the search skips. It reads it at line {line_of(FLAG, 'evaluate')}." in told(user)
    assert ("It never cuts." in told(user), user.flags) == (True, ["your program"])
    saved(tmp_path, FLAG)
    user.press("F9")
    assert ("right on every tree" in told(user), "This is run 2." in told(user)) == (True, True)
    assert user.flags == []
    file.unlink()
    user.press("F9")
    assert "right on every tree" not in told(user)


def test_unsaved_work_stays_if_the_user_says_so_and_the_tree_is_then_written_out(user, tmp_path):
    user.set_value((0, 0, 0), "8")
    mine = user.document.tree
    check(user, saved(tmp_path, edited(UNDOING, "got > best", "got >= best")), "Cancel")
    assert (user.document.tree is mine, "where MAX starts: [[" in told(user)) == (True, True)
    assert "It chooses C" in told(user)


def test_a_call_that_cannot_be_made_is_corrected_in_the_dialog_which_remembers_it(user, tmp_path):
    def fill(form):
        user.type(f"{saved(tmp_path, edited(FLAG, 'get_legal_moves', 'my_moves'))}\n")
        assert (form.isVisible(), "position.my_moves=NAME" in form.remark.text()) == (True, True)
        form.sets.setFocus()
        user.type("position.my_moves = moves")
        click(form.go)

    def look(form):
        assert (form.sets.toPlainText(), form.go.isEnabled()) == ("position.my_moves = moves", True)
        user.press("Esc")

    with user.answering(fill, look):
        user.menu("Learn", "Check My Program")
        assert "right on every tree" in told(user)
        click(user.window.panels.side.aside.change)


def test_a_cs50_module_needs_no_call_and_fails_on_a_board(user, tmp_path):
    _, call, remark = check(user, saved(tmp_path, edited(CS50, "(got > best) if is_x", "(got >= best) if is_x")))
    assert (call, "CS50" in remark, user.document.tree.root.board.count("/")) == ("", True, 2)


def test_an_endless_loop_is_cancelled_and_nothing_changes(user, tmp_path, impatient):
    def fill(form):
        user.type(str(saved(tmp_path, FLAG + "while True: pass\n")))
        with user.cancelling():
            user.press("Return")
        assert form.isVisible()
        user.press("Esc")

    before = user.document.tree
    with user.answering(fill):
        user.menu("Learn", "Check My Program")
    assert (user.document.tree is before, user.window.panels.side.aside) == (True, None)


def test_nothing_runs_before_the_user_says_so(user, tmp_path):
    file = saved(tmp_path, FLAG + "open('ran', 'w')\n")

    def look(form):
        user.type(str(file))
        user.press("Esc")

    with user.answering(look, look):
        user.menu("Learn", "Check My Program")
        user.menu("File", "New from a Game", "From a Python File")
    with user.answering("Close") as said:
        user.drop(file)
        user.focus()
    assert ("From a Python File" in said[0], (tmp_path / "ran").exists()) == (True, False)


def test_the_game_to_start_from_is_saved_built_grown_and_played(user, tmp_path):
    def fill(form):
        click(form.starter)
        click(form.whole)
        form.estimate.setFocus()
        user.type("estimate\n")

    with user.answering(fill, tmp_path / "mine.py"):
        user.menu("File", "New from a Game", "From a Python File")
    assert (user.document.tree.root.height, user.document.tree[0, 0].estimate) == (2, -0.5)
    user.press("Ctrl+Down")
    assert user.document.tree.root.height == 3
    user.press("Ctrl+Shift+D")
    assert user.window.panels.side.deepening.table.rowCount() == 4
    user.press("Ctrl+Shift+B Return")  # To square 1. The search then leaves a multiple of three.
    assert told(user).split("\n")[:2] == ["A2", "The search plays “1”."]
    user.press("Return")
    assert "The game is over: it is worth −1 to you, and 1 to the search." in told(user)
    game = user.document.game
    with user.answering("Don’t Save"):
        user.press("Ctrl+N")
    assert (game.is_running, user.document.game, user.window.panels.side.aside) == (False, None, None)


def test_enter_runs_a_game_again_after_a_failure_and_its_names_are_remembered(user, tmp_path):
    file = saved(tmp_path, "import time\ntime.sleep(0.7)\n" + TRACK, "rules.py")

    def fill(form):
        user.type(str(file))
        click(form.whole)
        form.estimate.setFocus()
        user.type("guess\n")
        assert "nothing called “guess”" in form.remark.text()
        user.press("Ctrl+A")
        user.type("estimate\n")

    with user.answering(fill):
        user.menu("File", "New from a Game", "From a Python File")
    with user.answering(lambda _: user.press("Return"), "Don’t Save"):
        user.menu("File", "New from a Game", "From a Python File")
    assert user.document.tree[0, 0].estimate == -0.5

"""Pasting and opening typed text: what was understood is said, and a row of leaves is asked its shape."""

from PySide6.QtWidgets import QApplication, QLabel

from abgui.gui.dialogs.previews import TreePreview
from tests.support.trees import nested
from tests.support.typed import BERKELEY, PYTHON

ROW = "values = [3, 5, 6, 9, 1, 2, 0, -1]"


def paste(user, text, keys="Ctrl+Shift+V"):
    QApplication.clipboard().setText(text)
    user.press(keys)
    return user.canvas.notice.text() if user.canvas.notice.isVisible() else ""


def test_a_paste_says_its_form_who_starts_and_its_leaves(user):
    assert paste(user, PYTHON.replace("True", "False")) == "Read as a Python program: MIN starts, 4 leaves."
    assert paste(user, "chance(1, [2, 3])") == "Read as a nested list: chance comes first, 3 leaves."
    assert paste(user, "max(1, chance(2, 3))") == "Read as a nested list: MAX starts, 3 leaves, with chance nodes."


def test_a_paste_drops_an_examples_title_and_range_but_keeps_the_users(user):
    lesson = user.document.tree
    paste(user, "[[3, -5], [2, 9]]")
    assert (user.document.tree.title, user.document.tree.notes, user.document.tree.settings.range) == ("", "", None)
    user.press("Ctrl+Z")
    assert user.document.tree.same_as(lesson)
    paste(user, "Sheet two\n[[3, 5], [2, 9]]")
    paste(user, "[1, 2]")
    assert (user.values, user.document.tree.title) == ([1, 2], "Sheet two")


def test_on_a_node_it_names_the_player_of_the_level_that_it_lands_on(user):
    user.click(())
    assert paste(user, "A: 1, 2", "Ctrl+V") == "Read as a table: MIN starts, 2 leaves."


def test_a_berkeley_test_opens_under_its_conventions_and_a_tree_file_needs_no_word(user, tmp_path):
    (path := tmp_path / "0-small.test").write_text(BERKELEY)
    with user.answering(path):
        user.press("Ctrl+O")
    assert user.canvas.notice.text() == "Read as a CS188 test: MAX starts, 4 leaves."
    assert user.canvas.notice.isVisible()
    assert "v > β" in user.explanation
    with user.answering(tmp_path / "small.abtree", tmp_path / "small.abtree"):
        user.press("Ctrl+S Ctrl+O")
    assert (user.canvas.notice.isVisible(), path.read_text()) == (False, BERKELEY)


def test_a_row_is_asked_its_shape_with_a_preview(user):
    def fill_in(form):
        assert nested(form.findChild(TreePreview).scene.tree.root) == [[[3, 5], [6, 9]], [[1, 2], [0, -1]]]
        user.type("3,3")
        assert (form.remark.text(), form.go.isEnabled()) == ("This shape needs 9 values, and the row has 8.", False)
        user.press("Ctrl+A")
        user.type("2,4\t")
        user.press("Down Return")

    with user.answering(fill_in):
        said = paste(user, ROW)
    assert (user.values, said) == ([[3, 5, 6, 9], [1, 2, 0, -1]], "Read as a row of leaves: MIN starts, 8 leaves.")


def test_one_form_asks_about_each_line_that_is_unclear_and_nothing_else(user):
    def fill_in(form):
        shown = [label.text() for label in form.findChildren(QLabel) if label.isVisible() and label.buddy()]
        assert shown == ["Who starts", "Reading order"]
        user.press("Down Down Tab")
        assert not form.go.isEnabled()
        user.press("Down Down Return")

    with user.answering(fill_in) as asked:
        said = paste(user, "The first player minimises\nStart from the right\n[[3, 5], [2, 9]]")
    assert all(f"“{line}”" in asked[0] for line in ("The first player minimises", "Start from the right"))
    assert said == "Read as a nested list: MIN starts, 4 leaves, right to left."


def test_the_form_takes_the_levels_of_a_tree_with_chance_and_tuples_as_leaves(user):
    with user.answering("Use This Tree"):
        paste(user, "Expectimax\n[[2, 4], [0, 10]]")
    assert user.playback.trace.root.value == 5
    with user.answering("Use This Tree") as asked:
        paste(user, "[(3, 8), (8, 4)]")
    assert ("a payoff for each player" in asked[0], user.values) == (True, [[3, 8], [8, 4]])


def test_opening_a_row_asks_too_and_cancelling_keeps_the_open_tree(user, tmp_path):
    (path := tmp_path / "row.py").write_text(ROW)
    before = user.document.tree
    with user.answering(path, "Cancel"):
        user.press("Ctrl+O")
    assert user.document.tree is before
    with user.answering(path, "Use This Tree"):
        user.press("Ctrl+O")
    assert user.playback.trace.root.value == 5

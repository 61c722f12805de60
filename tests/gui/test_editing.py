import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from abgui.gui.dialogs.previews import TreePreview
from tests.support.trees import lesson, nested, tree_of
from tests.support.user import User, qpoint

START = [[1, 2], [3, 4], 5]


@pytest.fixture
def user(user):
    user.document.load(tree_of(START))
    return user


def assert_one_undo_step(user, name, selection):
    assert user.window.commands.named["undo"].text() == f"Undo: {name}"
    user.press("Ctrl+Z")
    assert (user.values, user.document.selection, user.document.history.done) == (START, selection, [])


def test_a_regular_tree_of_eight_leaves_takes_under_25_keystrokes(user):
    with user.answering(lambda _: user.type("\t3 5 6 9 1 2 0 -1\n")):
        user.press("Ctrl+T")
    assert user.values == [[[3, 5], [6, 9]], [[1, 2], [0, -1]]]
    assert user.window.isWindowModified()
    assert user.keystrokes < 25


def test_the_lessons_tree_takes_under_50_keystrokes(user):
    with user.answering(lambda _: user.type("3,2,2\t2 3 5 9 0 0 7 4 2 1 5 6\n")):
        user.press("Ctrl+T")
    user.press("Down Right Down Down Delete")
    assert user.values == nested(lesson().root)
    assert user.keystrokes < 50


def test_new_tree_previews_and_says_how_many_values_are_needed(user):
    def fill_in(form):
        user.type("3,2\t1 2")
        assert nested(form.findChild(TreePreview).scene.tree.root) == [[1, 2], [None, None], [None, None]]
        assert (form.remark.text(), form.go.isEnabled()) == ("This shape needs 6 values, and the row has 2.", False)
        user.press("Shift+Tab")
        user.type("99,99,99,99")
        assert "at most 2,000,000 nodes" in form.remark.text()
        user.press("Ctrl+A")
        user.type("2\t\t")
        user.press("Down Return")

    with user.answering(fill_in):
        user.press("Ctrl+T")
    assert (user.values, user.document.tree.levels) == ([1, 2], ("min",))


def test_a_pasted_row_fills_the_leaves_from_there_on(user):
    user.click((0, 1))
    QApplication.clipboard().setText("7 8 9 10 11")
    user.press("Ctrl+V")
    assert "has 5 values, but there are only 4 leaves" in user.canvas.notice.text()
    QApplication.clipboard().setText("7, 8, 9")
    user.press("Ctrl+V")
    assert (user.values, user.document.current) == ([[1, 7], [8, 9], 5], (2,))
    assert_one_undo_step(user, "Fill Leaves", ((0, 1),))


@pytest.mark.parametrize(
    ("path", "target", "offset", "result"),
    [
        ((0,), (1,), (100, 0), [[3, 4], [1, 2], 5]),
        ((0, 0), (0, 1), (15, 0), [[2, 1], [3, 4], 5]),
        ((0, 0), (1, 1), (-40, 0), [[2], [3, 1, 4], 5]),
        ((0,), (1,), (0, 0), [[3, 4, [1, 2]], 5]),
        ((1, 1), (0,), (-90, 0), [4, [1, 2], [3], 5]),
    ],
)
def test_a_drag_reorders_a_subtree_or_gives_it_another_parent(user, path, target, offset, result):
    with user.dragging(user.at(path), user.at(target) + QPoint(*offset)):
        assert user.canvas.overlay()
        assert user.values == START
    assert user.values == result
    assert_one_undo_step(user, "Move", (path,))


def test_escape_cancels_a_drag_and_a_drop_into_its_own_subtree_is_refused(user):
    with user.dragging(user.at((0,)), user.at((1,))):
        user.press("Esc")
    user.drag(user.at((0,)), user.at((0, 1)))
    assert (user.values, user.canvas.notice.text()) == (START, "A subtree cannot be moved into itself.")


def test_several_nodes_are_selected_by_clicks_lasso_or_keys(user):
    user.click((0,))
    user.click((1, 1), Qt.KeyboardModifier.ControlModifier)
    user.press("Delete")
    assert user.values == [[3], 5]
    assert_one_undo_step(user, "Delete", ((0,), (1, 1)))
    user.drag(user.at((0, 1)) + QPoint(-42, -45), user.at((1, 0)), Qt.KeyboardModifier.ShiftModifier)
    assert user.document.selection == ((0, 1), (1, 0))
    user.press("Esc Shift+Right Shift+Left Shift+Left")
    assert user.document.selection == ((1, 0), (0, 1))
    user.press("Ctrl+A Backspace")
    assert user.values == [[None, None], [None, None], 5]


@pytest.mark.parametrize(
    ("path", "keys", "name", "result"),
    [
        ((0,), "Ctrl+X", "Cut", [[3, 4], 5]),
        ((0,), "Ctrl+C Ctrl+V", "Paste", [[1, 2, [1, 2]], [3, 4], 5]),
        ((2,), "Ctrl+C Ctrl+V", "Paste", [[1, 2], [3, 4], 5, 5]),
        ((1,), "Ctrl+D", "Duplicate", [[1, 2], [3, 4], [3, 4], 5]),
        ((), "Ctrl+Shift+M", "Mirror", [5, [4, 3], [2, 1]]),
        ((2,), "Ctrl+Up", "Insert a Node Above", [[1, 2], [3, 4], [5]]),
        ((1,), "Ctrl+Delete", "Remove, Keeping the Children", [[1, 2], 3, 4, 5]),
    ],
)
def test_subtree_edits(user, path, keys, name, result):
    user.click(path)
    user.press(keys)
    assert user.values == result
    assert_one_undo_step(user, name, (path,))


def test_duplicates_are_selected_wherever_they_end_up(user):
    user.document.select((0, 0), (0, 1), (1,), (2,))
    user.press("Ctrl+D")
    assert user.document.selection == ((0, 1), (0, 3), (2,), (4,))


def test_subtrees_are_pasted_into_another_window(user):
    user.press("Down Shift+Right Ctrl+C Ctrl+Shift+N")
    other = User(user.workspace.windows[1], user.workspace)
    other.press("Ctrl+V")
    assert other.values == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("depth", "item", "typed", "result"),
    [
        (1, "Add Children", "1\n", [[1, 2, None], [3, 4, None], [5]]),
        (2, "Add Children", "\n", [[[1, None], [2, None]], [[3, None], [4, None]], 5]),
        (1, "Remove the Bottom", None, [None, None, 5]),
        (0, "Fill at Random", "7\t7\n", [[7, 7], [7, 7], 7]),
        (0, "Clear All", None, [[None, None], [None, None], None]),
    ],
)
def test_a_chips_menu_edits_whole_levels(user, depth, item, typed, result):
    with user.answering(*([lambda _: user.type(typed)] if typed else [])):
        user.right_click(qpoint(user.canvas.layers.chip_rects[depth].centre), item)
    assert (user.values, len(user.document.history.done)) == (result, 1)


def test_labels_players_title_and_notes_are_edited(user):
    user.press("Down Shift+F2")
    user.type("e4\n")
    user.press("F2")
    user.type("Z\n")
    user.right_click(user.at((0,)), "This Node’s Player", "MAX")
    with user.answering(lambda _: user.type("Layers 1\tone\ntwo\t\n")):
        user.menu("File", "Title and Notes")
    tree = user.document.tree
    assert (tree.player((0,)), tree.player((1,)), tree.title, tree.notes) == ("max", "min", "Layers 1", "one\ntwo")
    assert {"e4", "Z"} <= set(user.labels)
    user.menu("Tree", "Labels", "Letter the Nodes")
    assert "Z" not in user.labels


def test_an_empty_document_says_how_to_start(user):
    user.press("Ctrl+N")
    assert any("Ctrl+Enter to add a child" in getattr(shape, "text", "") for shape in user.canvas.overlay())


def test_a_new_edit_ends_what_could_be_redone(user):
    user.document.load(lesson())
    user.set_value((0, 0, 0), "7")
    user.press("Ctrl+Z")
    user.set_value((0, 0, 1), "8")
    assert not user.window.commands.named["redo"].isEnabled()
    user.press("Ctrl+Y")
    assert user.values[0][0] == [2, 8]

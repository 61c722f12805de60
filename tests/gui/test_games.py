"""From an empty board to alpha-beta, with real clicks and keys."""

import pytest
from PySide6.QtCore import QPoint, QSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import write_tree
from abgui.gui.dialogs.game_forms import ClickableBoard
from abgui.tree.boards import Cell
from abgui.tree.edits import change_settings
from tests.support.games import game
from tests.support.trees import nested
from tests.support.user import click, qpoint


def built(form):
    """Waits for the preview, and gives the words under it."""
    for _ in range(1000):
        if form.tree or not form.go.isEnabled():
            return form.remark.text()
        QTest.qWait(10)
    raise AssertionError(form.remark.text())


def play(board, *cells):
    for cell in cells:
        click(board, qpoint(board.view.centre_of(Cell(*cell))))


def slide(user, depth):
    slider = user.window.panels.depth_bar.slider
    click(slider, QPoint(round(slider.x_of(depth)), 14))


def open_example(user, title):
    user.menu("File", "Examples", title)
    user.resize(1366, 745)


def on_offer(user):
    return {name for name in ("deepen", "deeper", "grow", "continue") if user.window.commands.named[name].isVisible()}


def test_the_plain_lesson_shows_nothing_of_games_until_an_estimate_is_typed(user):
    panels = user.window.panels
    assert (on_offer(user), "depth_bar" in vars(panels), "position" in vars(panels.side)) == (set(), False, False)
    user.set_value((0,), "4")
    assert (user.document.tree[(0,)].estimate, user.document.current, "≈ 4" in user.labels) == (4, (1,), True)
    assert (panels.depth_bar.slider.isVisible(), on_offer(user)) == (True, {"deepen", "deeper", "continue"})
    slide(user, 1)
    assert "At depth 1, the nodes C and D have no estimate yet." in user.explanation
    user.type("7 1\n")
    user.press("Ctrl+End")
    assert "For MAX, C looks best" in user.explanation
    user.press("Ctrl+Z Ctrl+Z Ctrl+Z")
    assert (panels.depth_bar.isVisible(), on_offer(user), user.document.is_modified) == (False, set(), False)


def test_a_leaf_is_made_an_estimate_or_a_value_by_its_sign_and_otherwise_keeps_its_kind(user):
    def typed(path, text):
        user.set_value(path, text)
        return user.document.tree[path].estimate, user.document.tree[path].value

    assert [typed((0, 0, 0), text) for text in ("~5", "6", "=7", "8")] == [(5, None), (6, None), (None, 7), (None, 8)]
    assert typed((0,), "=3") == (None, None)
    assert "Only leaves take a true value" in user.canvas.entry.error.text()


def test_a_position_is_set_up_by_clicking_and_one_that_cannot_arise_is_refused(user):
    def set_up(form):
        assert built(form) == "16 nodes · 12 leaves"
        play(form.board, (0, 0), (1, 1), (0, 0))
        assert ("0 X and 1 O" in built(form), form.go.isEnabled()) == (True, False)
        play(form.board, (0, 2))
        click(form.symmetry)
        assert built(form) == "50 nodes · 42 leaves"
        click(form.go)

    with user.answering(set_up):
        user.menu("File", "New from a Game", "Tic-Tac-Toe")
    assert (user.document.tree.root.board, user.document.is_modified) == ("..X/.O./...", True)


def test_heaps_and_columns_are_set_up_by_clicking_and_enter_need_not_wait_for_the_preview(user):
    def set_up(form):
        user.press("Down")
        play(form.board, (0, 3), (0, 3), (2, 4), (5, 3))
        assert form.position.text().endswith("/......./...XX..")
        form.game.setFocus()
        user.press("Down")
        play(form.board, (0, 2), (1, 2))
        form.position.setFocus()
        user.press("Return")
        built(form)

    with user.answering(set_up):
        user.press("Ctrl+Shift+G")
    assert (user.document.tree.root.board, user.document.tree.game.depth) == ("||/|||", None)


def test_a_game_that_is_too_large_is_refused_in_the_dialog(user):
    def set_up(form):
        user.press("Down")
        click(form.whole)
        assert built(form).endswith("A depth of 7 fits.")
        form.close()

    with user.answering(set_up):
        user.press("Ctrl+Shift+G")
    assert not user.document.is_modified


def test_the_slider_changes_the_best_move_as_one_undo_step(user):
    open_example(user, "A trap")
    bar, verdicts = user.window.panels.depth_bar, []
    assert bar.verdict.text() == ""
    for depth in (1, 3, 2, 3):
        slide(user, depth)
        verdicts.append(bar.verdict.text()[-1])
    assert (verdicts, len(user.document.history.done), user.document.tree.settings.depth) == (list("BCBC"), 1, None)
    user.press("F3 F3 F3")
    assert (bar.count.text(), "read of 2" in user.window.panels.status.counts.text()) == ("1 move", True)


def test_deepening_lists_each_pass_and_a_click_shows_it(user):
    open_example(user, "A trap")
    user.menu("Solve", "Deepen")
    user.resize(1366, 745)
    table = user.window.panels.side.deepening.table

    def rows():
        return [" ".join(table.item(row, column).text() for column in range(5)) for row in range(table.rowCount())]

    assert rows() == ["1 ≈ 5 B 2 2", "2 ≈ 5 B 3 3", "3 4 C 8 7", "In all   13 12"]
    click(table.viewport(), table.visualItemRect(table.item(2, 2)).center())
    assert "The root A is worth 4" in user.explanation
    user.set_value((1,), "8")
    assert rows()[0] == "1 ≈ 8 C 2 2"
    with user.answering("Don’t Save"):
        user.menu("File", "Examples", "The lesson")
    assert user.window.panels.side.deepening is None


@pytest.mark.parametrize("presenting", ["", "F11"])
def test_a_class_plays_against_the_search_and_undo_takes_moves_back(user, presenting):
    user.document.load(game("tictactoe", depth=2))
    user.press(presenting)
    user.resize(1366, 745)
    bar = user.window.panels.depth_bar
    click(bar.buttons["continue"])
    assert user.canvas.notice.text().startswith("First click the node")
    user.press("Ctrl+End")
    user.click((0,))
    click(bar.buttons["continue"])
    assert (user.document.tree.root.board, user.document.tree.root.height) == ("X../.../...", 2)
    assert bar.verdict.text() == "best move: b2"
    if presenting:
        user.press("Esc")
    user.press("Ctrl+Z")
    assert (user.document.tree.root.board, user.document.is_modified) == (".../.../...", False)


def test_a_node_grows_and_is_copied_and_saved_with_its_board(user, tmp_path):
    open_example(user, "Two moves")
    user.right_click(user.at((2, 0)), "Grow")
    grown = user.document.tree
    assert [child.move for child in grown[2, 0].children] == ["b3", "c3", "c2", "c1"]
    user.press("Ctrl+C")
    user.click((0,))
    user.press("Ctrl+V")
    assert user.document.tree[0, 5].same_as(grown[2, 0])
    with user.answering(tmp_path / "mine.abtree"):
        user.press("Ctrl+S")
    assert read_tree((tmp_path / "mine.abtree").read_bytes()).same_as(user.document.tree)
    user.press("Ctrl+Z")
    assert user.document.tree is grown


def test_deepening_says_when_only_some_lines_go_deeper(user):
    open_example(user, "Two moves")
    user.menu("Solve", "Deepen")
    note = user.window.panels.side.deepening.note
    assert "Some lines" not in note.text()
    user.right_click(user.at((2, 0)), "Grow")
    assert "Some lines stop on an estimate at depth 2" in note.text()


def test_growing_beyond_the_depth_limit_says_why_nothing_changes(user):
    open_example(user, "Two moves")
    user.right_click(user.at((2, 0)), "Grow")
    assert not user.canvas.notice.isVisible()
    user.press("F3")
    user.right_click(user.at((2, 1)), "Grow")
    assert "the search still stops at depth 2. F4" in user.canvas.notice.text()


def test_new_from_a_game_starts_with_the_last_depth(user):
    depths = []

    def create(form):
        depths.append(form.moves_ahead.value())
        form.moves_ahead.setValue(1)
        built(form)
        click(form.go)

    with user.answering(create):
        user.menu("File", "New from a Game", "Tic-Tac-Toe")
    with user.answering(lambda form: (depths.append(form.moves_ahead.value()), form.reject())):
        user.menu("File", "New from a Game", "Tic-Tac-Toe")
    assert depths == [2, 1]


def test_any_node_is_given_a_board_by_hand(user):
    def draw(form):
        play(form.findChild(ClickableBoard), (0, 0), (2, 1), (2, 1))
        click(form.go)

    with user.answering(draw):
        user.right_click(user.at((1,)), "Labels and Boards", "Draw a Board")
    assert (user.document.tree[(1,)].board, user.canvas.layers.spots[(1,)].place.shows_board) == ("X../.../.O.", True)
    assert (user.document.tree.game, on_offer(user)) == (None, set())


def test_a_board_too_small_for_the_tree_shows_large_beside_it(user):
    user.document.load(game("connect4", depth=2))
    user.resize(1366, 745)
    panel = user.window.panels.side.position
    user.click((3, 3))
    assert not user.canvas.layers.spots[3, 3].place.shows_board
    assert (panel.isVisible(), panel.board.accessibleDescription()[-15:]) == (True, "...O.../...X...")
    assert panel.words.text().startswith(
        "After d1, d2. Counting the lines of four through each piece gives 7 for X and 10 for O"
    )
    user.press("Space")
    assert panel.words.text() == "After a1, a2."


def test_what_if_best_order_and_practice_work_at_the_depth_in_force(user):
    open_example(user, "A trap")
    user.click((1, 0))
    user.press("Ctrl+I")
    assert user.window.panels.side.aside.heading.text() == "What if F had another value?"
    user.press("Right")
    assert (user.document.tree[1, 0].estimate, nested(user.document.tree[1, 0])) == (3, [2, 4])
    user.press("Esc")
    user.menu("Tree", "Move Order", "Worst Order")
    assert (user.values, len(user.playback.trace.leaves_read)) == ([[[3, 5], [2, 4]], [[6, 7], [-9, -8]]], 4)
    with user.answering("Start"):
        user.menu("Learn", "Practise")
    page = user.window.panels.page_on_top
    click(page.view, qpoint(page.view.layers.spots[0, 0].place.body.centre))
    assert "Right.\nWe go down through" in page.tutor.text.toPlainText()


def test_a_course_or_a_new_tree_deals_with_the_depth(user):
    open_example(user, "A trap")
    user.press("Ctrl+K")
    click(user.focus().window().courses["berkeley"])
    assert (user.focus().window().courses["berkeley"].isChecked(), user.document.tree.settings.depth) == (True, 2)
    user.press("Esc")
    with user.answering("Create", "Don’t Save"):
        user.press("Ctrl+T")
    assert (user.document.tree.settings.cut, user.document.tree.settings.depth) == ("gt", None)


@pytest.mark.parametrize("size", [(800, 575), (1024, 575)])
def test_a_game_fits_a_projector_in_french(user, size):
    def measure(form):
        for _ in range(4):
            QApplication.processEvents()
            assert form.minimumSizeHint().boundedTo(QSize(790, 575)) == form.minimumSizeHint()
            user.press("Down")
        form.close()

    user.menu("View", "Language", "Français")
    with user.answering(measure):
        user.press("Ctrl+Shift+G")
    user.document.load(change_settings(game("connect4", depth=3), depth=2))
    for keys in ("Space", "F8", "Ctrl+Shift+D"):
        user.press(keys)
        user.resize(*size)
        assert user.window.size().toTuple() == size
        buttons = [button for button in user.window.panels.depth_bar.buttons.values() if button.isVisible()]
        assert len(buttons) >= 2
        assert all(button.width() >= button.sizeHint().width() for button in buttons)


def test_in_a_wide_tree_what_lies_beyond_the_limit_is_folded_and_cannot_be_selected(user):
    user.document.load(game("connect4", depth=3))
    user.press("Down Right Down Down F3 F3")
    assert (user.document.current, user.labels.count("49 leaves")) == ((1,), 7)
    assert all(spot.place.shows_board and len(path) < 2 for path, spot in user.canvas.layers.spots.items())
    user.press("Down")
    assert user.document.current == (1,)


def test_the_search_plays_its_own_move_which_can_be_taken_back_while_presenting(user):
    user.document.load(game("nim", "4", take=2))
    user.press("F11 Ctrl+End Ctrl+J Ctrl+J Ctrl+J")
    assert "The game is over. MAX has taken the last match" in user.window.panels.caption.toPlainText()
    assert on_offer(user) == set()
    user.press("Ctrl+Shift+J Ctrl+Shift+J")
    assert user.document.tree.root.board == "|||"


def test_saving_a_game_that_has_gone_on_does_not_replace_its_start_unasked(user, tmp_path):
    file = tmp_path / "lecture.abtree"
    file.write_bytes(start := write_tree(game("nim")))
    user.window.files.open(file)
    user.press("Down Ctrl+J")
    with user.answering("Cancel") as said:
        user.press("Ctrl+S")
    assert ("would lose the starting position" in said[0], file.read_bytes()) == (True, start)
    with user.answering("Overwrite"):
        user.press("Ctrl+S")
    user.press("F2")
    user.type("here\n")
    user.press("Ctrl+S")
    assert read_tree(file.read_bytes()).root.name == "here"


def test_a_subtree_pasted_as_the_whole_tree_still_grows_and_a_typed_one_takes_no_depth(user):
    user.document.load(change_settings(game("tictactoe", depth=2, symmetry=True), depth=1))
    user.click((2,))
    user.press("Ctrl+C Ctrl+Shift+V Ctrl+Down")
    tree = user.document.tree
    assert (tree.root.board, tree.root.height, tree.levels, tree.settings.depth) == (".../.X./...", 2, ("min",), None)

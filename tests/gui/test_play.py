from PySide6.QtTest import QTest

from abgui.formats.tree_reader import read_tree
from abgui.search import Closing, Opening
from abgui.tree.boards import Cell
from tests.support.games import game
from tests.support.user import LEFT, PLAIN, click, qpoint

WINS_AT_ONCE = "......./......./......./......./...OOO./...XXX."


def playing(user, tree):
    user.document.load(tree)
    click(user.window.panels.depth_bar.buttons["play"])
    user.resize(1366, 745)
    return user.window.panels.side.aside


def click_cell(panel, row, column):
    click(panel.board, qpoint(panel.board.drawn.view.centre_of(Cell(row, column))))


def board(panel):
    return panel.board.played.now.root.board


def test_a_click_is_a_round_and_the_tree_is_that_of_the_reply(user):
    panel = playing(user, game("tictactoe", depth=2, symmetry=True))
    assert isinstance(user.window.playback.step, Opening)  # No advice for the user's own move.
    click_cell(panel, 2, 2)  # Symmetry has left that corner out of the tree.
    assert (board(panel), user.document.tree.root.board) == (".../.O./..X", ".../.../..X")
    assert (isinstance(user.window.playback.step, Closing), user.flags) == (True, ["played"])
    assert panel.text.toPlainText().split("\n") == ["The search plays b2.", "You are X, and it is your turn."]
    click_cell(panel, 1, 1)
    assert board(panel) == ".../.O./..X"
    click_cell(panel, 2, 1)
    assert board(panel) == ".../.O./OXX"
    click(panel.take_back)
    assert board(panel) == ".../.O./..X"
    click(panel.done)
    user.press("Ctrl+Shift+B")
    assert board(user.window.panels.side.aside) == ".../.O./..X"
    user.press("Ctrl+Z")
    assert (board(user.window.panels.side.aside), user.document.is_modified) == (".../.../...", False)


def test_the_search_takes_the_quickest_win_and_says_why_it_leaves_the_best_line(user):
    panel = playing(user, game("connect4", WINS_AT_ONCE, depth=3))
    click(panel.swap)
    said = panel.text.toPlainText()
    assert (board(panel).endswith("/..XXXX."), user.window.playback.trace.best_line[0]) == (True, 0)
    assert ("The best line starts with a1. But c1 scores the same" in said, "The search wins." in said) == (True, True)
    assert not panel.move_list.isVisible()


def test_continue_from_here_takes_the_quickest_win_too(user):
    user.document.load(game("connect4", WINS_AT_ONCE, depth=3))
    user.press("Ctrl+End Ctrl+J")
    assert user.document.tree.root.board.endswith("/..XXXX.")


def test_a_move_that_wins_at_once_shows_its_board_and_value_like_its_siblings(user):
    user.document.load(game("connect4", WINS_AT_ONCE, depth=3))
    for size in ((1366, 745), (1024, 577)):
        user.resize(*size)
        assert all(user.window.canvas.layers.spots[(move,)].place.shows_board for move in range(7))
        assert (user.labels.count("1000"), {"c1", "g1"} <= set(user.labels)) == (2, True)
    user.click((6,))
    assert user.document.current == (6,)


def test_matches_are_taken_by_a_click_or_from_the_keyboard_and_a_double_click_is_one_move(user):
    panel = playing(user, game("nim", "7", take=2))
    at = qpoint(panel.board.drawn.view.centre_of(Cell(0, 6)))
    QTest.mouseClick(panel.board, LEFT, PLAIN, at)
    QTest.mouseDClick(panel.board, LEFT, PLAIN, qpoint(panel.board.drawn.view.centre_of(Cell(0, 3))))
    assert board(panel) == "|||||"  # Lost, so it holds out with one match.
    user.press("Right Return")
    user.press("Right Return")
    assert (board(panel), panel.text.toPlainText().endswith("You win.")) == (".", True)


def test_a_tree_with_no_game_offers_no_play(user):
    assert not user.window.commands.named["play"].isVisible()


def test_a_change_of_depth_leaves_the_moves_played_and_they_can_still_be_taken_back(user):
    panel = playing(user, game("tictactoe", depth=3))
    click_cell(panel, 0, 0)
    played = board(panel)
    for _ in range(2):
        user.press("F3")
        assert (board(panel), "played stand" in panel.text.toPlainText()) == (played, True)
    assert panel.board.played.now.settings.depth == 1
    click(panel.take_back)
    assert (board(panel), panel.take_back.isEnabled()) == (".../.../...", False)


def test_swapping_sides_can_be_taken_back_even_when_it_ends_the_game(user):
    panel = playing(user, game("connect4", WINS_AT_ONCE, depth=3))
    click(panel.swap)
    assert "The search wins." in panel.text.toPlainText().split("\n")[0]
    click(panel.take_back)
    assert (board(panel), "You are X" in panel.text.toPlainText()) == (WINS_AT_ONCE, True)


def test_a_game_is_saved_as_the_board_shows_it(user, tmp_path):
    panel = playing(user, game("tictactoe", depth=2))
    click_cell(panel, 0, 0)
    with user.answering(tmp_path / "game.abtree"):
        user.press("Ctrl+S")
    saved = read_tree((tmp_path / "game.abtree").read_bytes())
    assert (saved.root.board, board(panel), user.document.is_modified) == ("X../.O./...", "X../.O./...", False)
    click(panel.take_back)
    assert board(panel) == ".../.../..."

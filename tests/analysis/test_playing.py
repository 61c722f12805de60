import random
from functools import cache

from abgui.analysis.playing import move_to_play, moves_at, moves_open, play_on
from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import write_tree
from abgui.games.catalogue import game_of
from abgui.games.expansion import after_move
from abgui.search.solving import solve
from abgui.tree import Player
from abgui.tree.boards import Cell
from abgui.tree.settings import Estimate
from tests.support.games import LINES, game


def after(board, place):
    return board[:place] + "OX"[board.count(".") % 2] + board[place + 1 :]


@cache
def score(board):
    """For X, with a win worth 1 more for each empty cell."""
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != ".":
            return (1 + board.count(".")) * (1 if board[a] == "X" else -1)
    scores = [score(after(board, place)) for place in range(9) if board[place] == "."]
    return (max if board.count(".") % 2 else min)(scores, default=0)


def unfinished_boards(count):
    rng, boards = random.Random(3), []
    while len(boards) < count:
        board = "." * 9
        for place in rng.sample(range(9), rng.randint(3, 6)):
            board = after(board, place)
        if not any(board[a] == board[b] == board[c] != "." for a, b, c in LINES):
            boards.append(board)
    return boards


def typed(board):
    return "/".join((board[:3], board[3:6], board[6:]))


def test_it_plays_the_quickest_win_and_the_longest_defence_which_the_option_scores():
    differs = 0
    for board in unfinished_boards(80):
        trace = solve(tree := game("tictactoe", typed(board)))
        assert score(tree[move_to_play(trace)].board.replace("/", "")) == score(board)
        assert solve(game("tictactoe", typed(board), sooner=True)).root.value == score(board)
        differs += move_to_play(trace) != trace.best_line[:1]
    assert differs > 5


def test_the_estimate_of_russell_and_norvig_and_the_file_that_keeps_it():
    for board in unfinished_boards(30):
        lines = [sorted(board[place] for place in line) for line in LINES]
        wanted = sum(
            sign * (3 * lines.count([".", mark, mark]) + lines.count([".", ".", mark]))
            for mark, sign in (("X", 1), ("O", -1))
        )
        tree = game("tictactoe", typed(board), depth=1, estimate=Estimate.RUSSELL_NORVIG)
        assert tree.root.estimate == wanted
    assert (read_tree(write_tree(tree)).game, b'"version": 3' in write_tree(tree)) == (tree.game, True)
    assert b'"version": 2' in write_tree(game("tictactoe", depth=1))


def test_at_full_depth_the_search_never_loses_whatever_is_played():
    rng, start = random.Random(1), game("tictactoe", symmetry=True)
    rules = game_of(start)
    for user in [Player.MAX, Player.MIN] * 3:
        played = play_on(start, rules, user)
        while moves := moves_open(played, rules):
            assert len(moves) == played.now.root.board.count(".")
            played = play_on(after_move(played.now, rng.choice(moves), rules), rules, user)
        assert played.now.root.value * user.pick(1, -1) <= 0


def test_a_click_means_a_column_a_take_or_a_split():
    for tree, cell, names in (
        (game("connect4", depth=1), Cell(0, 3), ["d1"]),
        (game("nim", "3,4"), Cell(1, 1), ["b:4→1"]),
        (game("grundy", "7"), Cell(0, 2), ["5+2"]),
        (game("grundy", "6"), Cell(0, 3), []),
    ):
        assert [move.name for move in moves_at(cell, play_on(tree, game_of(tree), Player.MAX), game_of(tree))] == names

import itertools
import random
from contextlib import suppress
from functools import reduce
from operator import xor

import pytest

from abgui.analysis.ordering import best_order
from abgui.explain.language import language
from abgui.games.catalogue import game_of
from abgui.games.connect4 import ConnectFour
from abgui.games.expansion import continue_from, grow
from abgui.games.tictactoe import TicTacToe
from abgui.search.solving import solve
from abgui.support.message import Refusal
from abgui.tree import edits
from abgui.tree.boards import last_move
from abgui.tree.players import Player
from abgui.tree.settings import GameRules, LastMatch
from abgui.tree.tree import Node
from tests.support.games import game, tic_tac_toe
from tests.support.textbook import minimax
from tests.support.trees import nested, random_tree


def grown_from(tree, paths):
    return grow(tree, paths, game_of(tree))


def going_on(tree, path):
    return continue_from(tree, path, game_of(tree))


def distinct(root):
    seen, level = set(), {root}
    while level:
        seen |= level
        level = {child for node in level for child in node.children}
    return seen


def refusal(*arguments, **rules):
    with pytest.raises(Refusal) as caught:
        game(*arguments, **rules)
    return language("en")(caught.value.message)


def test_the_whole_of_tic_tac_toe_has_the_published_counts_and_shares_its_positions():
    tree = game("tictactoe")
    trace, nodes = solve(tree), distinct(tree.root)
    assert (tree.root.size, tree.root.leaves, len({node.board for node in nodes})) == (549_946, 255_168, 5_478)
    assert (trace.root.value, len(trace.leaves_read), tree.root.estimates) == (0, 7_330, 0)
    assert len(nodes) < 3 * 5_478
    assert nested(tree[4, 0]) == nested(tic_tac_toe()[4, 0])


def test_two_moves_of_tic_tac_toe_with_symmetry():
    tree = game("tictactoe", depth=2, symmetry=True)
    worth = {child.move: min(leaf.estimate for leaf in child.children) for child in tree.root.children}
    assert (worth, tree.root.leaves) == ({"a3": -1, "b3": -2, "b2": 1}, 12)
    assert len(solve(best_order(tree)).leaves_read) == 4


def test_connect_four_has_the_published_counts():
    trees = [game("connect4", depth=depth) for depth in range(1, 7)]
    assert [tree.root.leaves for tree in trees] == [7, 49, 343, 2_401, 16_807, 117_649]
    assert [child.estimate for child in trees[0].root.children] == [3, 4, 5, 7, 5, 4, 3]
    assert [child.move for child in trees[1][(3,)].children] == ["a1", "b1", "c1", "d2", "e1", "f1", "g1"]


def has_four(board, mark):
    cells = {(x, y) for y, row in enumerate(board.split("/")) for x, piece in enumerate(row) if piece == mark}
    ways = ((1, 0), (0, 1), (1, 1), (1, -1))
    return any(all((x + n * dx, y + n * dy) in cells for n in range(4)) for x, y in cells for dx, dy in ways)


def test_random_games_of_connect_four_can_be_set_up_at_any_point_and_end_when_they_should():
    rng = random.Random(4)
    for _ in range(60):
        board = "/".join(["." * rng.randint(4, 7)] * rng.randint(4, 6))
        while (root := game("connect4", board, depth=1).root).children:
            assert not (has_four(board, "X") or has_four(board, "O"))
            board = rng.choice(root.children).board
        assert root.value == 1000 * (has_four(board, "X") - has_four(board, "O"))
        assert root.value or "." not in board


def test_grundys_game_from_seven_is_lost():
    tree = game("grundy")
    assert (tree.root.size, solve(tree).root.value) == (24, -1)
    assert [child.move for child in tree.root.children] == ["6+1", "5+2", "4+3"]
    assert [child.move for child in game("grundy", "3,5,5", depth=1).root.children] == ["4+1", "3+2", "2+1"]


def test_nim_agrees_with_the_xor_rule():
    rng = random.Random(1)
    for _ in range(150):
        heaps = [rng.randint(1, 3) for _ in range(rng.randint(1, 3))]
        take, first, last = rng.choice([None, 1, 2]), rng.choice(list(Player)), rng.choice(list(LastMatch))
        tree = game("nim", ",".join(map(str, heaps)), first, take=take, last=last, symmetry=rng.random() < 0.5)
        sizes = [heap % (take + 1) if take else heap for heap in heaps]
        first_wins = reduce(xor, sizes) != 0
        if last == "loses" and max(sizes) <= 1:  # Bouton's rule for the misère game.
            first_wins = not first_wins
        assert solve(tree).root.value == (1 if first_wins == (first == "max") else -1), (heaps, take, last)


def test_nim_takes_from_the_left_fewest_first_and_symmetry_merges_equal_heaps():
    assert [child.move for child in game("nim", "2,2").root.children] == ["a:2→1", "a:2→0", "b:2→1", "b:2→0"]
    assert [child.board for child in game("nim", "2,2", symmetry=True).root.children] == ["|/||", "./||"]


def test_a_tic_tac_toe_board_is_accepted_exactly_if_it_can_arise():
    legal, accepted = {node.board for node in distinct(game("tictactoe").root)}, set()
    rules = TicTacToe(GameRules("tictactoe"))
    for cells in itertools.product("XO.", repeat=9):
        with suppress(Refusal):
            accepted.add(rules.read("{}{}{}/{}{}{}/{}{}{}".format(*cells)))
    assert accepted == legal


@pytest.mark.parametrize(
    ("name", "start", "reason"),
    [
        ("tictactoe", "XX./.../...", "2 X and 0 O"),
        ("tictactoe", "XXX/OOO/...", "both have a line"),
        ("tictactoe", "XXX/OO./O..", "X has a line, but the other player has moved since"),
        ("tictactoe", "X../.?./...", "“?” cannot be on this board"),
        ("tictactoe", "X../..", "not a grid"),
        ("tictactoe", "", "not a grid"),
        ("tictactoe", "../..", "three rows of three"),
        ("connect4", "..../.X../..../....", "b3 has nothing under it"),
        ("connect4", "..../..../X.../O...", "with X first"),
        ("connect4", "X....../OOO...O/OOO..OO/XXXXXXX/......./.......", "nothing under it"),
        ("connect4", "X.....X/X.....X/XOO..OX/XOO.OOX", "ending sooner"),
        ("connect4", ".../.../.../...", "4 to 7 columns"),
        ("nim", "3,-1", "not a list of heaps"),
        ("nim", "9" * 30, "200 matches"),
        ("grundy", "7,0", "no heap is ever empty"),
    ],
)
def test_a_position_that_cannot_arise_is_refused_with_the_reason(name, start, reason):
    assert reason in refusal(name, start, depth=1)


def test_the_board_says_whose_turn_it_is():
    assert game("tictactoe", "x.. ... ...", depth=1).levels == ("min",)
    assert "O’s turn, so MIN starts" in refusal("tictactoe", "X../.../...", Player.MAX)


def test_a_game_that_is_too_large_is_refused_with_a_depth_that_fits():
    assert refusal("connect4").endswith("more than 2,000,000 nodes. A depth of 7 fits.")
    assert refusal("nim", "150", take=1).endswith("more than 100 levels. A depth of 100 fits.")
    assert game("nim", "150", take=1, depth=100).root.height == 100


def test_with_a_depth_every_unfinished_position_has_an_estimate_and_a_win_is_above_them_all():
    nodes = distinct(game("tictactoe", "XX./OO./...", depth=5).root)
    assert all((node.value is None) != (node.estimate is None) for node in nodes)
    assert {node.value for node in nodes} == {None, 100, 0, -100}
    assert max(abs(node.estimate or 0) for node in nodes) <= 8


@pytest.mark.parametrize(
    ("name", "start"), [("tictactoe", "X../.O./..."), ("connect4", None), ("nim", "2,3"), ("grundy", "9")]
)
@pytest.mark.parametrize("symmetry", [False, True])
def test_growing_and_continuing_give_what_building_afresh_does(name, start, symmetry):
    tree, deeper = (game(name, start, depth=depth, symmetry=symmetry) for depth in (2, 3))
    assert grown_from(tree, [()]).root.same_as(deeper.root)
    rest = going_on(tree, (1,))
    assert (rest.levels, rest.root.height, rest.root.move) == (("min",), 2, "")
    assert all(map(Node.same_as, rest.root.children, deeper[(1,)].children))
    assert going_on(grown_from(tree, [()]), (0,)).root.height == 3


def test_one_node_grows_alone_and_edits_are_kept():
    tree = game("tictactoe", depth=2, symmetry=True)
    tree = edits.rename(edits.set_board(edits.set_estimate(tree, (2, 0), 9), (2, 1), "my/own"), (2, 0), "corner")
    grown = grown_from(tree, [(2, 0)])
    assert (grown.root.size - tree.root.size, grown[2, 0].estimate, grown[2, 0].name) == (4, 9, "corner")
    rest = going_on(tree, (2,))
    assert [(child.board, len(child.children)) for child in rest.root.children] == [("O../.X./...", 4), ("my/own", 0)]
    with pytest.raises(Refusal):
        grown_from(tree, [(2, 1)])


def test_a_deleted_part_of_a_whole_game_grows_back_to_the_end():
    tree = game("grundy")
    assert grown_from(edits.delete(tree, [(0, 0), (0, 1)]), [()]).same_as(tree)


def test_a_node_of_any_tree_can_become_the_root_with_its_players():
    for seed in range(60):
        tree = random_tree(seed)
        for path, _ in itertools.islice(tree.root.walk(), 6):
            assert minimax(going_on(tree, path)) == minimax(tree, path)


@pytest.mark.parametrize(
    ("before", "after", "cells"),
    [
        ("X../.../...", "X../.O./...", [(1, 1)]),
        ("X../.../...", ".X./.O./...", []),
        ("X../.../...", "O../.../...", []),
        ("X../.../...", "X../.../.../O..", []),
        ("||/|||", "||/|", [(1, 1), (1, 2)]),
        ("||/|||", "./|||", [(0, 0), (0, 1)]),
        ("||/|||", "|/||", []),
        ("||||/|", "|||/|/|", [(0, 0), (0, 1), (0, 2), (2, 0)]),
    ],
)
def test_the_last_move_is_marked_only_where_one_board_follows_from_the_other(before, after, cells):
    assert sorted(last_move(before, after)) == cells


def test_connect_four_merges_mirror_images_only():
    tree = game("connect4", depth=2, symmetry=True)
    assert [(child.move, len(child.children)) for child in tree.root.children] == [
        ("a1", 7),
        ("b1", 7),
        ("c1", 7),
        ("d1", 4),
    ]


def test_a_small_connect_four_board_is_accepted_exactly_if_it_can_arise():
    legal = {node.board for node in distinct(game("connect4", "..../..../..../....", depth=6).root)}
    stacks = ["".join(pieces) for height in range(5) for pieces in itertools.product("XO", repeat=height)]
    rules, accepted = ConnectFour(GameRules("connect4")), set()
    for columns in itertools.product(stacks, repeat=4):
        if len("".join(columns)) <= 6:
            with suppress(Refusal):
                accepted.add(
                    rules.read("/".join(map("".join, zip(*(stack.rjust(4, ".") for stack in columns), strict=True))))
                )
    assert accepted == legal

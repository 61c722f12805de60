"""Games of other people's making, and ones written here, against what their own code says."""

import sys
from fractions import Fraction

import pytest

from abgui.explain.language import language
from abgui.formats.tree_reader import tree_in_text
from abgui.formats.tree_writer import write_tree
from abgui.games.expansion import continue_from, grow
from abgui.programs.printed_boards import board_in
from abgui.programs.python_game import GameSource, PythonGame
from abgui.resources import resource
from abgui.search.solving import solve
from abgui.support.message import Refusal
from abgui.tree import CHANCE, Player
from tests.support.student_programs import CS50, edited, saved

english = language("en")
TRACK = resource("examples", "my_game.py").read_text(encoding="utf-8")
AIMA = "from aima3.games import *\n"
EASYAI = "from easyAI.games import *\n"

# A player who takes 2 plays again. Whoever takes the last wins.
EXTRA_TURNS = """
class Again:
    initial = ("A", 5)
    def to_move(self, state): return state[0]
    def actions(self, state): return {take for take in (2, 1) if take <= state[1]}
    def result(self, state, take):
        stays = take == 2 or take == state[1]
        return (state[0] if stays else "AB"[state[0] == "A"], state[1] - take)
    def terminal_test(self, state): return state[1] == 0
    def utility(self, state, player): return 1 if state[0] == player else -1
"""
DICE = """
class Dice:
    initial = ("me", None)
    def to_move(self, state): return state[0]
    def actions(self, state): return ["keep", "roll"] if state[0] == "me" else [1, 2, 3, 4, 5, 6]
    def probability(self, state, face): return 1 / 6
    def result(self, state, action):
        return {"keep": ("end", 3), "roll": ("chance", None)}.get(action, ("end", action))
    def is_terminal(self, state): return state[0] == "end"
    def utility(self, state, player): return state[1]
"""
# Russell and Norvig's exercise on four squares, where A starts on 1 and B on 4.
FOUR_SQUARES = """
class Squares:
    initial = (1, 4, "A")
    def to_move(self, s): return s[2]
    def actions(self, s): return [way for way in (1, -1) if 1 <= self._to(s, way) <= 4]
    def _to(self, s, way):
        mine, theirs = s[:2] if s[2] == "A" else s[1::-1]
        return mine + way + (way if mine + way == theirs else 0)
    def result(self, s, way): return (self._to(s, way), s[1], "B") if s[2] == "A" else (s[0], self._to(s, way), "A")
    def is_terminal(self, s): return s[0] == 4 or s[1] == 1
    def utility(self, s, player): return 1 if (s[0] == 4) == (player == "A") else -1
"""


def opened(folder, program, name="", depth=None, estimate=""):
    return PythonGame(GameSource(saved(folder, program, "rules.py"), name, estimate, sys.executable), depth, english)


def built(*arguments, **more):
    with opened(*arguments, **more) as game:
        return game.tree()


def test_the_figure_of_russell_and_norvig(tmp_path):
    tree = built(tmp_path, AIMA, "Fig52Game")
    assert [[leaf.value for leaf in child.children] for child in tree.root.children] == [
        [3, 12, 8],
        [2, 4, 6],
        [14, 5, 2],
    ]
    assert ([child.name for child in tree.root.children], solve(tree).root.value) == (["B", "C", "D"], 3)


@pytest.mark.parametrize("program", [AIMA, EASYAI, CS50], ids=["aima3", "easyAI", "CS50"])
def test_tic_tac_toe_has_its_published_counts(tmp_path, program):
    tree = built(tmp_path, program, "" if program is CS50 else "TicTacToe")
    assert (tree.root.size, tree.root.leaves, solve(tree).root.value) == (549_946, 255_168, 0)
    assert (tree.root.board, tree.root.boards) == (".../.../...", tree.root.size)


def test_easyai_finds_the_same_value_with_its_own_search(tmp_path):
    from easyAI import AI_Player, Negamax
    from easyAI.games import AweleTactical

    search = Negamax(3)
    search(AweleTactical([AI_Player(search), AI_Player(search)]))
    assert solve(built(tmp_path, EASYAI, "AweleTactical", 3)).root.value == search.alpha != 0


def test_the_users_estimate_is_read_at_the_limit(tmp_path):
    program = AIMA + "def middle(state):\n    return sum(x - abs(x - 4) for x, _ in state.board) / 10\n"
    tree = built(tmp_path, program, "ConnectFour", 1, "middle")
    assert [leaf.estimate * 10 for leaf in tree.root.children] == [-2, 0, 2, 4, 4, 4, 4]
    assert tree.root.children[3].board.endswith("/...X...")


def test_a_player_may_move_twice(tmp_path):
    def worth(mover, left):
        after = [(mover if take in (2, left) else -mover, left - take) for take in (1, 2) if take <= left]
        return (max if mover > 0 else min)(worth(*each) for each in after) if left else mover

    tree = built(tmp_path, EXTRA_TURNS)
    assert [(child.move, tree.player((rank,))) for rank, child in enumerate(tree.root.children)] == [
        ("1", Player.MIN),
        ("2", Player.MAX),
    ]
    for start in range(1, 9):
        assert solve(built(tmp_path, edited(EXTRA_TURNS, '"A", 5', f'"A", {start}'))).root.value == worth(1, start)


def test_chance_has_exact_probabilities(tmp_path):
    tree = built(tmp_path, DICE)
    assert (tree.player((1,)), tree[1, 0].probability) == (CHANCE, Fraction(1, 6))
    assert solve(tree).root.value == Fraction(7, 2)


def test_a_position_that_comes_back_ends_its_line_as_a_draw(tmp_path):
    tree = built(tmp_path, FOUR_SQUARES)
    repeats = [node for _, node in tree.root.walk() if node.name.endswith("(repeat)")]
    assert {(node.name, node.value) for node in repeats} == {("(1, 4, A) (repeat)", 0), ("(2, 4, B) (repeat)", 0)}
    assert solve(tree).root.value == 1


def test_the_tree_is_an_ordinary_one_and_the_same_each_time(tmp_path):
    tree = built(tmp_path, CS50, depth=2)
    text = write_tree(tree)
    assert (tree_in_text(text.decode()).same_as(tree), text == write_tree(built(tmp_path, CS50, depth=2))) == (
        True,
        True,
    )
    assert "rules" not in text.decode().replace('"title": "rules"', "")


def test_growing_and_going_on_give_the_trees_that_building_does(tmp_path):
    with opened(tmp_path, TRACK, depth=1, estimate="estimate") as game:
        grown = grow(game.tree(), [()], game)
        rest = continue_from(grown, (0,), game)
    assert grown.root.same_as(built(tmp_path, TRACK, depth=2, estimate="estimate").root)
    assert [[leaf.name for leaf in child.children] for child in rest.root.children] == [["B3", "B4"], ["B4", "B5"]]


@pytest.mark.parametrize(
    "program",
    [
        "tree = []\nfor pair in ((3, 5), (2, 9)):\n    tree.append(list(pair))\n",
        "tree = {name: dict(zip('xy', pair)) for name, pair in zip('BC', ((3, 5), (2, 9)))}\n",
        "class N:\n    def __init__(s, value=None, *kids):\n        s.value, s.children = value, list(kids)\n"
        "tree = N()\nfor pair in ((3, 5), (2, 9)):\n    tree.children.append(N(None, *map(N, pair)))\n",
    ],
)
def test_a_variable_may_hold_the_tree(tmp_path, program):
    root = built(tmp_path, program, "tree").root
    assert [[leaf.value for leaf in child.children] for child in root.children] == [[3, 5], [2, 9]]


@pytest.mark.parametrize(
    ("program", "name", "said"),
    [
        (AIMA, "", "several games: Fig52Game, Fig52Extended, TicTacToe, ConnectFour."),
        (AIMA, "ConnectFour", "Give a smaller depth, such as 4."),
        (TRACK, "Trak", "nothing called “Trak”"),
        (TRACK, "estimate", "not a game that abgui knows"),
        ("x = 1\n", "", "No game was found"),
        (edited(DICE, "def probability", "def odds"), "", "needs a method probability"),
        (edited(DICE, "1 / 6", "1 / 0"), "", "rules.py, line 6: It stops with an error: ZeroDivisionError"),
        (edited(DICE, "return state[1]", "return None"), "", "The game gives None where a value"),
        (edited(TRACK, '"B" if player == "A" else "A"', "chr(ord(player) + 1)"), "", "more than two players: A, B, C"),
        (edited(TRACK, "<= LENGTH", "< LENGTH"), "", "it has no move there"),
        ("tree = {'A': ['B', 3], 'C': [4]}\n", "tree", "tree: "),
        ("tree = [1]\ntree.append(tree)\n", "tree", "leads back into itself"),
    ],
)
def test_a_file_that_gives_no_tree_is_refused_with_the_cause(tmp_path, program, name, said):
    with pytest.raises(Refusal) as caught:
        built(tmp_path, program, name)
    assert said in english(caught.value.message)


@pytest.mark.parametrize(
    ("printed", "board"),
    [
        ("X . O\n. X .\n", "X.O/.X."),
        (" X | O |   \n---+---+---\n   | X |   \n", "XO./.X."),
        ("+---+---+\n| X |   |\n+---+---+\n|   | O |\n+---+---+", "X./.O"),
        ("  a b c\n1 X - -\n2 - O -\n3 - - -\nX to play", "X../.O./..."),
        ("|||\n|\n", "|||/|"),
        ("3 4 5", ""),
        ("12 left\nA to play", ""),
    ],
)
def test_a_state_is_a_board_only_where_it_prints_as_one(printed, board):
    assert board_in(printed) == board


def test_after_an_extra_turn_each_level_is_named_for_whoever_plays_there(tmp_path):
    with opened(tmp_path, edited(EXTRA_TURNS, '"A", 5', '"A", 8'), depth=2) as game:
        for path in [(0,), (1,), (1, 1), (0, 1)]:
            rest = continue_from(game.tree(), path, game)
            inner = [(at, node) for at, node in rest.root.walk() if node.value is None]
            assert all((rest.player(at) is Player.MAX) == node.name.startswith("(A") for at, node in inner)
            assert all(any(len(at) == depth and not node.player for at, node in inner) for depth in range(3))


@pytest.mark.parametrize("depth", [None, 5])
def test_going_on_marks_the_repeats_that_building_from_there_does(tmp_path, depth):
    with opened(tmp_path, FOUR_SQUARES, depth=depth) as game:
        rest = continue_from(game.tree(), (0,), game)
    afresh = built(tmp_path, edited(FOUR_SQUARES, 'initial = (1, 4, "A")', 'initial = (2, 4, "B")'), depth=depth)
    assert [node.name for _, node in rest.root.walk()] == [node.name for _, node in afresh.root.walk()]


def test_a_third_is_a_third_and_any_other_float_has_twelve_digits(tmp_path):
    tree = built(tmp_path, edited(DICE, "return state[1]", "return state[1] / 3 * (state[1] < 6) or 2 ** 0.5"))
    assert (tree[1, 1].value, str(tree[1, 5].value)) == (Fraction(2, 3), "1.41421356237")


def test_a_finished_tree_takes_no_depth(tmp_path):
    with pytest.raises(Refusal, match="no estimates at depth"):
        built(tmp_path, "tree = [[3, 5], [2, 9]]", "tree", depth=1)

"""Estimates, boards, the depth and the game, in every format."""

import json
from decimal import Decimal
from fractions import Fraction

import pytest

from abgui.explain.language import language
from abgui.formats.reading import read_any
from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import write_tree
from abgui.formats.writing import write_as
from abgui.search.solving import solve
from abgui.support.message import Refusal
from abgui.tree.edits import change_settings
from abgui.tree.settings import GameRules
from abgui.tree.values import INF
from tests.support.games import game
from tests.support.trees import DATA, random_position

BOARDS = (
    "",
    "",
    "X../.O./...",
    "|||//|",
    "/",
    "12/34",
    "1/2",
    '"\\/#',
    "♞ é/&amp;",
    "a\nb",
    " ",
    "/* */",
    "inf",
    "MAX",
)


def test_the_sample_of_version_2_opens_whole_and_is_written_back_the_same():
    data = (DATA / "version-2" / "game.abtree").read_bytes()
    tree = read_tree(data)
    assert (tree.game, tree.settings.depth) == (GameRules("nim", 2, symmetry=True, take=2, last="loses"), 1)
    assert [(node.board, node.estimate, node.value) for _, node in tree.root.walk()] == [
        ("|||", 0, None),
        ("||", Fraction(1, 3), None),
        ("|", Decimal("-0.5"), None),
        (".", None, -1),
        ("♞.X/O é", -INF, None),
        (".", None, None),
    ]
    assert write_tree(tree) == data


@pytest.mark.parametrize("suffix", [".abtree", ".txt", ".dot"])
def test_every_format_keeps_estimates_and_boards(suffix):
    for seed in range(200):
        tree = random_position(seed, boards=BOARDS)
        back = read_any(write_as(tree, suffix).data).tree
        assert back.same_as(tree) if suffix == ".abtree" else back.root.same_as(tree.root)


@pytest.mark.parametrize("suffix", [".txt", ".dot"])
def test_text_formats_keep_a_games_moves_and_say_what_they_lose(suffix):
    tree = change_settings(game("connect4", depth=3), depth=2)
    data, lost = write_as(tree, suffix)
    assert language("en")(lost) == "the depth limit and the game’s rules"
    assert read_any(data).tree.root.same_as(tree.root)


def test_a_game_that_is_opened_shares_its_equal_positions():
    tree = read_tree(write_tree(game("tictactoe", depth=4)))
    assert tree[0, 0, 0, 0] is tree[2, 1, 0, 0]


def file_with(**keys):
    return json.dumps({"format": "abgui-tree", "version": 2, "tree": 1} | keys).encode()


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"tree": {"board": "X", "value": 1, "estimate": 2}}, "both “value” and “estimate”"),
        ({"tree": {"children": [{"board": "X"}]}}, "either “children” or “value”, and not both. (node 1)"),
        ({"tree": {"board": "X", "children": []}}, "at least one node"),
        ({"tree": {"board": 3, "value": 1}}, "a text in quotes"),
        ({"tree": {"board": "." * 1001, "value": 1}}, "at most 1,000 characters"),
        ({"tree": {"board": "X", "estimate": "high"}}, "a number without quotes"),
        ({"settings": {"depth": 0}}, "a whole number, 1 or more"),
        ({"settings": {"depth": 1.5}}, "a whole number, 1 or more"),
        ({"game": {"depth": 2}}, "“name” is missing"),
        ({"game": {"name": "nim", "symmetry": 1}}, "true or false"),
    ],
)
def test_what_is_wrong_is_refused_with_its_place(keys, said):
    with pytest.raises(Refusal) as caught:
        read_tree(file_with(**keys))
    assert said in language("en")(caught.value.message)
    assert language("en")(caught.value.message).startswith("Line 1, column")


def test_a_game_that_is_not_known_is_kept_and_the_tree_still_solves():
    tree = read_tree(file_with(game={"name": "othello"}, tree={"board": "XO", "children": [{"estimate": 4}]}))
    assert (solve(tree).root.value, json.loads(write_tree(tree))["game"]) == (4, {"name": "othello"})


@pytest.mark.parametrize(
    "uses",
    [
        {"tree": {"board": "X", "value": 1}},
        {"tree": {"estimate": 1}},
        {"settings": {"depth": 1}},
        {"game": {"name": "nim"}},
        {},
    ],
)
def test_a_file_is_of_version_2_only_if_it_uses_something_new(uses):
    assert json.loads(write_tree(read_tree(file_with(**uses))))["version"] == (2 if uses else 1)

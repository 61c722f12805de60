"""Trees of payoffs in files, and as people type them."""

import json
from dataclasses import replace
from decimal import Decimal

import pytest

from abgui.explain.language import language
from abgui.formats.reading import read_any
from abgui.formats.rows import parse_payoff_row
from abgui.formats.tree_writer import write_tree
from abgui.formats.writing import write_as
from abgui.support.message import Refusal
from tests.support.commands import abgui
from tests.support.payoffs import maxn, payoff_tree, payoffs_of, random_payoff_tree, who_plays
from tests.support.trees import DATA

PAIRS = [[(3, 8), (8, 3)], [(5, 5), (2, 10)]]


def read(text):
    return read_any(text.encode()).tree


def test_the_sample_files_open_whole_and_are_written_back_the_same():
    data = (DATA / "version-3" / "payoffs.abtree").read_bytes()
    tree = read_any(data).tree
    assert (tree.players, tree.levels, tree.settings.order) == (("Ann", "Bob", "Ève"), (2, "chance"), "rtl")
    assert (tree[(0, 0)].payoffs, tree[(1,)].player) == ((1, Decimal("2.5"), -3), 1)
    negamax = (DATA / "version-3" / "negamax.abtree").read_bytes()
    assert read_any(negamax).tree.settings.notation == "negamax"
    assert (write_tree(tree), write_tree(read_any(negamax).tree)) == (data, negamax)


def test_a_file_gives_back_the_tree():
    for tree in map(random_payoff_tree, range(60)):
        assert read_any(write_tree(tree)).tree.same_as(tree)


@pytest.mark.parametrize("suffix", [".txt", ".dot"])
def test_text_and_dot_give_back_the_same_game(suffix):
    for tree in map(random_payoff_tree, range(60)):
        back = replace(read_any(write_as(tree, suffix).data).tree, settings=tree.settings)
        inner = [path for path, node in tree.root.walk() if node.children]
        assert (back.players, payoffs_of(back.root), maxn(back)) == (tree.players, payoffs_of(tree.root), maxn(tree))
        assert [who_plays(back, path) for path in inner] == [who_plays(tree, path) for path in inner]


@pytest.mark.parametrize("suffix", [".txt", ".dot"])
def test_names_that_text_cannot_hold_are_reported_and_the_tree_still_opens(suffix):
    written = write_as(replace(payoff_tree(PAIRS, 2), players=("Ann", "R&D")), suffix)
    assert (len(written.lost), payoffs_of(read_any(written.data).tree.root)) == (1, PAIRS)


@pytest.mark.parametrize(
    "text",
    [
        "players = 2\n[[(3, 8), (8, 3)], [(5, 5), (2, 10)]]",
        "joueurs\N{NO-BREAK SPACE}: 2\n[[(3,\N{NO-BREAK SPACE}8), (8, 3)], [(5, 5), (2, 10)]]",
        "2\N{NARROW NO-BREAK SPACE}joueurs\n[[(3, 8), (8, 3)], [(5, 5), (2, 10)]]",
        "# Joueurs : Anne et Bob\n[[(3 ; 8), (8 ; 3)], [(5 ; 5), (2 ; 10)]]",
        "players = 2\n(((3, 8), (8, 3)), ((5, 5), (2, 10)))",
        "tree = [[(3,8),(8,3)],[(5,5),(2,10)]]\n# players: Ann, Bob",
        "players: 2\nA\n  B\n    (3, 8)\n    (8, 3)\n  C\n    (5, 5)\n    (2, 10)\n",
    ],
)
def test_a_typed_tree_that_names_its_players_has_payoffs(text):
    assert payoffs_of(read(text).root) == PAIRS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (str(PAIRS), "players = 2"),
        (f"players = 3\n{PAIRS}", "each leaf needs 3 payoffs"),
        ("players = 2\n[(1, 2), 5]", "each leaf needs 2 payoffs"),
        ("players = 7\n[(1, 2), (3, 4)]", "from 2 to 6 players"),
        ("players = Ann, Ann\n[(1, 2), (3, 4)]", "Two players are called"),
    ],
)
def test_what_is_ambiguous_or_does_not_fit_is_refused_with_its_cause(text, cause):
    result = abgui("solve", "-", stdin=text)
    assert (result.returncode, cause in result.stderr) == (1, True), result.stderr


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"tree": {"children": [{"payoffs": [1, 2]}]}}, "players’ names"),
        ({"players": ["A", "B"], "tree": {"children": [{"payoffs": [1, 2, 3]}]}}, "needs 2 payoffs"),
        ({"players": ["A", "B"], "tree": {"children": [4]}}, "needs 2 payoffs"),
        ({"players": ["A", "B"], "levels": [3], "tree": {"payoffs": [1, 2]}}, "from 1 to 2"),
        ({"players": ["A", "B"], "levels": ["max"], "tree": {"payoffs": [1, 2]}}, "from 1 to 2"),
    ],
)
def test_a_file_whose_leaves_or_levels_do_not_fit_its_players_is_refused(fields, cause):
    with pytest.raises(Refusal) as refusal:
        read(json.dumps({"format": "abgui-tree", "version": 3} | fields))
    assert cause in language("en")(refusal.value.message)


@pytest.mark.parametrize("text", ["3 8 8 3", "(3, 8) (8, 3)", "3\t8\n8\t3\n", "3,8\n8,3", "(3;8);(8;3)"])
def test_a_row_fills_several_leaves(text):
    assert parse_payoff_row(text, 2, decimal_comma=False) == [(3, 8), (8, 3)]

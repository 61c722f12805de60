import json
from decimal import Decimal
from fractions import Fraction

import pytest

from abgui.explain.language import language
from abgui.formats.reading import read_any, read_text
from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import write_tree
from abgui.formats.writing import write_as
from abgui.search.solving import solve
from abgui.support.message import Refusal
from abgui.tree import edits
from abgui.tree.probabilities import parse_probabilities
from tests.support.chance import random_chance_tree, typed
from tests.support.trees import DATA


def file_with(tree, **more):
    return json.dumps({"format": "abgui-tree", "version": 2, "tree": tree, **more}).encode()


def refusal(read, data):
    with pytest.raises(Refusal) as refused:
        read(data)
    return language("en")(refused.value.message)


def kinds_and_numbers(tree):
    return [(node.children and tree.player(path), node.value, node.probability) for path, node in tree.root.walk()]


def test_the_sample_of_version_2_opens_whole_and_is_written_back_the_same():
    data = (DATA / "version-2" / "chance.abtree").read_bytes()
    tree = read_tree(data)
    assert [tree.player(path) for path in [(), (0,), (0, 0), (1,), (1, 0)]] == ["min", "chance", "max", "max", "chance"]
    assert [tree[path].probability for path in [(0,), (0, 0), (0, 1)]] == [Decimal("0.7"), Fraction(1, 6), None]
    assert (solve(tree).root.value, write_tree(tree)) == (2, data)


@pytest.mark.parametrize(
    ("levels", "below"),
    [(["chance"], "max min"), (["max", "chance"], "min max"), (["max", "min", "chance", "chance"], "max min")],
)
def test_below_the_levels_the_opponent_of_the_last_player_comes_first(levels, below):
    tree = read_tree(file_with(1, levels=levels))
    assert [tree.level(len(levels) + more) for more in (0, 1)] == below.split()


def test_swapping_or_keeping_a_subtree_leaves_chance_where_it_is():
    tree = typed("max(chance(min(1, 2), 3), 4)")
    assert [edits.swap_players(tree).level(depth) for depth in range(3)] == ["min", "chance", "max"]
    assert edits.make_root(tree, (0,)).level(1) == "min"
    assert edits.swap_players(typed("chance([1, 2], 3)")).level(1) == "min"


def test_a_probability_stays_on_its_edge_when_a_node_is_put_above_or_in_the_place_of_an_empty_leaf():
    tree = typed("chance(0.9: ?, 2)")
    above = edits.insert_above(tree, (0,))
    assert (above[0,].probability, above[0, 0].probability) == (Decimal("0.9"), None)
    assert edits.graft(tree, (0,), [typed("[1, 2]").root])[0,].probability == Decimal("0.9")


@pytest.mark.parametrize("probability", [0, -0.5, 1.5, "inf"])
def test_an_impossible_probability_is_refused_by_its_place(probability):
    said = refusal(read_tree, file_with({"children": [1, {"probability": probability, "value": 2}]}))
    assert "A probability is above 0 and at most 1" in said
    assert said.startswith("Line 1, column")
    assert said.endswith("(node 2)")


def test_probabilities_are_read_as_people_type_them():
    assert parse_probabilities("1 / 6; 0,9 12,5 % 100%, .5") == [
        Fraction(1, 6),
        Decimal("0.9"),
        Decimal("0.125"),
        1,
        0.5,
    ]
    assert "which 120% is not" in refusal(parse_probabilities, "120%")
    assert "“half” is not a probability" in refusal(parse_probabilities, "half")


@pytest.mark.parametrize("suffix", [".abtree", ".txt", ".dot"])
def test_every_format_keeps_chance_and_probabilities(suffix):
    for seed in range(150):
        tree = random_chance_tree(seed)
        assert kinds_and_numbers(read_any(write_as(tree, suffix).data).tree) == kinds_and_numbers(tree)


@pytest.mark.parametrize("suffix", [".txt", ".dot"])
def test_names_that_look_like_chance_or_like_a_probability_come_back_as_names(suffix):
    tree = edits.rename(edits.rename(typed("max(chance(2, 4), 1)"), (0, 0), "0.9"), (), "Chance")
    back = read_any(write_as(tree, suffix).data).tree
    assert (back.root.name, back[0, 0].name, solve(back).root.value) == ("Chance", "0.9", 3)


@pytest.mark.parametrize(
    "as_released",
    [
        '[("Chance", [2, 4]), 1]',
        'digraph {\n levels="MAX";\n n1 [shape=triangle, label=""]; n2 [shape=invtriangle, label="Chance"];\n'
        ' n3 [label="2"]; n4 [label="4"]; n5 [label="1"]; n1 -> n2; n2 -> n3; n2 -> n4; n1 -> n5 }',
    ],
)
def test_a_node_that_the_first_release_wrote_with_the_name_chance_is_still_mins(as_released):
    tree = read_text(as_released).tree
    assert (tree[0,].name, solve(tree).root.value) == ("Chance", 2)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("max(chance(10,8,3),chance(2,15,7),chance(6,5,4))", 8),
        ('("max", [("chance", [2, 4]), 1])', 3),
        ("hasard([1, 2], [3, 4])", 3),
        ("max(avg(2, 4), 1)", 3),
        ("chance((0.25, 9), (0.75, min(1, 2)))", 3),
        ("ChanceNode([(9, 1/4), (1, 3/4)])", 3),
        ("graph TD\n A((Chance)) -->|25%| 9\n A -- 3/4 --> 1", 3),
        ('digraph { A [player=chance]; A -> 9 [probability="1/4"]; A -> 1 }', 3),
        ("S (MAX)\n  P (HASARD)\n    [1/4] 8\n    [3/4] 0\n  Q (CHANCE)\n    [90%] 1\n    [10%] 21\n", 3),
        ("A: B, 1\nB (chance): 2, 4", 3),
        ('digraph { A [label=chance]; A -> 10 [label="0.9"]; A -> 0 [label="0.1"] }', 9),
        ("D (CHANCE)\n  [1] 3\n  [2] 6\n  [3] 0", 3),
        ("A\n  Bonne chance\n    2\n    4\n  1", 2),
    ],
)
def test_chance_is_read_in_each_typed_form(text, value):
    assert solve(read_text(text).tree).root.value == value


@pytest.mark.parametrize(
    "text", ["chance((0.9, 2), (0.2, 3))", "chance((0.9, 0.5), (0.1, 0.5))", "avg(0.9, 2, 0.1, 3)"]
)
def test_numbers_that_could_be_probabilities_or_leaves_are_refused(text):
    assert "chance(0.9: 2, 0.1: 3)" in refusal(read_text, text)


@pytest.mark.parametrize("text", ["chance(90: 2, 10: 30)", "chance(1: 4, 0: 20)", "A (CHANCE)\n  [120%] 1\n  2"])
def test_a_weight_that_is_no_probability_is_refused(text):
    assert "is read as a probability. A probability is above 0" in refusal(read_text, text)

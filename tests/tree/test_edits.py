import random
from collections import Counter
from dataclasses import fields, replace

import pytest

from abgui.analysis.ordering import best_order, worst_order
from abgui.explain.language import language
from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import write_tree
from abgui.support.message import Refusal
from abgui.tree import bulk_edits, edits
from abgui.tree.names import Names
from abgui.tree.navigation import neighbour, next_leaf
from abgui.tree.players import Player
from abgui.tree.settings import GameRules
from abgui.tree.tree import Node, Tree
from tests.support.trees import lesson, nested, random_position, random_tree, regular, tree_of


def test_an_edit_shares_what_it_does_not_touch():
    before = lesson()
    after = edits.set_value(before, (0, 0, 1), 30)
    assert (before[0, 0, 1].value, after[0, 0, 1].value) == (3, 30)
    assert after[(1,)] is before[(1,)]


def test_a_leaf_hands_its_value_to_its_first_child():
    assert nested(edits.add_node(tree_of([1, 2]), (1, 0)).root) == [1, [2]]


def test_a_parent_that_loses_its_children_is_an_empty_leaf():
    assert nested(edits.delete(tree_of([[1, 2], 3]), [(0, 0), (0, 1)]).root) == [None, 3]
    assert nested(edits.delete(tree_of([[1, 2], 3]), [(), (1,)]).root) is None


@pytest.mark.parametrize(
    ("path", "parent", "index", "result"),
    [
        ((0,), (), 2, [[2, 3], 1, 4]),
        ((2,), (), 0, [4, 1, [2, 3]]),
        ((0,), (1,), 1, [[2, 1, 3], 4]),
        ((1, 0), (), 3, [1, [3], 4, 2]),
    ],
)
def test_a_subtree_lands_where_it_was_sent(path, parent, index, result):
    tree = tree_of([1, [2, 3], 4])
    moved = edits.move(tree, path, parent, index)
    assert nested(moved.root) == result
    assert moved[edits.landing(path, parent, index)] is tree[path]


def test_flipping_a_level_leaves_the_others():
    tree = edits.flip_level(tree_of([[[1]]]), 0)
    assert [tree.level(depth) for depth in range(4)] == ["min", "min", "max", "min"]


def test_swapping_changes_every_player():
    for seed in range(40):
        tree = random_tree(seed)
        swapped = edits.swap_players(tree)
        assert all(swapped.player(path) != tree.player(path) for path, _ in tree.root.walk())


def test_an_edit_cannot_pass_the_depth_limit():
    tree = Tree()
    for depth in range(1, 101):
        tree = edits.add_node(tree, (0,) * depth)
    with pytest.raises(Refusal):
        edits.add_node(tree, (0,) * 101)


def test_unnamed_nodes_are_lettered_breadth_first_around_names_in_use():
    names = Names(edits.rename(tree_of([[1, 2], 3]), (0, 1), "B"))
    assert [names.shown(path) for path in [(), (0,), (1,), (0, 0), (0, 1)]] == ["A", "C", "D", "E", "B"]


def test_past_zz_nodes_go_by_their_path():
    names = Names(tree_of(regular([2, 400])))
    assert (names.shown((1, 298)), names.shown((1, 299))) == ("ZZ", "2.300")


def test_a_repeated_name_is_spoken_with_its_path():
    tree = edits.rename(edits.rename(tree_of([1, 2]), (0,), "x"), (1,), "x")
    assert (Names(tree).shown((1,)), language("en")(Names(tree).spoken((1,)))) == ("x", "x (2)")


def test_neighbours_and_leaves_are_found_across_subtrees():
    tree = tree_of([[1, 2], 3, [4, [5]]])
    assert [neighbour(tree, (0, 1), 1), neighbour(tree, (2, 0), -1), neighbour(tree, (2, 1), 1)] == [
        (2, 0),
        (0, 1),
        None,
    ]
    assert [next_leaf(tree, path) for path in [(0, 1), (2, 0), (2, 1, 0)]] == [(1,), (2, 1, 0), None]


def test_a_copy_keeps_every_field_and_each_counts_in_a_comparison():
    filled = {"children": (Node(),), "value": 3, "name": "x", "move": "left", "player": Player.MIN}
    filled |= {"estimate": 4, "board": "X.", "probability": 1, "payoffs": (1, 2)}
    assert list(filled) == [field.name for field in fields(Node) if field.init]
    node = Node(**filled)
    for key in filled:
        copy = node.copy_with(**{key: getattr(Node(), key)})
        gone = [key, "payoffs"] if key == "value" else [key]  # Emptying a leaf empties it of either.
        assert {other: getattr(copy, other) for other in filled} == filled | {
            each: getattr(Node(), each) for each in gone
        }
        assert not copy.same_as(node)


def positions(tree):
    return Counter((node.board, node.estimate) for _, node in tree.root.walk() if node.board)


def every_edit(tree, path):
    """Each with the subtrees and the single nodes that it is meant to remove or add."""
    node, parent, nothing = tree[path], path[:-1], Counter()
    itself, subtree = Counter([(node.board, node.estimate)]), positions(Tree(node))
    for edited in (
        edits.add_node(tree, (*path, 0)),
        edits.insert_above(tree, path),
        edits.move(tree, path, (), 0),
        edits.graft(tree, path, [Node(value=1)]),
        edits.rename(tree, path, "x"),
        edits.label_move(tree, path, "x"),
        edits.set_player(tree, [path], Player.MIN),
        edits.flip_level(tree, len(parent)),
        edits.swap_players(tree),
        edits.change_settings(tree, cut="ge"),
        edits.widen_range(tree),
        bulk_edits.add_children_to_level(tree, len(path), 2),
        bulk_edits.mirror(tree, [()]),
        bulk_edits.letter_afresh(bulk_edits.fix_letters(tree)),
        best_order(tree),
        worst_order(tree),
    ):
        yield edited, nothing, nothing
    yield edits.delete(tree, [path]), subtree, nothing
    yield edits.duplicate(tree, [path]), nothing, subtree
    yield edits.make_root(tree, path), positions(tree), subtree
    if node.children:
        yield edits.unwrap(tree, path), itself, nothing


def test_every_edit_keeps_the_estimates_the_boards_the_depth_and_the_game():
    boards = [f"X{number}/O." for number in range(500)]
    for seed in range(30):
        tree = replace(random_position(seed, boards=boards), game=GameRules("nim", 3, take=2))
        paths = [path for path, _ in tree.root.walk() if path]
        for path in random.Random(seed).sample(paths, min(2, len(paths))):
            for edited, removed, added in every_edit(tree, path):
                assert positions(edited) == positions(tree) - removed + added
                assert (edited.settings.depth, edited.game) == (tree.settings.depth, tree.game)
                assert read_tree(write_tree(edited)).same_as(edited)


def test_filling_leaves_keeps_each_an_estimate_or_a_value():
    tree = Tree(Node((Node(estimate=1, board="X"), Node(value=2), Node())))
    filled = bulk_edits.fill_from(tree, (0,), [7, 8, 9]).root.children
    assert [(leaf.estimate, leaf.value, leaf.board) for leaf in filled] == [
        (7, None, "X"),
        (None, 8, ""),
        (None, 9, ""),
    ]


def test_with_boards_no_node_is_lettered_like_a_player():
    tree = edits.set_board(tree_of([0] * 30), (), "X./.O")
    assert [Names(tree).shown((index,)) for index in (12, 13, 20, 21)] == ["N", "P", "W", "Y"]

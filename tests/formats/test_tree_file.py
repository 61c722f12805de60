import json
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from abgui.explain.language import language
from abgui.formats import exact_json, tree_reader
from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import write_tree
from abgui.support.message import Refusal
from abgui.tree import edits
from abgui.tree.settings import Settings
from abgui.tree.tree import Node, Tree
from abgui.tree.values import INF
from tests.support.trees import DATA, LESSON, lesson, nested, random_tree

EVERYTHING = DATA / "version-1" / "everything.abtree"


def file_with(tree, more=""):
    return f'{{"format": "abgui-tree", "version": 1,{more}\n"tree": {tree}}}'.encode()


def refusal(data, code="en"):
    with pytest.raises(Refusal) as caught:
        read_tree(data)
    return language(code)(caught.value.message)


def test_a_version_1_file_opens_whole_and_is_written_back_the_same():
    tree = read_tree(EVERYTHING.read_bytes())
    assert nested(tree.root) == [[Decimal("0.1"), Fraction(1, 3), -INF, None], INF, None, -7]
    assert (tree.title, tree.notes, tree.levels) == (
        "Nœud é α",
        "Two lines,\nand <b>no</b> markup.",
        ("min", "min", "max"),
    )
    assert tree.settings == Settings("minimax", "window", "ge", "rtl", "hard", (-INF, Decimal("99.5")))
    assert (tree[(0,)].move, tree[(0,)].player, tree[(2,)].name) == ("a1", "max", "x")
    assert write_tree(tree) == EVERYTHING.read_bytes()


def test_a_version_2_file_opens_whole_and_is_written_back_the_same():
    data = (DATA / "version-2" / "test-before.abtree").read_bytes()
    tree = read_tree(data)
    assert (nested(tree.root), tree.settings) == ([[3, 5], [2, 9]], Settings(notation="window", test="before"))
    assert write_tree(tree) == data


def test_save_then_open_changes_nothing():
    for seed in range(300):
        tree = random_tree(seed, labels=("", "", "Nœud é α", '"\\\n', "<b>x</b>"))
        data = write_tree(tree)
        assert read_tree(data).same_as(tree)
        assert write_tree(read_tree(data)) == data
        assert json.loads(data)["version"] == (2 if tree.settings.test == "before" else 1)


@given(st.text(st.characters()) | st.just("\ud800"))
def test_any_name_survives_saving(name):
    assert read_tree(write_tree(edits.rename(lesson(), (), name))).root.name == name


def test_the_deepest_tree_opens_again_and_a_deeper_one_is_refused():
    node = Node(value=1)
    for _ in range(100):
        node = Node((node,))
    assert read_tree(write_tree(Tree(node))).root.height == 100
    for depth in (101, 100_000):
        assert "at most 100 levels" in refusal(file_with('{"children": [' * depth + "1" + "]}" * depth))


def test_too_many_nodes_are_refused():
    assert "at most 2,000,000 nodes" in refusal(file_with('{"children": [' + "0," * 1_999_999 + "0]}"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_other_encodings_and_line_ends_give_the_same_tree(encoding):
    assert read_tree(LESSON.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding)).same_as(lesson())


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (
            file_with('{"children": [1, {"name": "x",\n  "childern": [2]}]}'),
            "Line 3, column 3: The key “childern” is unknown. Did you mean “children”? (node 2)",
        ),
        (file_with('{"value": 1, "value": 2}'), "Line 2, column 22: The key “value” appears twice."),
        (file_with("1", '"version": 1,'), "“version” appears twice"),
        (file_with('{"name": "x"}'), "either “children” or “value”"),
        (file_with('{"value": 1, "children": [1]}'), "either “children” or “value”"),
        (file_with('{"children": []}'), "at least one node"),
        (file_with('{"children": [[1, 2]]}'), "a list is not. (node 1)"),
        (file_with('{"children": [1, true]}'), "but found true. (node 2)"),
        (file_with('{"children": [1, NaN]}'), "but found NaN"),
        (file_with('"1/0"'), "denominator"),
        (file_with("1e999999999"), "at most 100 digits"),
        (file_with('{"name": 3, "value": 1}'), "Expected a text in quotes, but found 3."),
        (file_with("1", '"levels": ["max", "mix"],'), 'column 57: Expected "max", "min" or "chance", but found "mix".'),
        (file_with("1", '"settings": {"cut": "gt", "returns": "hard"},'), "another algorithm"),
        (file_with("1", '"settings": {"range": [5, 1]},'), "starts at 5, above its end"),
        (file_with("1", '"settings": {"colour": 1},'), "The keys allowed here are algorithm, notation"),
        (file_with('{"children": [1, 2,]}'), "a comma too many"),
        (file_with('{"children": [1 2]}'), "Line 2, column 25: A comma"),
        (file_with("1")[:-1], "ends too soon"),
        (b'{"format": "abgui-tree", "chance": 1e999, "version": 4}', "newer abgui (file version 4)"),
        (b'{"format": "abgui-tree", "version": "1", "tree": 1}', "a version number from 1 to 3"),
        (b'{"format": "abgui-tree", "version": 1}', "“tree” is missing"),
        (b'{"format": "other", "version": 7}', "not an abgui tree file"),
        (b" \n", "no tree in it"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
    ],
)
def test_a_bad_file_is_refused_by_cause_and_place(data, words):
    assert words in refusal(data)
    assert refusal(data, "fr") != refusal(data)


@given(
    st.integers(0, 500), st.integers(0, 12), st.sampled_from([b"", *(bytes([byte]) for byte in b'[]{},:"\\0-e\xff')])
)
def test_a_damaged_file_is_a_tree_or_a_refusal(start, length, patch):
    data = EVERYTHING.read_bytes()
    try:
        tree = read_tree(data[:start] + patch + data[start + length :])
    except Refusal as refused:
        assert language("fr")(refused.message)
    else:
        assert read_tree(write_tree(tree)).same_as(tree)


@pytest.mark.parametrize("chunk", [1, 7, 2**20])
def test_nodes_are_counted_exactly_before_parsing(monkeypatch, chunk):
    monkeypatch.setattr(exact_json, "_CHUNK", chunk)
    trees = [random_tree(seed, labels=("", "é,[{:", '\\"', '",\\', '"levels": [,,')) for seed in range(20)]
    for tree in (read_tree(EVERYTHING.read_bytes()), *trees):
        data = write_tree(tree)
        with monkeypatch.context() as patch:
            patch.setattr(tree_reader, "MAX_NODES", max(tree.root.size, len(tree.levels)))
            assert read_tree(data).same_as(tree)
            if tree.root.size > len(tree.levels):
                patch.setattr(tree_reader, "MAX_NODES", tree.root.size - 1)
                assert " nodes." in refusal(data + b"not parsed")


def test_endless_levels_and_keys_are_refused_before_parsing(monkeypatch):
    monkeypatch.setattr(tree_reader, "MAX_NODES", 10)
    assert " levels." in refusal(file_with("1", '"levels": [' + '"max",' * 20 + "],"))
    assert " nodes." in refusal(file_with("1", '"a": 1,' * 200))

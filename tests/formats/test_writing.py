import json
import shutil
import subprocess
from dataclasses import replace

import pytest

from abgui.explain.language import language
from abgui.export.suffixes import SUFFIXES
from abgui.formats import writing
from abgui.formats.reading import read_any
from abgui.formats.writing import write_as
from abgui.support import progress
from abgui.support.message import Refusal
from abgui.tree.players import Player
from abgui.tree.settings import Settings
from abgui.tree.tree import Node, Tree
from tests.support.trees import lesson, random_tree, regular, tree_of

LABELS = [
    *("", "", "", "A", "A", "é α", "4", "-1/3", "1e999", "inf", "MAX", "min", "None", "?", "nan", "node", "list", "_"),
    *(" a ", "B (MIN)", "x = 4", '"', "it's", "\\", "\\n", "\\N", "a\nb", "\r", "\t", "\0", "\ud800", "&amp;", "“x”"),
    *("# a", "a // b", "[1, 2]", "a;b", "```", "\n```\n", "a\xa0b", "\u2028", "a + b", "😀", "1 2, 3", "root MIN"),
    *('{"format": "abgui-tree"', "<b>", "a" * 4000),
]
needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz's dot is not installed")


def without_moves(node, below):
    children = tuple(without_moves(child, below) for child in node.children) if below else node.children
    return Node(children, node.value, node.name, "", node.player)


def assert_reads_back(tree, suffix):
    data, lost = write_as(tree, suffix)
    lost = set(map(language("en"), lost))
    expected = replace(
        tree,
        root=without_moves(tree.root, suffix == ".txt") if "the move labels" in lost else tree.root,
        notes="" if "the notes" in lost else tree.notes,
        settings=Settings() if "the conventions of the search" in lost else tree.settings,
    )
    assert read_any(data).tree.same_as(expected), data.decode()
    assert bool(lost) != expected.same_as(tree)


@pytest.mark.parametrize("suffix", SUFFIXES["tree"])
def test_any_tree_reads_back_but_for_what_is_said_to_be_lost(suffix):
    for seed in range(200):
        tree = random_tree(seed, LABELS if seed % 3 else ("", "A"), depth=4)
        assert_reads_back(replace(tree, title=LABELS[seed % len(LABELS)], notes="n" * (seed % 2)), suffix)


@pytest.mark.parametrize("suffix", SUFFIXES["tree"])
def test_lone_and_empty_leaves_read_back(suffix):
    for name in LABELS:
        for root in (Node(name=name), Node(value=-3, name=name), Node((Node(), Node((Node(),))), name=name)):
            assert_reads_back(Tree(root), suffix)
            assert_reads_back(Tree(Node((root,)), (Player.MIN, Player.MAX), title=name), suffix)


def test_a_plain_tree_is_a_plain_list():
    assert write_as(tree_of([[3, 5], [2, 9]]), ".txt") == (b"[[3, 5], [2, 9]]\n", [])


@pytest.mark.parametrize("suffix", [".txt", ".dot"])
def test_writing_reports_progress_and_keeps_to_the_size_limit(monkeypatch, suffix):
    tree, reports = tree_of(regular([10] * 4)), []
    with progress.watched_by(lambda *report: reports.append(report)):
        write_as(tree, suffix)
    assert (8192, tree.root.size) in reports
    monkeypatch.setattr(writing, "MAX_BYTES", 1000)
    with pytest.raises(Refusal):
        write_as(tree, suffix)


def graphviz(tree, output):
    data = write_as(tree, ".dot").data
    return subprocess.run(["dot", f"-T{output}"], input=data, capture_output=True, check=True, timeout=60).stdout


@needs_graphviz
def test_graphviz_draws_children_in_order_with_their_triangles():
    tree = lesson()
    drawn = {node["name"]: node for node in json.loads(graphviz(tree, "json0"))["objects"]}
    at = {path: drawn[f"n{number}"] for number, (path, _) in enumerate(tree.root.walk(), 1)}
    for path, node in tree.root.walk(lambda node: node.children):
        assert at[path]["shape"] == {"max": "triangle", "min": "invtriangle"}[tree.player(path)]
        across = [float(at[*path, rank]["pos"].split(",")[0]) for rank in range(len(node.children))]
        assert across == sorted(across)


@needs_graphviz
def test_graphviz_accepts_any_name():
    leaves = tuple(Node(value=1, name=label, move=label[:50]) for label in LABELS)
    assert graphviz(Tree(Node(leaves), title="é" * 20_000), "canon")

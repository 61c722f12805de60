"""Huge selections and histories stay within their documented bounds."""

import sys

import pytest

from abgui.gui.document import document
from abgui.gui.panels.what_if import WhatIfPanel
from abgui.support.progress import collector_paused
from abgui.tree import edits
from abgui.tree.tree import Node
from tests.support.trees import regular, tree_of

ROW = list(range(3000))


@pytest.mark.parametrize(
    ("keys", "values"),
    [("Delete", None), ("Backspace", [None] * 3000), ("Ctrl+D", sorted(ROW * 2))],
    ids=["delete", "clear", "duplicate"],
)
def test_an_edit_of_many_siblings_copies_their_parent_once(user, monkeypatch, keys, values):
    def count(node, build=Node.__post_init__):
        parents.extend([node] if node.children else [])
        build(node)

    parents = []
    user.document.load(tree_of(ROW))
    user.press("Down Ctrl+A")
    monkeypatch.setattr(Node, "__post_init__", count)
    user.press(keys)
    assert (user.values, len(parents) <= 1) == (values, True)


def test_selecting_a_level_says_when_it_stops_short(user, monkeypatch):
    monkeypatch.setattr(document, "MOST_SELECTED", 11)
    user.press("Down Down Down Ctrl+A")
    assert (len(user.document.selection), user.canvas.notice.isVisible()) == (11, False)
    monkeypatch.setattr(document, "MOST_SELECTED", 4)
    user.press("Esc Right Ctrl+A")
    assert user.document.selection == ((0, 0, 0), (0, 1, 0), (0, 1, 1), (0, 0, 1))
    assert user.canvas.notice.text() == "Only the 4 nearest nodes of this level are selected."


def test_undo_forgets_the_oldest_of_its_costly_steps_and_says_so_but_keeps_cheap_ones(user, monkeypatch):
    monkeypatch.setattr(document, "HISTORY_NODES", 2500)
    user.document.load(tree_of(regular([10, 10, 10])))
    user.press("Down Down Down " + "7 Return " * 50 + "Up Up Ctrl+Right Delete")
    assert (len(user.document.history.done) > 48, user.canvas.notice.isVisible()) == (True, False)
    trees = []
    for _ in range(4):
        trees.append(user.document.tree)
        with user.answering(lambda form: user.type("100\t999\n")):
            user.press("Ctrl+R")
    assert "oldest edits can no longer be undone" in user.canvas.notice.text()
    user.press("Ctrl+Z " * 4)
    assert user.document.tree is trees[2]


def test_the_last_edit_can_be_undone_whatever_it_costs(user, monkeypatch):
    monkeypatch.setattr(document, "HISTORY_NODES", 1)
    before = user.values
    user.press("Delete Ctrl+Z")
    assert user.values == before


def test_what_if_says_that_it_was_cancelled_and_starts_again(user, request):
    user.document.load(edits.rename(tree_of([[3, 5], [2, 9]]), (0, 0), "x"))
    user.press("Down Down")
    request.getfixturevalue("impatient")
    with user.cancelling():
        user.press("Ctrl+I")
    assert user.window.findChild(WhatIfPanel).text.toPlainText().startswith("The search was cancelled.")
    user.press("Ctrl+I")
    assert user.window.panels.side.aside.heading.text() == "What if x had another value?"


def test_an_old_search_is_freed_without_waiting_for_the_collector(user):
    user.document.load(tree_of(regular([10] * 4), algorithm="minimax"))
    user.press("Ctrl+End Down Down Down Down 1 Return")
    with collector_paused():
        before = sys.getallocatedblocks()
        user.press("2 Return " * 10)
        assert sys.getallocatedblocks() - before < 30_000  # One search keeps about 35,000.

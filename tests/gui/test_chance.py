"""Chance nodes, with real clicks and keys."""

from decimal import Decimal
from fractions import Fraction

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from abgui.explain.language import language
from abgui.gui.document.files import example
from abgui.tree.values import INF
from tests.gui.test_practice import begin, click_edge, click_node, said
from tests.support.chance import TWO_COINS, typed
from tests.support.user import click, qpoint


def chip(user, depth):
    return qpoint(user.canvas.layers.chip_rects[depth].centre)


def type_probability(user, path, text):
    click(user.canvas, qpoint(user.canvas.layers.probability_rects[path].centre))
    user.press("Backspace")
    user.type(text + "\n")


def result(user):
    user.press("Ctrl+End")
    return user.explanation


def test_a_die_is_drawn_with_the_mouse_weighted_and_explained(user):
    user.press("Ctrl+N")
    for path in [(), (), *[(0,)] * 6]:
        user.click_plus(path)
    user.right_click(chip(user, 1), "CHANCE")
    user.set_value((0, 0), "1 2 3 4 5 6 4")
    assert user.labels.count("1/6") == 6
    assert "By playing C, MAX leaves nothing to chance, and gets at least 4" in result(user)

    type_probability(user, (0, 5), "50%")
    assert (user.labels.count("0.1"), user.labels.count("0.5")) == (5, 1)
    assert "MAX gets at least 4.5 on average" in result(user)
    user.press("PgUp PgUp PgUp PgUp")
    assert "B = 0.1 × 1 + 0.1 × 2 + 0.1 × 3 + 0.1 × 4 + 0.1 × 5 + 0.5 × 6 = 4.5" in user.explanation.splitlines()

    type_probability(user, (0, 0), "2/3")
    assert {"Σ 7/6", "1/6 too much"} <= set(user.labels)
    assert "The probabilities under B add up to 7/6, which is 1/6 more than 1." in user.explanation
    type_probability(user, (0, 0), "")
    assert user.document.tree[0, 0].probability is None
    user.press("Ctrl+Z")
    assert user.document.tree[0, 0].probability == Fraction(2, 3)


def test_a_bad_probability_is_explained_in_place_and_a_row_fills_the_next_outcomes(user):
    user.document.load(typed("chance(1, 2, 3)"))
    user.click((1,))
    user.press("P")
    user.type("1.5\n")
    assert "above 0 and at most 1" in user.canvas.entry.error.text()
    user.press("Ctrl+A")
    user.type("0,2 0,3 0,5\n")
    assert "only 2 outcomes from here on" in user.canvas.entry.error.text()
    user.press("Ctrl+A")
    user.type("0,2 1/2\n")
    assert [child.probability for child in user.document.tree.root.children] == [None, Decimal("0.2"), Fraction(1, 2)]


def test_after_enter_the_next_number_is_the_next_probability_until_something_is_selected(user):
    user.document.load(typed("chance(min(1, 2), min(3, 4), 5)"))
    type_probability(user, (0,), "0,7")
    user.type("20%\n")
    user.set_value((2,), "0,5")
    children = user.document.tree.root.children
    assert [child.probability for child in children] == [Decimal("0.7"), Decimal("0.2"), None]
    assert (children[2].value, user.document.tree.root.estimates) == (0.5, 0)


def test_another_tree_to_practise_on_keeps_the_chance_nodes(user):
    user.document.load(typed(TWO_COINS))
    click(begin(user)[0].another)
    tree = user.window.panels.page_on_top.view.document.tree
    assert tree.player((0,)) == "chance"
    assert sorted(node.value for _, node in tree.root.walk() if not node.children) == [-1, 0, 0, 1, 2, 2, 2, 2]


def test_the_lesson_shows_nothing_of_probabilities_and_a_click_still_flips_its_chip(user):
    user.click((0, 0))
    assert not user.window.commands.named["probability"].isVisible()
    user.click_chip(1)
    assert user.document.tree.level(1) == "max"


def test_a_single_node_can_be_chance(user):
    user.document.load(typed("[[1, 9], [4, 6]]"))
    user.right_click(user.at((0,)), "This Node’s Player", "CHANCE")
    assert set(user.canvas.layers.probability_rects) == {(0, 0), (0, 1)}
    assert "The root A is worth 5." in result(user)


@pytest.mark.parametrize(
    ("presses", "levels"), [(1, "max chance max chance"), (2, "max chance min chance"), (3, "chance max chance min")]
)
def test_new_tree_offers_chance_levels(user, presses, levels):
    def fill_in(form):
        user.type("2,2,2,2")
        next(label for label in form.findChildren(QLabel) if label.text() == "Chance").buddy().setFocus()
        user.press("Down " * presses + "Return")

    with user.answering(fill_in):
        user.press("Ctrl+T")
    assert [user.document.tree.level(depth) for depth in range(4)] == levels.split()


def test_the_examples_do_what_their_notes_promise(user):
    user.menu("File", "Examples", "Minimax or expectimax")
    user.click_chip(1)
    user.press("Esc")
    user.right_click(chip(user, 1), "MIN")
    assert "By playing C, then playing well, MAX gets at least 4 whatever MIN replies." in result(user)
    user.press("Ctrl+Z")
    user.menu("File", "Examples", "Same order")
    user.set_value((0, 1), "30")
    user.set_value((1, 1), "400")
    assert "By playing C, then playing well, MAX gets at least 40.9 on average." in result(user)


def test_the_full_stop_after_a_sum_never_opens_the_next_paragraph(user):
    user.document.load(example("bounded-chance", language("en")))
    lines = []
    for _ in range(user.playback.last):
        user.press("PgDown")
        lines += user.explanation.splitlines()
    assert any(line.startswith("At A, MAX already has") for line in lines)
    assert [line for line in lines if line.startswith((".", " "))] == []


def test_a_pasted_subtree_keeps_its_chance_nodes_on_any_level(user):
    user.document.load(typed("[1, [2, 9]]"))
    QApplication.clipboard().setText("chance(0.25: max(0, 8), 4)")
    user.click(())
    user.press("Ctrl+V")
    assert "The root A is worth 5." in result(user)


@pytest.mark.parametrize("item", ["Best Order", "Worst Order", "Compare Orders"])
def test_orders_say_that_they_are_not_offered(user, item):
    user.document.load(tree := typed(TWO_COINS))
    user.menu("Tree", "Move Order", item)
    assert "not offered for trees with chance nodes" in user.canvas.notice.text()
    assert user.document.tree is tree


def test_the_outline_tells_chance_and_probabilities(user):
    user.document.load(typed("max(chance(0.9: 2, 3), 1)"))
    user.press("F6 Ctrl+End")
    nodes = user.window.panels.outline.nodes
    assert nodes.data(nodes.index_of((0,))) == "B   CHANCE = 2.1"
    spoken = [nodes.data(nodes.index_of(path), Qt.ItemDataRole.AccessibleTextRole) for path in [(0,), (0, 1)]]
    assert spoken[0] == "B is a chance node. B = 2.1: the average of the outcomes of B."
    assert spoken[1].startswith("E is a leaf worth 3. Its probability is 0.1.")


def test_what_if_never_tries_infinity_under_chance(user):
    user.document.load(typed("max(3, chance(0.25: 0, -2))"))
    user.click((1, 0))
    user.press("Ctrl+I " + "Right " * 20)
    assert 18 < user.document.tree[1, 0].value < INF
    assert "0.25 × D − 1.5" in user.window.panels.side.aside.text.toPlainText().replace("\u00a0", " ")


def test_guided_practice_asks_for_the_sum_and_names_the_three_slips(user):
    user.document.load(typed("max(4, chance(0.9: 2, 12))"))
    tutor, view = begin(user)
    click_node(view, (0,))
    user.type("4\n")
    click(tutor.go_on)
    click_node(view, (1, 0))
    user.type("2\n")
    assert "You left the probabilities out." in said(tutor)
    user.type("1,8\n")
    click_edge(view, (1, 1))
    assert "The values have no known bound" in said(tutor)
    click(tutor.go_on)
    user.type("2\n")
    assert "You took the smallest value, but nobody chooses at C" in said(tutor)
    user.type("3\n4\n")
    assert tutor.prompt is None

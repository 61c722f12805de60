"""Moving nodes, flipping levels, adding children and folding, with the tree staying recognisable."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from abgui.drawing.shapes import Box
from abgui.gui.canvas.gestures import handle_rect
from tests.support.trees import regular, tree_of
from tests.support.user import LEFT, PLAIN, click, qpoint

AIMA = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def letters(user, path=()):
    return "".join(user.playback.names.shown((*path, index)) for index in range(len(user.document.tree[path].children)))


def ringed(user):
    rings = [shape.rect for shape in user.canvas.overlay() if isinstance(shape, Box) and not shape.fill]
    moved = (path for path in user.canvas.layers.spots if any(ring.contains(user.at(path).toTuple()) for ring in rings))
    return "".join(sorted(map(user.playback.names.shown, moved)))


def test_the_best_move_keeps_its_letter_in_the_best_and_the_worst_order(user):
    user.document.load(tree_of(AIMA))
    user.press("Ctrl+End")
    user.menu("Tree", "Move Order", "Best Order")
    assert user.canvas.notice.text() == "7 leaves read, now 5. What moved is ringed."
    assert (letters(user), letters(user, (2,)), ringed(user)) == ("BCD", "MKL", "KLM")
    user.menu("Tree", "Move Order", "Worst Order")
    assert user.canvas.notice.text().startswith("5 leaves read, now 9.")
    assert letters(user) == "CDB"
    assert "By playing B" in user.explanation
    user.menu("Tree", "Move Order", "Worst Order")
    assert user.canvas.notice.text() == "The worst moves already come first."
    user.press("Ctrl+Z Ctrl+Z")
    assert (user.document.is_modified, ringed(user)) == (False, "")


@pytest.mark.parametrize(
    ("keys", "order", "moved"), [("Down Ctrl+Right", "CBD", "B"), ("Ctrl+Shift+M", "DCB", "BDEGHJKM")]
)
def test_moving_and_mirroring_keep_the_letters(user, keys, order, moved):
    user.document.load(tree_of(AIMA))
    user.press(keys)
    assert (letters(user), ringed(user)) == (order, moved)
    user.press("Space")
    assert ringed(user) == ""


def test_one_action_fixes_the_letters_before_other_edits(user):
    user.document.load(tree_of(AIMA))
    user.menu("Tree", "Labels", "Keep These Letters")
    user.press("Down Delete")
    assert (letters(user), letters(user, (0,))) == ("CD", "HIJ")


def test_flipping_the_roots_chip_offers_to_swap_all_levels(user):
    offer = user.canvas.offer
    user.click_chip(0)
    assert (offer.isVisible(), offer.words.text()) == (True, "MIN now plays more than once in a row.")
    assert abs(offer.y() - user.canvas.layers.chip_rects[0].bottom) < 20
    click(offer.button)
    assert [user.document.tree.level(depth) for depth in range(3)] == ["min", "max", "min"]
    assert (offer.isVisible(), len(user.document.history.done), user.focus()) == (False, 1, user.canvas)
    user.click_chip(0)
    user.click_chip(0)
    assert not offer.isVisible()


@pytest.mark.parametrize("path", [(0, 0, 0), (2,)])
def test_a_plus_stays_under_the_pointer_for_the_next_click(user, path):
    before = len(user.document.tree[path].children)
    plus = qpoint(handle_rect(user.canvas.layers.spots[path]).centre)
    QTest.mouseMove(user.canvas, plus)
    click(user.canvas, plus)
    QTest.mouseDClick(user.canvas, LEFT, PLAIN, plus + QPoint(1, 1))
    QTest.mouseRelease(user.canvas, LEFT, PLAIN, plus + QPoint(1, 1))
    click(user.canvas, plus)
    assert len(user.document.tree[path].children) == before + 3
    QTest.mouseMove(user.canvas, QPoint(110, 5))
    assert user.canvas.overlay() == []


def test_folding_changes_only_the_view(user):
    tree, width = user.document.tree, user.canvas.tree_layout.extent(user.document.tree).width
    user.right_click(user.at((0,)), "Fold")
    assert "4 leaves" in user.labels
    assert not {"E", "F", "K"} & set(user.labels)
    assert user.canvas.layers.spots[0,].place.right - user.canvas.layers.spots[0,].place.left < width / 5
    assert (user.document.tree, user.document.history.done) == (tree, [])
    for _ in range(20):
        user.press("Space")
        user.canvas.repaint()
    assert "6 of the 11 leaves" in user.explanation
    assert {"4 leaves", "3 read"} <= set(user.labels)
    click(user.canvas, qpoint(user.canvas.layers.fold_rects[0,].centre))
    assert {"E", "F", "K"} <= set(user.labels)


def test_a_fold_follows_its_node_through_edits_and_opens_for_the_selection(user):
    def folded():
        return [user.document.tree[path].least for path in user.canvas.layers.fold_rects]

    user.document.load(tree_of([[1, 9], [2, 9], [3, 9]]))
    user.press("Down Right Ctrl+Shift+F")
    for keys in ("Ctrl+Right", "Ctrl+Z", "Left Delete", "Ctrl+Z", "Up Ctrl+Shift+M", "Down Ctrl+D"):
        user.press(keys)
        assert folded() == [2], keys
    user.press("Right Down")
    assert (folded(), user.document.current in user.canvas.layers.spots) == ([], True)


def test_a_node_dropped_on_a_folded_one_becomes_its_last_child(user):
    user.document.load(tree_of([[1, 2, 3], 4, regular([2], values=[5])]))
    user.press("Down Ctrl+Shift+F")
    user.drag(user.at((1,)), qpoint(user.canvas.layers.fold_rects[0,].centre))
    assert user.values == [[1, 2, 3, 4], [5, 5]]


def test_no_swap_is_offered_where_a_nodes_own_player_overrides_the_flip(user):
    user.right_click(user.at(()), "This Node", "MAX")
    user.click_chip(0)
    assert (user.document.tree.level(0), user.document.tree.player(())) == ("min", "max")
    assert not user.canvas.offer.isVisible()

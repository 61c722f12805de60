import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from abgui.gui.dialogs.ordering import OrderChart
from tests.support.trees import tree_of
from tests.support.user import LEFT, PLAIN, click


@pytest.mark.parametrize(("button", "value"), [("keep", 9), ("drop", 3)])
def test_dragging_a_what_if_is_one_undo_step(user, button, value):
    user.click((0, 0, 1))
    user.press("Ctrl+I")
    panel = user.window.panels.side.aside
    assert "If 5 < L ≤ 9, the root is worth L." in panel.text.toPlainText().replace("\u00a0", " ")
    user.focus()
    QTest.mousePress(panel.line, LEFT, PLAIN, QPoint(round(panel.line.x_of(3)), 40))
    for stop in (5, 7, 8):
        QTest.mouseMove(panel.line, QPoint(round(panel.line.x_of(stop)), 40))
        assert user.canvas.layers.spots[0, 1, 1].skipped == (stop <= 5)
    QTest.mouseRelease(panel.line, LEFT)
    user.press("Right")
    click(getattr(panel, button))
    assert (user.values[0][0][1], len(user.document.history.done)) == (value, value != 3)
    assert user.window.panels.side.explanation.isVisible()


def test_what_if_says_that_a_skipped_leaf_does_not_matter(user):
    user.press("Ctrl+I")
    user.click((0, 1, 1))
    assert "no value of it matters" in user.window.panels.side.aside.text.toPlainText()


def test_orders_are_compared_and_applied(user):
    def look(form):
        assert form.findChild(OrderChart).counts == (4, 4, 3, 3)
        form.repaint()
        user.press("Return")

    user.document.load(tree_of([[3, 4], [2, 1]]))
    user.menu("Tree", "Move Order", "Worst Order")
    with user.answering(look):
        user.menu("Tree", "Move Order", "Compare Orders")
    assert len(user.playback.trace.leaves_read) == 3

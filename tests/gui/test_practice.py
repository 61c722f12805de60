import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from abgui.drawing.shapes import Curve, Text
from abgui.exercises.questions.guided import CutOrGoOn, WhichLeaf
from abgui.gui.dialogs.order_chart import OrderChart
from tests.support.trees import tree_of
from tests.support.user import LEFT, PLAIN, click, qpoint


def begin(user, keys=""):
    with user.answering(lambda form: user.press(f"{keys} Return")):
        user.press("Ctrl+Shift+P")
    user.focus()
    return user.window.stage.page_on_top.tutor, user.window.stage.page_on_top.view


def click_node(view, path):
    click(view, qpoint(view.layers.spots[path].place.body.centre))


def click_edge(view, path):
    edge = view.edge(path)
    click(view, qpoint(edge.at_height((edge.start[1] + 2 * edge.end[1]) / 3)))


def said(tutor):
    return tutor.text.toPlainText().replace("\u00a0", " ")


@pytest.mark.parametrize("notation", ["bounds", "window"])
def test_guided_practice_from_start_to_summary(user, notation):
    user.window.editor.change_settings(notation=notation)
    tree = user.document.tree
    tutor, view = begin(user)
    while not isinstance(tutor.question, WhichLeaf):
        user.type("-inf\ninf\n")
    click_node(view, (0, 0, 1))
    assert "Not L: an unread leaf comes before it." in said(tutor)
    for _ in range(3):
        click(tutor.hint)
    assert "it is worth 2" in said(tutor)
    while question := tutor.question:
        rank = tutor.rank
        if isinstance(question, WhichLeaf):
            click_node(view, question.step.visit.path)
        elif isinstance(question, CutOrGoOn):
            assert not any(isinstance(shape, Curve) for shape in view.layers.shapes)
            assert not any(
                spot.skipped for path, spot in view.layers.spots.items() if path[:-1] == question.step.visit.path
            )
            click_edge(view, (*question.step.visit.path, 1)) if question.step.is_cut else user.press("Return")
        else:
            user.type("".join(f"{value}\n" for value in question.answer))
        assert tutor.rank == rank + 1
    assert f"of {len(tutor.questions)} were right first time" in tutor.prompt.toPlainText()
    click(tutor.back)
    assert tutor.question is tutor.questions[-1]
    with user.answering("Give Up"):
        click(tutor.leave)
    assert (user.document.tree, user.canvas.isVisible()) == (tree, True)


def test_an_exam_is_marked_shows_a_counter_example_and_is_put_right(user):
    user.document.load(tree_of([[2, 4], [7, 1]]))
    user.press("Ctrl+End F6")
    tutor, view = begin(user, "Down")
    stage, tree = user.window.stage, user.document.tree
    assert not any(part.isVisible() for part in (stage.side, stage.transport, stage.status, stage.outline, user.canvas))
    assert not any(action.isEnabled() for action in user.window.commands.named.values())
    assert not any(spot.visit for spot in view.layers.spots.values())

    click(tutor.check)
    assert said(tutor).startswith("3 nodes are neither filled in nor cut.")
    click_edge(view, (1, 1))
    user.focus()
    click_node(view, (0,))
    user.type("2\n7\n7\n\n")
    assert said(tutor).startswith("Mistake 1 of 1, at G")
    assert "2 other answers, marked →" in said(tutor)
    click(tutor.worlds[1])
    assert "100" in [shape.text for shape in view.layers.shapes if isinstance(shape, Text)]
    click(view, QPoint(120, 20))

    click_edge(view, (1, 1))
    click_node(view, (1,))
    user.type("1\n2\n\n")
    assert said(tutor).startswith("Everything is right.\nIt took 2 checks.")
    user.press("Return")
    assert (stage.page_on_top.view.document.tree.root.leaves, user.document.tree) == (18, tree)


@pytest.mark.parametrize(("button", "value"), [("keep", 9), ("drop", 3)])
def test_dragging_a_what_if_is_one_undo_step(user, button, value):
    user.click((0, 0, 1))
    user.press("Ctrl+I")
    panel = user.window.stage.aside
    assert "If 5 < L ≤ 9, the root is worth L." in panel.text.toPlainText().replace("\u00a0", " ")
    user.focus()
    QTest.mousePress(panel.line, LEFT, PLAIN, QPoint(round(panel.line.x_of(3)), 40))
    for stop in (5, 7, 8):
        QTest.mouseMove(panel.line, QPoint(round(panel.line.x_of(stop)), 40))
        assert user.canvas.layers.spots[0, 1, 1].skipped == (stop <= 5)
    QTest.mouseRelease(panel.line, LEFT)
    user.press("Right")
    click(getattr(panel, button))
    assert (user.values[0][0][1], len(user.document.done)) == (value, value != 3)
    assert user.window.stage.explanation.isVisible()


def test_what_if_says_that_a_skipped_leaf_does_not_matter(user):
    user.press("Ctrl+I")
    user.click((0, 1, 1))
    assert "no value of it matters" in user.window.stage.aside.text.toPlainText()


def test_orders_are_compared_and_applied(user):
    def look(form):
        assert form.findChild(OrderChart).counts == [4, 4, 3, 3]
        form.repaint()
        user.press("Return")

    user.document.load(tree_of([[3, 4], [2, 1]]))
    user.menu("Tree", "Worst Order")
    with user.answering(look):
        user.menu("Tree", "Compare Orders")
    assert len(user.playback.trace.leaves_read) == 3

from decimal import Decimal
from fractions import Fraction

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from abgui.tree.values import INF
from tests.support.trees import tree_of
from tests.support.user import qpoint


@pytest.fixture
def user(user):
    user.document.load(tree_of([[1, 2], [3, 4]]))
    return user


def test_arrows_walk_the_tree(user):
    seen = []
    for key in ("Down", "Down", "Right", "Right", "Up", "Right", "Left", "Up", "Up"):
        user.press(key)
        seen.append(user.document.current)
    assert seen == [(0,), (0, 0), (0, 1), (1, 0), (1,), (1,), (0,), (), ()]


def test_values_are_typed_one_after_another(user):
    user.set_value((0, 0), "-2,5\n1/3\n+inf\n0.1")
    assert user.values == [[Decimal("-2.5"), Fraction(1, 3)], [INF, Decimal("0.1")]]


def test_digits_are_read_from_the_text_as_on_azerty_and_the_keypad(user):
    user.click((0, 0))
    for key, modifier, text in (
        (Qt.Key.Key_Eacute, Qt.KeyboardModifier.ShiftModifier, "2"),
        (Qt.Key.Key_7, Qt.KeyboardModifier.KeypadModifier, "7"),
        (Qt.Key.Key_Enter, Qt.KeyboardModifier.KeypadModifier, "\r"),
    ):
        QApplication.sendEvent(user.focus(), QKeyEvent(QEvent.Type.KeyPress, key, modifier, text))
    assert user.values[0][0] == 27


def test_a_bad_value_is_explained_in_place_until_escape(user):
    user.set_value((0, 0), "3x")
    entry = user.canvas.entry
    assert entry.error.isVisible()
    assert entry.error.text().startswith("“3x” is not a value.")
    user.press("Ctrl+N PgDown")
    user.click((1, 1))
    assert user.focus() is entry
    user.press("Esc")
    assert (user.values, user.focus(), entry.error.isVisible()) == ([[1, 2], [3, 4]], user.canvas, False)


def test_a_half_typed_value_is_kept_by_the_next_key_or_click(user):
    user.click((0, 1))
    user.type("7")
    user.press("Shift+Return")
    user.type("8")
    user.click((1,))
    assert user.values == [[1, 7, 8], [3, 4]]


def test_a_double_click_edits_a_value_or_a_name(user):
    user.double_click(user.at((0, 0)))
    user.type("9\n")
    user.double_click(user.at((1,)))
    user.type("<b>x</b>\n")
    user.double_click(qpoint(user.canvas.layers.name_rects[1, 0].centre))
    user.type("Nœud é α\n")
    assert user.values[0][0] == 9
    assert {"<b>x</b>", "Nœud é α"} <= set(user.labels)
    user.press("Ctrl+End")
    assert "A–<b>x</b>–Nœud é α." in user.explanation


def test_dragging_below_a_node_adds_a_child_there_unless_escaped(user):
    between = (user.at((0, 0)) + user.at((0, 1))) / 2
    with user.dragging(user.at((0,)), between):
        assert user.canvas.overlay()
        user.press("Esc")
    assert user.values[0] == [1, 2]
    user.drag(user.at((0,)), between)
    assert (user.values[0], user.document.current) == ([1, None, 2], (0, 1))


def test_a_chip_flips_its_level_and_one_action_swaps_all(user):
    def levels():
        return [user.document.tree.level(depth) for depth in range(2)]

    user.click_chip(1)
    assert levels() == ["max", "max"]
    user.menu("Tree", "Swap MAX and MIN")
    assert levels() == ["min", "min"]


def test_the_context_menu_acts_on_the_node_under_the_pointer(user):
    user.right_click(user.at((1,)), "Reshape", "Move Left")
    assert user.values == [[3, 4], [1, 2]]


def test_every_edit_is_undone_and_redone_with_its_selection(user):
    user.click((0, 0))
    states = []
    for keys in ("Ctrl+Right", "Shift+Return", "F2 x Return", "Ctrl+Left", "Insert", "Ctrl+Shift+L", "Delete"):
        before = user.document.tree, user.document.selection
        user.press(keys)
        states.append((before, (user.document.tree, user.document.selection)))
    for before, _ in reversed(states):
        user.press("Ctrl+Z")
        assert (user.document.tree, user.document.selection) == before
    assert not user.window.isWindowModified()
    for _, after in states:
        user.press("Ctrl+Y")
        assert (user.document.tree, user.document.selection) == after


def test_undo_on_a_new_file_is_harmless(user):
    user.press("Ctrl+N Ctrl+Z Ctrl+Y Delete Shift+Return F5 Space")
    assert (user.values, user.window.isWindowModified()) == (None, False)


@pytest.mark.parametrize(
    ("answer", "value", "known"),
    [("Widen the Range", -4, (-4, 9)), ("Drop the Range", -4, None), ("Cancel", 1, (0, 9))],
)
def test_a_value_outside_the_range_offers_to_widen_or_drop_it(user, answer, value, known):
    user.document.load(tree_of([1, 2], range=(0, 9)))
    with user.answering(answer):
        user.set_value((0,), "-4")
    assert (user.values[0], user.document.tree.settings.range) == (value, known)
    user.press("Esc Ctrl+Z")
    assert (user.values[0], user.document.tree.settings.range) == (1, (0, 9))


def test_the_wheel_zooms_at_the_pointer_a_drag_pans_and_fit_restores(user):
    fitted, at = user.canvas.tree_layout, user.at((1, 0))
    buttons, modifiers, phase = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(QPointF(at), QPointF(at), QPoint(), QPoint(0, 240), buttons, modifiers, phase, False)
    QApplication.sendEvent(user.canvas, wheel)
    assert user.canvas.tree_layout.zoom > fitted.zoom
    assert (user.at((1, 0)) - at).manhattanLength() <= 2
    user.drag(QPoint(950, 20), QPoint(900, 50))
    assert (user.at((1, 0)) - at - QPoint(-50, 30)).manhattanLength() <= 2
    user.press("Ctrl+F")
    assert user.canvas.tree_layout == fitted

import pytest
from PySide6.QtWidgets import QApplication, QToolButton, QWidget

from abgui.drawing.shapes import Box, Text
from abgui.drawing.theme import LIGHT
from tests.support.trees import regular, tree_of
from tests.support.user import click


def rows(user):
    """Each row of the panel, with a star if it is lit."""
    shapes, found = user.window.panels.side.code.listing.shapes(), {}
    lit = {shape.rect.top for shape in shapes if isinstance(shape, Box) and shape.fill == LIGHT.lit}
    for text in (shape for shape in shapes if isinstance(shape, Text)):
        found.setdefault(text.rect.top, ["*"] if text.rect.top in lit else []).append(text.text)
    return [" ".join(row) for row in found.values()]


def test_the_code_is_one_click_away_lights_the_step_and_is_remembered(user, open_window):
    assert not [widget for widget in user.window.findChildren(QWidget) if widget.property("role") == "code"]
    (button,) = (each for each in user.window.findChildren(QToolButton) if each.text() == "Code")
    click(button)
    user.press("Ctrl+PgDown")
    assert rows(user) == [
        "MAX(node, α, β)",
        "v ← −∞",
        "for each child of node",
        "* v ← max(v, VALUE(child, α, β))",
        "* α ← max(α, v)",
        "* if α ≥ β: return v yes",
        "return v",
        "Calls v α β",
        "MAX(A) −∞ −∞ +∞",
        "MIN(B) 3 −∞ 3",
        "MAX(F) → 5 5 5 3",
    ]
    user.press("PgUp")
    assert "* if node is a leaf: return its value" in rows(user)
    assert rows(user)[-1] == "VALUE(M) → 5 −∞ 3"
    user.press("PgUp")
    assert {"* if α ≥ β: return v no", "* if v = 0: return v no"} <= set(rows(user))
    assert open_window().window.panels.side.code.isVisible()


def test_it_is_shown_as_python_and_copied(user):
    user.press("F8 Ctrl+PgDown")
    panel = user.window.panels.side.code
    click(panel.languages["python"])
    assert {"* if alpha >= beta: yes", "* return v", "max_value(F) → 5 5 5 3"} <= set(rows(user))
    assert "if alpha >= beta:" in panel.listing.accessibleDescription()
    click(panel.copy)
    assert "tree = MAX(MIN(MAX(2, 3), MAX(5, 9)), " in QApplication.clipboard().text()
    click(panel.languages["pseudocode"])
    user.menu("Export", "Copy the Code")
    assert QApplication.clipboard().text().startswith("VALUE(node, α, β)\n")


def test_a_deep_stack_says_how_much_it_leaves_out_and_an_unfinished_tree_has_none(user):
    user.document.load(tree_of(regular([1] * 9, values=[7])))
    user.press("F8 Space")
    assert rows(user)[-5:-3] == ["… 6 calls above", "MAX(G) −∞ −∞ +∞"]
    user.press("Ctrl+N")
    assert rows(user)[-1] == "return v"


@pytest.mark.parametrize("size", [(800, 575), (1024, 575), (1366, 745)])
@pytest.mark.parametrize("language", ["Pseudo", "Python"])
def test_every_step_fits_with_its_code_on_a_small_screen(user, size, language):
    user.menu("View", "Language", "Français")
    user.menu("Affichage", "Langage du code", language)
    user.window.editor.change_settings(notation="window", test="before", range=None)
    user.press("F8")
    user.resize(*size)
    side = user.window.panels.side
    for _ in range(user.playback.last):
        user.press("Space")
        texts = [shape for shape in side.code.listing.shapes() if isinstance(shape, Text)]
        assert max(text.rect.bottom for text in texts) <= side.code.listing.height()
        assert max(text.rect.right for text in texts) <= side.code.listing.width()
        assert size[0] < 1000 or texts[0].size >= 10.5
        assert size[0] < 1000 or side.explanation.verticalScrollBar().maximum() == 0
    assert user.window.size().toTuple() == size


def test_going_down_lights_the_call_and_only_bounds_notation_has_a_caveat(user):
    user.press("F8")
    note = user.window.panels.side.code.note
    assert (note.isVisible(), note.text()) == (
        True,
        "Here α and β are handed down. On the tree, each node has its own.",
    )
    user.window.editor.change_settings(notation="window")
    user.resize(1440, 1000)
    user.press("Space")
    lit = [row for row in rows(user) if row.startswith("*")]
    assert lit == ["* return MIN(node, α, β)", "* for each child of node", "* MIN(node, α, β)", "* v ← +∞"]
    assert not note.isVisible()


def test_the_calls_count_the_depth_down_to_an_estimate(user):
    user.menu("File", "Examples", "A trap")
    user.press("F8 Space")
    assert "* if d = 0: return its estimate" in rows(user)
    assert rows(user)[-4:] == ["Calls v α β d", "MAX(A) −∞ −∞ +∞ 2", "MIN(B) +∞ −∞ +∞ 1", "VALUE(D) → 6 −∞ +∞ 0"]

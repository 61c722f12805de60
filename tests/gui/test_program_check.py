from PySide6.QtWidgets import QApplication

from abgui.drawing.shapes import Text
from tests.support.trees import tree_of
from tests.support.user import click


def opened(user):
    with user.answering("Not in Python? Paste Its Printout"):
        user.menu("Learn", "Check My Program")
    return user.window.panels.side.aside


def said(qtbot, panel):
    qtbot.waitUntil(lambda: not panel.pause.isActive())
    return panel.text.toPlainText().replace("\u00a0", " ")


def flags(user):
    """Each label, with the leaf that it stands over or under."""
    leaves = {
        spot.place.x: user.playback.names.shown(path)
        for path, spot in user.canvas.layers.spots.items()
        if not spot.node.children
    }
    return {
        shape.text: leaves[min(leaves, key=lambda x: abs(x - shape.rect.centre[0]))]
        for shape in user.canvas.overlay()
        if isinstance(shape, Text)
    }


def test_a_pasted_run_is_shown_on_the_tree_at_the_step_that_it_gets_wrong(user, qtbot):
    user.document.load(tree_of([5, [[[4, 9], 6], 8]]))
    panel = opened(user)
    click(panel.copy)
    assert QApplication.clipboard().text() == "[5, [[[4, 9], 6], 8]]"
    QApplication.clipboard().setText("leaf 5\nleaf 4\nleaf 9\nleaf 6\nleaf 8\nvalue: 6")
    click(panel.printout.viewport())
    user.press("Ctrl+V")
    words = said(qtbot, panel)
    assert words.startswith(
        "Your program leaves the right run at leaf number 3.\nIt reads I = 9, where the search reads G = 6."
    )
    assert "so that no deep cut is made" in words
    assert (flags(user), user.playback.step.is_cut) == ({"your program": "I", "the search": "G"}, True)
    assert user.values == [5, [[[4, 9], 6], 8]]
    rings, theme = user.canvas.under_the_labels(), user.canvas.appearance.theme
    for path, colour in (((1, 0, 0, 1), theme.cut), ((1, 0, 1), theme.best)):
        centre = user.canvas.place_of(path).body.centre
        assert [ring.stroke.colour for ring in rings if ring.rect.contains(centre)] == [colour]

    user.window.editor.change_settings(algorithm="minimax")
    assert (said(qtbot, panel).startswith("Your program reads the right leaves"), flags(user)) == (True, {})


def test_a_wrong_result_is_not_a_pass(user, qtbot):
    panel = opened(user)
    panel.printout.setPlainText("1. 2\n2. 3\n3. 5\n4. 0\n5. 2\n6. 1\nOptimal value: 99")
    assert said(qtbot, panel).splitlines()[:2] == [
        "Your program reads the right leaves, but its result is wrong.",
        "The result on line 7 is 99, but the root’s value is 3.",
    ]


def test_typing_is_not_taken_for_shortcuts_and_a_bad_text_or_tree_is_explained(user, qtbot):
    panel = opened(user)
    user.type("2 3 77")
    assert "“77” is neither the value nor the name of a leaf" in said(qtbot, panel)
    user.press("Backspace " * 2)
    assert ("It stops there" in said(qtbot, panel), flags(user)) == (True, {"the search": "M"})
    user.click((0, 0, 0))
    user.press("Backspace")
    assert "has no value yet" in said(qtbot, panel)
    click(panel.done)
    assert (user.window.panels.side.aside, flags(user)) == (None, {})

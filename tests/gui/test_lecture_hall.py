import pytest
from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QAccessible, QKeySequence, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTextBrowser, QToolButton

from abgui.drawing.shapes import Polygon
from abgui.drawing.theme import CONTRAST, DARK, LIGHT
from abgui.gui.widgets.preferences import system_theme
from tests.support.trees import regular, tree_of
from tests.support.user import click


def test_presenting_shows_only_the_canvas_and_large_text_and_takes_no_edits(user):
    panels, tree = user.window.panels, user.document.tree
    user.press("F11 PgDown Right Space Left")
    assert user.window.isFullScreen()
    assert not any(part.isVisible() for part in (user.window.menuBar(), panels.side, panels.transport, panels.status))
    assert panels.caption.toPlainText().replace("\u00a0", " ").startswith("E: α ≥ 2")
    assert panels.caption.textCursor().charFormat().font().pixelSize() > 20
    user.click_chip(0)
    user.press("Delete Insert 5 Return")
    assert user.document.tree is tree
    user.press("Esc")
    assert (user.window.isFullScreen(), panels.side.isVisible(), panels.outline.isVisible()) == (False, True, False)


def test_values_can_be_hidden_until_read(user):
    user.press("Ctrl+Shift+H Space F6")
    user.click((0, 0, 1))
    assert [label for label in user.labels if label.isdigit()] == ["2"]
    assert user.window.panels.inspector.text() == "L is a leaf. The search has not come here yet."
    assert user.window.panels.outline.nodes.index_of((0, 0, 1)).data().strip() == "L"
    steps = user.window.panels.side.step_list.model()
    assert [steps.index(row).data() for row in (1, 3)] == ["Read K = 2", "…"]


def test_pointing_at_a_skipped_node_tells_which_cut_skipped_it(user):
    user.press("Ctrl+PgDown Ctrl+PgDown Ctrl+PgDown")
    QTest.mouseMove(user.canvas, user.at((2, 1, 0)))
    assert user.window.panels.inspector.text() == (
        "T is a leaf worth 5. The α cut at D skipped it at step 18: D ≤ 2, while MAX already had α ≥ 3 at A."
    )
    user.press("Ctrl+PgUp")
    assert user.playback.number == 12
    assert "has not come here yet" in user.window.panels.inspector.text()


def test_a_name_in_the_panel_highlights_its_node(user):
    user.press("Space")
    panel = user.window.panels.side.explanation
    cursor = QTextCursor(panel.document())
    cursor.setPosition(panel.toPlainText().index("and E") + 4)
    QTest.mouseMove(panel.viewport(), panel.cursorRect(cursor).center() + QPoint(4, 0))
    (ring,) = user.canvas.overlay()
    assert ring.rect.contains(user.at((0, 0)).toTuple())


def test_the_outline_names_nodes_for_screen_readers_and_edits_by_keys(user):
    outline = user.window.panels.outline
    user.press("Ctrl+End F6 Down Down Down")
    assert (user.focus(), user.document.current) == (outline, (0, 0, 0))
    user.type("8\n")
    assert (user.values[0][0], user.focus()) == ([8, 3], outline)
    assert outline.nodes.path_of(outline.currentIndex()) == (0, 0, 1)
    root = outline.nodes.index(0, 0, QModelIndex())
    assert (
        root.data(Qt.ItemDataRole.AccessibleTextRole) == "MAX plays at A. Its value is certain: A = 8, from the leaf K."
    )


def test_the_outline_of_a_large_tree_makes_few_rows(user):
    user.document.load(tree_of(regular([3000, 3])))
    user.press("F6")
    assert len(user.window.panels.outline.nodes.paths) < 500


def test_steps_are_announced(user, monkeypatch):
    heard = []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: heard.append(event.message()))
    user.press("Space")
    assert heard == ["We go down through B and E and read the leaf K: it is worth 2."]


def test_theme_shapes_panels_and_size_are_remembered(user, open_window, qtbot):
    user.menu("View", "Theme", "Dark")
    user.menu("View", "Node Shapes", "Squares")
    user.press("F6 F7")
    qtbot.waitUntil(lambda: user.window.minimumWidth() <= 780)
    user.window.resize(780, 600)
    user.press("Ctrl+W")
    later = open_window(resize=False)
    assert later.canvas.grab().toImage().pixelColor(300, later.canvas.height() - 2).name() == DARK.paper
    assert not any(isinstance(shape, Polygon) for shape in later.canvas.layers.shapes)
    assert (later.window.panels.outline.isVisible(), later.window.panels.side.isVisible()) == (True, False)
    assert later.window.size().toTuple() == (780, 600)


def test_the_default_theme_follows_the_system():
    plain, high = Qt.ContrastPreference.NoPreference, Qt.ContrastPreference.HighContrast
    assert system_theme(Qt.ColorScheme.Dark, plain) is DARK
    assert system_theme(Qt.ColorScheme.Light, high) is CONTRAST
    assert system_theme(Qt.ColorScheme.Unknown, plain) is LIGHT


@pytest.mark.parametrize(("keys", "words"), [("F1", "that floor is α"), ("Shift+F1", "Ctrl+PgDown")])
def test_help_pages(user, keys, words):
    def read(dialog):
        assert words in dialog.findChild(QTextBrowser).toPlainText()
        user.press("Esc")

    with user.answering(read):
        user.press(keys)


def test_no_key_is_taken_twice_and_only_zoom_needs_a_digit_or_punctuation(user):
    keys = [(name, key) for name, action in user.window.commands.named.items() for key in action.shortcuts()]
    assert len({key.toString() for _, key in keys}) == len(keys)
    for name, key in keys:
        last = QKeySequence(key[0].key()).toString()
        assert name.startswith("zoom") or len(last) > 1 or last.isalpha()


def press_on_the_lectern(user, text):
    (button,) = (each for each in user.window.panels.lectern.findChildren(QToolButton) if each.text() == text)
    click(button)


def test_a_presentation_has_the_counter_the_code_and_both_algorithms(user):
    panels = user.window.panels
    user.press("F11 Ctrl+End")
    assert (panels.lectern.counter.isVisible(), panels.lectern.counter.text()) == (True, "20 / 20")
    press_on_the_lectern(user, "Minimax")
    assert "Minimax read all 11 leaves" in panels.caption.toPlainText()
    press_on_the_lectern(user, "Minimax")
    assert [button.text() for button in panels.lectern.algorithms.values() if button.isChecked()] == ["Minimax"]
    press_on_the_lectern(user, "Code")
    assert (panels.side.code.isVisible(), panels.side.explanation.isVisible()) == (True, False)
    user.press("Ctrl+Shift+A F8")
    assert "6 of the 11 leaves" in panels.caption.toPlainText()
    assert (panels.is_presenting, panels.side.isVisible(), user.document.is_modified) == (True, False, False)
    user.press("Esc")
    assert (panels.lectern.isVisible(), panels.side.explanation.isVisible()) == (False, True)


def test_what_if_in_a_presentation_starts_on_the_last_leaf_read_and_follows_a_click(user):
    panels, values = user.window.panels, user.values
    user.press("F11 Ctrl+PgDown")
    press_on_the_lectern(user, "What If?")
    what_if = panels.side.aside
    assert (what_if.isVisible(), what_if.heading.text()) == (True, "What if M had another value?")
    user.click((0, 0, 1))
    what_if.line.setFocus()
    user.press("Right")
    assert "A = 4" in panels.caption.toPlainText().replace("\u00a0", " ")
    click(what_if.drop)
    assert (user.values, panels.is_presenting, panels.side.isVisible()) == (values, True, False)


def test_the_explanation_grows_with_the_window_and_with_the_text_size(user, open_window):
    def look(user):
        side = user.window.panels.side
        cursor = side.explanation.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        return side.width(), cursor.charFormat().font().pixelSize()

    user.press("Space")
    user.resize(1366, 745)
    assert look(user) == (380, 15)
    user.resize(2560, 1400)
    user.resize(2560, 1400)
    assert look(user) == (619, 24)
    user.menu("View", "Text Size", "Very Large")
    for each in (user, open_window()):
        each.playback.go_to(1)
        each.resize(1366, 745)
        each.resize(1366, 745)
        assert look(each) == (570, 22)


def test_esc_puts_a_value_back_even_after_a_switch_to_minimax_and_the_lecture_goes_on(user):
    values = user.values
    user.press("F11 Space Space Space Ctrl+I Right Ctrl+Shift+A Right")
    assert user.values[0][0] == [2, 5]
    user.press("Esc")
    assert (user.values, user.document.tree.settings.algorithm) == (values, "minimax")
    assert (user.window.panels.is_presenting, user.playback.number) == (True, 3)


def test_a_tried_value_that_has_since_been_edited_is_left_and_said_to_be(user):
    user.click((0, 0, 1))
    user.press("Ctrl+I Right")
    user.set_value((0, 0, 1), "8")
    click(user.window.panels.side.aside.drop)
    assert user.values[0][0] == [2, 8]
    assert "Edit > Undo can still put it back" in user.canvas.notice.text()

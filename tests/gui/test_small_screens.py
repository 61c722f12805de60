"""Stepping on a projector's few pixels, where scroll bars come and go."""

from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QVariantAnimation
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QToolButton

import abgui
from abgui.drawing.shapes import Text
from abgui.gui.panels.toolbar import Toolbar
from abgui.tree import edits
from tests.support.games import game
from tests.support.trees import lesson, regular, tree_of

LONG_NOTES = "Des notes assez longues. " * 44


@pytest.mark.parametrize(
    ("size", "language", "notes"),
    [
        ((800, 575), "Français", ""),
        ((800, 575), "English", LONG_NOTES),
        ((1024, 575), "English", ""),
        ((1024, 575), "Français", LONG_NOTES),
        ((1366, 745), "Français", LONG_NOTES),
    ],
    ids=range(5),
)
def test_the_lesson_is_stepped_to_and_fro_and_presented(user, size, language, notes):
    user.menu("View", "Language", language)
    user.document.load(replace(lesson(), notes=notes))
    user.resize(*size)
    assert user.window.size().toTuple() == size
    assert user.window.minimumSizeHint().width() <= 800
    assert set("ABCDEFGHIJ") <= set(user.labels)
    opening = user.explanation
    for start, end in (("", ""), ("F11", "Esc")):
        user.press(start + " PgDown" * 20)
        assert user.playback.number == 20
        user.press("PgUp " * 20 + end)
        assert user.explanation == opening


def test_the_text_shrinks_to_fit_a_smaller_window_and_the_speed_gives_way(user):
    panels = user.window.panels
    user.menu("View", "Language", "Français")

    def look():
        return panels.side.explanation.textCursor().charFormat().font().pixelSize(), panels.transport.speed.isVisible()

    user.resize(1366, 900)
    roomy = look()
    user.resize(800, 575)
    assert (look()[0] < roomy[0], look()[1], roomy[1]) == (True, False, True)
    user.resize(1366, 900)
    assert look() == roomy


def test_no_widget_changes_its_content_from_inside_a_resize():
    sources = Path(abgui.__file__).parent.rglob("*.py")
    handlers = [path.name for path in sources if "def resizeEvent(" in path.read_text(encoding="utf-8")]
    assert handlers == ["view.py"], "use AfterResize"


def test_a_huge_name_is_quoted_short_and_huge_notes_say_where_the_rest_is_and_both_stay_whole(user):
    name, notes = "x" * 40_000, "word " * 20_000
    user.document.load(replace(edits.rename(lesson(), (), name), notes=notes))
    assert "x" * 99 + "… (0)" in user.explanation
    assert user.explanation.endswith("…\nThe rest of the notes is in File > Title and Notes.")
    assert len(user.explanation) < 6000
    user.press("F2 End")
    user.type("y\n")
    assert (user.document.tree.root.name, user.document.tree.notes) == (name + "y", notes)


@pytest.mark.parametrize("between", [" ", "\t", "\n", ";"])
def test_a_long_row_pasted_into_a_leafs_field_is_read_whole(user, between):
    values = list(range(10_000, 17_000))
    user.document.load(tree_of([0] * len(values)))
    QApplication.clipboard().setText(between.join(map(str, values)))
    user.press("Down Return Ctrl+V Return")
    assert user.values == values


@pytest.mark.parametrize(("width", "worded"), [(1024, 0), (1600, 5)])
def test_no_word_of_the_toolbar_is_cut_short(user, width, worded):
    user.menu("View", "Language", "Français")
    user.resize(width, 575)
    buttons = user.window.findChild(Toolbar).findChildren(QToolButton)[:-1]
    assert [button.text() for button in buttons if button.width() < button.sizeHint().width()] == []
    assert sum(button.toolButtonStyle() == Qt.ToolButtonStyle.ToolButtonTextBesideIcon for button in buttons) == worded
    assert user.window.conventions.text().endswith("valeurs ≥ 0")


@pytest.mark.parametrize("labels", [("Enseigner", "Générer"), ("Exporter", "Figure"), ("Exporter", "Diapo")])
def test_the_dialogs_can_be_as_small_as_a_projector(user, labels):
    def measure(form):
        assert form.minimumSizeHint().width() <= 790
        assert form.minimumSizeHint().height() <= 575
        form.close()

    user.menu("View", "Language", "Français")
    with user.answering(measure):
        user.menu(*labels)


def test_the_buttons_that_build_a_tree_of_payoffs_stay_on_a_small_screen(user):
    def measure(form):
        players = next(label for label in form.findChildren(QLabel) if label.text() == "Joueurs").buddy()
        players.setFocus()
        user.press("End")
        QApplication.processEvents()
        assert form.minimumSizeHint().height() <= 570
        form.close()

    user.menu("View", "Language", "Français")
    with user.answering(measure):
        user.press("Ctrl+T")


def test_a_long_count_of_steps_does_not_widen_the_window(user):
    user.menu("View", "Language", "Français")
    user.document.load(tree_of(regular([10] * 4), algorithm="minimax"))
    user.resize(800, 575)
    user.press("Ctrl+End")
    user.resize(800, 575)
    assert (user.window.width(), user.window.minimumSizeHint().width() <= 800) == (800, True)
    counts = user.window.panels.status.counts
    assert counts.width() >= counts.sizeHint().width()


def test_every_menu_fits_a_projector_in_one_column(user):
    assert max(menu.sizeHint().height() for menu in user.window.findChildren(QMenu)) <= 575


@pytest.mark.parametrize("size", [(1024, 575), (1366, 745)])
def test_a_wide_game_shows_the_node_of_each_step_and_the_child_that_it_is_back_from(user, size):
    user.document.load(game("connect4", depth=2))
    user.resize(*size)
    search, canvas = user.playback.walkthrough, user.canvas
    for number in range(1, search.last):
        user.press("PgDown")
        canvas.findChild(QVariantAnimation).stop()
        canvas.refresh()
        path = search.child(number) or search.place(number)
        plates = [canvas.layers.value_rects[path]] if len(path) == 2 else []
        for rect in (canvas.place_of(search.place(number)).body, *plates):
            assert 0 <= rect.left < rect.right <= canvas.width(), number
            assert 0 <= rect.top < rect.bottom <= canvas.height(), number


def test_small_leaves_show_negative_estimates_as_they_do_the_others(user):
    tree = game("connect4", depth=2)
    user.document.load(tree)
    user.resize(1366, 745)
    user.press("Ctrl+End")
    written = [shape for shape in user.canvas.layers.labels if isinstance(shape, Text)]
    for index, leaf in enumerate(tree[(0,)].children):
        body = user.canvas.place_of((0, index)).body
        assert [each.text for each in written if body.contains(each.rect.centre)] == [
            str(leaf.estimate).replace("-", "−")
        ]

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QToolButton

from abgui.gui.document.files import EXAMPLES
from abgui.tree.settings import Settings
from tests.support.trees import regular, tree_of
from tests.support.user import click


def test_a_window_opens_paused_on_the_root_with_the_canvas_focused(user):
    assert (user.playback.is_running, user.playback.number, user.document.selection) == (False, 0, ((),))
    assert user.focus() is user.canvas


def test_keys_buttons_slider_and_list_all_move_the_step(user):
    def after(keys):
        user.press(keys)
        return user.playback.number

    assert [after(keys) for keys in ("Space PgDown", "PgUp", "Ctrl+End", "Space", "Ctrl+Home", "PgUp")] == [
        2,
        1,
        20,
        20,
        0,
        0,
    ]
    start, back, _, forward, result = user.window.panels.transport.findChildren(QToolButton)
    for button, number in ((result, 20), (back, 19), (start, 0), (forward, 1)):
        click(button)
        assert user.playback.number == number
    slider = user.window.panels.transport.slider
    assert slider.cut_marks() == [slider.x_of(number) for number in (7, 12, 18)]
    click(slider, QPoint(round(slider.x_of(12)), 15))
    assert user.explanation.startswith("Step 12\nα cut at C: skip H")
    steps = user.window.panels.side.step_list
    click(steps.viewport(), steps.visualRect(steps.model().index(11)).center())
    assert user.window.panels.transport.counter.text() == "11 / 20"
    assert user.window.panels.status.counts.text() == "21 nodes · 4 leaves read of 11 · 1 cut"


def test_a_run_pauses_and_stops_at_the_result(user, qtbot):
    user.press("F5 F5")
    assert (user.playback.is_running, user.playback.number) == (False, 1)
    user.press("Ctrl+End PgUp PgUp PgUp")
    user.menu("Solve", "Speed", "Speed 16")
    user.press("F5")
    qtbot.waitUntil(lambda: not user.playback.is_running)
    assert user.playback.number == 20


def test_an_edit_at_the_result_solves_again_and_leaves_no_old_cut(user):
    user.press("Ctrl+End")
    user.set_value((0, 0, 1), "30")
    assert "The root A is worth 9." in user.explanation
    spot = user.canvas.layers.spots[0, 1, 1]
    assert spot.visit
    assert not spot.skipped
    assert "β cut" not in user.labels


def test_the_current_step_stays_in_view_in_the_list_after_an_edit(user):
    user.press("Ctrl+End")
    user.click_chip(1)
    steps = user.window.panels.side.step_list
    assert steps.viewport().rect().contains(steps.visualRect(steps.model().index(user.playback.number)))


def test_the_result_comes_back_after_a_spell_with_an_empty_leaf(user):
    user.press("Ctrl+End Ctrl+Return")
    assert "and cannot go on without its value" in user.explanation
    user.type("8\n")
    assert "The root A is worth 8." in user.explanation


def test_deleting_the_current_node_during_a_run_is_harmless(user, qtbot):
    user.playback.set_speed(16)
    user.press("Ctrl+End PgUp PgUp PgUp PgUp PgUp PgUp F5")
    user.click((2,))
    user.press("Delete")
    qtbot.waitUntil(lambda: not user.playback.is_running)
    assert "4 of the 7 leaves" in user.explanation


def test_a_change_of_notation_keeps_the_place_in_the_search(user, qtbot):
    user.press("Ctrl+End PgUp PgUp")
    click(user.single_settings().buttons["window"])
    assert user.explanation.startswith("Step 25\nα cut at D")
    line = "Window · cut when α ≥ β · left to right · fail-soft · values ≥ 0"
    qtbot.waitUntil(lambda: user.window.conventions.text() == line)  # Once the button has grown.


def test_every_convention_has_a_control(user):
    popup = user.single_settings()
    for key, choice in (
        ("algorithm", "minimax"),
        ("order", "rtl"),
        ("test", "before"),
        ("returns", "hard"),
        ("returns", "soft"),
        ("cut", "gt"),
    ):
        click(popup.buttons[choice])
        assert getattr(user.document.tree.settings, key) == choice
    assert not popup.buttons["hard"].isEnabled()
    popup.range.high.setFocus()
    user.press("Ctrl+A")
    user.type("-1\n")
    assert popup.range.note.text() == "The range starts at 0, above its end, −1."
    user.press("Ctrl+A")
    user.type("5\n")
    assert "outside the known range, 0 to 5" in user.explanation
    click(popup.range.tick)
    assert user.document.tree.settings.range is None


def test_the_view_follows_the_step_in_a_wide_tree(user, qtbot):
    user.document.load(tree_of(regular([3, 3, 3, 3])))

    def current_is_readable():
        spot = user.canvas.layers.spots[user.playback.step.visit.path]
        return spot.place.scale >= 0.8 and user.canvas.rect().contains(user.at(spot.path))

    for number in (1, user.playback.trace.leaves_read[-1].start):
        user.playback.go_to(number)
        qtbot.waitUntil(current_is_readable)


def test_the_language_changes_at_once_and_is_remembered(user, open_window):
    user.press("Space")
    user.menu("View", "Language", "Français")
    assert user.explanation.startswith("Étape 1\nOn lit K = 2")
    assert user.window.menuBar().actions()[0].text() == "&Fichier"
    assert user.window.panels.status.counts.text().startswith("21 nœuds")
    assert open_window().explanation.startswith("Étape 0\nAvant de commencer")


def test_each_example_teaches_what_its_title_says(user):
    lessons = {
        "lesson": "3 cuts",
        "deep-cut": "We call it a deep cut",
        "ties": "at best ties with that, which is enough to cut",
        "good-order": "5 of the 9 leaves",
        "bad-order": "No cut was possible",
        "min-first": "MIN holds the score to 4",
        "bound": "For MAX, D is no better than C, and may be worse",
        "negamax": "With its ends swapped",
        "payoffs": "A tie decides it",
        "tictactoe": "X has 5 open lines and O has 6, so the estimate is 5 − 6 = −1",
        "matches": "By playing 5→3, then playing well, MAX wins",
        "horizon": "For MAX, B looks best",
        "expectimax": "By playing B, then playing well, MAX gets at least 23/3 on average",
        "rescaled": "By playing B, then playing well, MAX gets at least 2.1 on average",
        "bounded-chance": "we read only 5 of the 8 leaves",
    }
    for name, (title, _) in EXAMPLES.items():
        user.menu("File", "Examples", title.template)
        said = ""
        for _ in range(user.playback.last):
            user.press("Space")
            said += user.explanation
        assert lessons[name] in said


def test_a_course_is_followed_in_one_click_and_the_lesson_gets_its_range_back(user):
    lesson = user.document.tree.settings
    click(user.window.conventions)
    popup = user.focus().window()
    assert [button.text() for button in popup.courses.values() if button.isChecked()] == ["This lesson"]
    assert not popup.singles.isVisible()
    click(popup.courses["berkeley"])
    assert user.document.tree.settings == Settings(notation="window", cut="gt", test="before")
    assert "range is set aside" in popup.note.text()
    click(popup.courses["mit"])
    click(popup.courses["lesson"])
    assert (user.document.tree.settings, user.document.is_modified) == (lesson, False)
    click(popup.turn)
    click(popup.singles.buttons["rtl"])
    click(popup.turn)
    assert not any(button.isChecked() for button in popup.courses.values())
    assert "its own conventions: Bounds · cut when α ≥ β · right to left" in popup.note.text()

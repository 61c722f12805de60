"""The Exercises menu."""

from collections.abc import Callable

from abgui.gui.document.playback import Playback
from abgui.gui.widgets.actions import Action, Menu
from abgui.support.message import msg


def exercises_menu(
    playback: Playback,
    *,
    practise: Callable[[], None],
    show_mistakes: Callable[[], None],
    check_program: Callable[[], None],
    what_if: Callable[[], None],
    generate: Callable[[], None],
    add_to_a_sheet: Callable[[], None],
    new_sheet: Callable[[], None],
) -> Menu:
    return Menu(
        msg("Exe&rcises"),
        [
            Action("practise", msg("Practise…"), practise, ["Ctrl+Shift+P"], "practise", edits=True),
            Action("mistakes", msg("My Mistakes…"), show_mistakes, edits=True),
            Action("check-program", msg("Check My Program"), check_program, enabled=lambda: playback.trace),
            Action("what-if", msg("What If?"), what_if, ["Ctrl+I"], "what-if", enabled=lambda: playback.trace),
            None,
            Action("generate", msg("Generate…"), generate, ["Ctrl+G"], "generate", edits=True),
            Action("add-to-sheet", msg("Add This Tree to a Sheet"), add_to_a_sheet, edits=True),
            Action("new-sheet", msg("New Sheet or Exam"), new_sheet, edits=True),
        ],
    )

"""The Exercises menu."""

from typing import TYPE_CHECKING

from abgui.core.message import msg
from abgui.gui.actions import Action, Menu
from abgui.gui.menus.parts import Parts

if TYPE_CHECKING:
    from abgui.gui.exercising import Exercising


def exercises_menu(parts: Parts) -> Menu:
    def exercising() -> "Exercising":
        from abgui.gui.exercising import Exercising  # Loaded when first used, to keep it out of the start-up.

        return Exercising(parts)

    return Menu(
        msg("Exe&rcises"),
        [
            Action("generate", msg("Generate…"), lambda: exercising().generate(), ["Ctrl+G"], "generate"),
            Action(
                "worksheet",
                msg("Worksheet for This Tree…"),
                lambda: exercising().worksheet([parts.document.tree]),
                enabled=lambda: parts.playback.trace,
            ),
            Action("worksheets", msg("Worksheet from Files…"), lambda: exercising().worksheet_from_files()),
        ],
        enabled=parts.unlocked,
    )

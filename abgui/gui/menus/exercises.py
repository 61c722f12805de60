"""The Exercises menu."""

from typing import TYPE_CHECKING

from abgui.gui.actions import Action, Menu
from abgui.gui.menus.parts import Parts
from abgui.support.message import msg

if TYPE_CHECKING:
    from abgui.gui.exercising import Exercising


def exercises_menu(parts: Parts) -> Menu:
    def exercising() -> "Exercising":
        from abgui.gui.exercising import Exercising  # Loaded when first used, to keep it out of the start-up.

        return Exercising(parts)

    def practise() -> None:
        from abgui.gui.practice.page import start_practice

        start_practice(parts)

    def what_if() -> None:
        from abgui.gui.panels.what_if import WhatIfPanel

        parts.playback.go_to(parts.playback.last)
        panel = WhatIfPanel(parts.canvas, parts.busy)
        panel.finished.connect(lambda: parts.stage.set_aside(None))
        parts.stage.set_aside(panel)
        if panel.line.isVisible():
            panel.line.setFocus()

    return Menu(
        msg("Exe&rcises"),
        [
            Action("practise", msg("Practise…"), practise, ["Ctrl+Shift+P"], "practise"),
            Action("what-if", msg("What If?"), what_if, ["Ctrl+I"], enabled=lambda: parts.playback.trace),
            None,
            Action("generate", msg("Generate…"), lambda: exercising().generate(), ["Ctrl+G"], "generate"),
            Action(
                "worksheet",
                msg("Worksheet for This Tree…"),
                lambda: exercising().worksheet(
                    [parts.document.tree], list(filter(None, [parts.document.typed_source or parts.document.path]))
                ),
                enabled=lambda: parts.playback.trace,
            ),
            Action("worksheets", msg("Worksheet from Files…"), lambda: exercising().worksheet_from_files()),
        ],
        enabled=parts.unlocked,
    )

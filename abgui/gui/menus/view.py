"""The View menu."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from abgui.explain.language import LOCALES
from abgui.gui.actions import Action, Menu, Standard
from abgui.gui.menus.parts import Parts
from abgui.support.message import Message, msg

_THEMES = {"system": msg("As the System"), "light": msg("Light"), "dark": msg("Dark"), "contrast": msg("High Contrast")}
_NODES = {"triangles": msg("Triangles"), "squares": msg("Squares and Circles")}


def view_menu(parts: Parts) -> Menu:
    canvas, preferences, stage = parts.canvas, parts.preferences, parts.stage

    def preference(label: Message, key: str, options: Mapping[str, Message | str]) -> Menu:
        def option(value: str) -> Action:
            run = partial(preferences.choose, key, value)
            return Action(f"{key}-{value}", options[value], run, checked=lambda: preferences.chosen[key] == value)

        return Menu(label, [option(value) for value in options], one_of=True)

    def panel(name: str, label: Message, key: str, widget: QWidget) -> Action:
        run = partial(stage.toggle, widget)
        return Action(
            name, label, run, [key], enabled=lambda: not stage.is_presenting, checked=lambda: not widget.isHidden()
        )

    return Menu(
        msg("&View"),
        [
            Action("zoom-in", msg("Zoom In"), partial(canvas.zoom, 1.25), [Standard.ZoomIn, "Ctrl+="]),
            Action("zoom-out", msg("Zoom Out"), partial(canvas.zoom, 0.8), [Standard.ZoomOut]),
            Action("fit", msg("Fit"), canvas.fit, ["Ctrl+F"], "fit"),
            None,
            Action("present", msg("Present"), stage.toggle_presenting, ["F11", "Shift+F5"], "present"),
            Action(
                "leave",
                msg("Leave the Presentation"),
                stage.toggle_presenting,
                ["Esc"],
                enabled=lambda: stage.is_presenting,
            ),
            Action(
                "hide",
                msg("Hide Values Until Read"),
                canvas.toggle_hiding,
                ["Ctrl+Shift+H"],
                checked=lambda: canvas.hides_unread,
            ),
            None,
            panel("outline", msg("Outline"), "F6", stage.outline),
            panel("side", msg("Side Panel"), "F7", stage.side),
            None,
            preference(msg("Theme"), "theme", _THEMES),
            preference(msg("Node Shapes"), "nodes", _NODES),
            preference(msg("Language / Langue"), "language", {code: locale.name for code, locale in LOCALES.items()}),
        ],
    )

"""The View menu."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from abgui.explain.language import LOCALES
from abgui.gui.canvas.canvas import Canvas
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.window.actions import Action, Menu, Standard
from abgui.gui.window.layout import Panels
from abgui.support.message import Message, msg

_THEMES = {"system": msg("As the System"), "light": msg("Light"), "dark": msg("Dark"), "contrast": msg("High Contrast")}
_NODES = {"triangles": msg("Triangles"), "squares": msg("Squares and Circles")}


def view_menu(appearance: Appearance, playback: Playback, canvas: Canvas, panels: Panels) -> Menu:

    def preference(label: Message, key: str, options: Mapping[str, Message | str]) -> Menu:
        def option(value: str) -> Action:
            run = partial(appearance.choose, key, value)
            return Action(f"{key}-{value}", options[value], run, checked=lambda: appearance.chosen[key] == value)

        return Menu(label, [option(value) for value in options], one_of=True)

    def panel(name: str, label: Message, key: str, widget: QWidget) -> Action:
        run = partial(panels.toggle, widget)
        return Action(
            name, label, run, [key], enabled=lambda: not panels.is_presenting, checked=lambda: not widget.isHidden()
        )

    return Menu(
        msg("&View"),
        [
            Action("zoom-in", msg("Zoom In"), partial(canvas.zoom, 1.25), [Standard.ZoomIn, "Ctrl+="]),
            Action("zoom-out", msg("Zoom Out"), partial(canvas.zoom, 0.8), [Standard.ZoomOut]),
            Action("fit", msg("Fit"), canvas.fit, ["Ctrl+F"], "fit"),
            None,
            Action("present", msg("Present"), panels.toggle_presenting, ["F11", "Shift+F5"], "present"),
            Action(
                "leave",
                msg("Leave the Presentation"),
                panels.toggle_presenting,
                ["Esc"],
                enabled=lambda: panels.is_presenting,
            ),
            Action(
                "hide",
                msg("Hide Values Until Read"),
                playback.toggle_hiding,
                ["Ctrl+Shift+H"],
                checked=lambda: playback.hides_unread,
            ),
            None,
            panel("outline", msg("Outline"), "F6", panels.outline_frame),
            panel("side", msg("Side Panel"), "F7", panels.side),
            None,
            preference(msg("Theme"), "theme", _THEMES),
            preference(msg("Node Shapes"), "nodes", _NODES),
            preference(msg("Language / Langue"), "language", {code: locale.name for code, locale in LOCALES.items()}),
        ],
    )

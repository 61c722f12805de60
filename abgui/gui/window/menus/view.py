"""The View menu."""

from collections.abc import Mapping
from functools import partial

from abgui.explain.code.languages import CODE_LANGUAGE_NAMES
from abgui.explain.language import LOCALES
from abgui.gui.canvas.canvas import Canvas
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.actions import Action, Menu, Standard
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.window.layout import Panels
from abgui.support.message import Message, msg

_THEMES = {"system": msg("As the System"), "light": msg("Light"), "dark": msg("Dark"), "contrast": msg("High Contrast")}
_TEXT = {"small": msg("Small"), "normal": msg("Normal"), "large": msg("Large"), "larger": msg("Very Large")}

_NODES = {"triangles": msg("Triangles"), "squares": msg("Squares and Circles")}


def view_menu(appearance: Appearance, playback: Playback, canvas: Canvas, panels: Panels) -> Menu:

    def preference(label: Message, key: str, options: Mapping[str, Message | str]) -> Menu:
        def option(value: str) -> Action:
            run = partial(appearance.choose, key, value)
            return Action(f"{key}-{value}", options[value], run, checked=lambda: appearance.chosen[key] == value)

        return Menu(label, [option(value) for value in options], one_of=True)

    def panel(name: str, label: Message, key: str) -> Action:
        return Action(
            name,
            label,
            partial(panels.toggle, name),
            [key],
            enabled=lambda: not panels.is_presenting,
            checked=lambda: panels.shown[name],
        )

    folds = canvas.folds
    code = panel("code", msg("Code"), "F8")._replace(icon="code", enabled=lambda: True)

    return Menu(
        msg("&View"),
        [
            Action("zoom-in", msg("Zoom In"), partial(canvas.zoom, 1.25), [Standard.ZoomIn, "Ctrl+="]),
            Action("zoom-out", msg("Zoom Out"), partial(canvas.zoom, 0.8), [Standard.ZoomOut]),
            Action("fit", msg("Fit"), canvas.fit, ["Ctrl+F"], "fit"),
            Action(
                "fold",
                lambda: msg("Unfold the Subtree") if folds.current_is_folded else msg("Fold the Subtree"),
                folds.toggle_selected,
                ["Ctrl+Shift+F"],
                enabled=lambda: folds.can_fold_current and not panels.is_presenting,
                help_label=msg("Fold or Unfold the Subtree"),
            ),
            Action("unfold-all", msg("Unfold Everything"), folds.unfold_all, enabled=lambda: folds.paths),
            None,
            Action("present", msg("Present"), panels.toggle_presenting, ["F11", "Shift+F5"], "present"),
            Action(
                "leave",
                msg("Leave the Presentation"),
                panels.leave,
                ["Esc"],
                "leave",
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
            panel("outline", msg("Outline"), "F6"),
            panel("side-panel", msg("Side Panel"), "F7"),
            code,
            preference(msg("Code Language"), "code-language", CODE_LANGUAGE_NAMES),
            None,
            preference(msg("Theme"), "theme", _THEMES),
            preference(msg("Text Size"), "text", _TEXT),
            preference(msg("Node Shapes"), "nodes", _NODES),
            preference(msg("Language / Langue"), "language", {code: locale.name for code, locale in LOCALES.items()}),
        ],
    )

"""What a tree's window and a sheet's have alike: the title, dropped files, and some items of their menus."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from abgui.explain.language import LOCALES
from abgui.gui.document.saving import Saving, recent_files
from abgui.gui.document.stored import Stored
from abgui.gui.widgets.actions import REDO_KEYS, Action, Menu, Role, Standard
from abgui.gui.widgets.host import Host
from abgui.gui.widgets.preferences import Appearance
from abgui.gui.widgets.style import icon
from abgui.gui.widgets.waiting_input import waiting_input
from abgui.support.message import Message, msg


def undo_and_redo(document: Callable[[], Stored[Any]]) -> list[Action]:
    """The two actions, on whichever document is in use."""

    def undo_label() -> Message:
        done = document().history.done
        return msg("Undo: {change}", change=done[-1].name) if done else msg("Undo")

    def redo_label() -> Message:
        undone = document().history.undone
        return msg("Redo: {change}", change=undone[-1].name) if undone else msg("Redo")

    undo = Action("undo", undo_label, lambda: document().undo(), ["Ctrl+Z"], "undo", lambda: document().history.done)
    redo = Action("redo", redo_label, lambda: document().redo(), REDO_KEYS, "redo", lambda: document().history.undone)
    return [undo._replace(help_label=msg("Undo")), redo._replace(help_label=msg("Redo"))]


def recent_menu(open_file: Callable[[Path], None]) -> Menu:
    def items() -> list[Action]:
        listed = [Action("", f"{path.name}  —  {path.parent}", partial(open_file, path)) for path in recent_files()]
        return listed or [Action("", msg("No recent files"), lambda: None, enabled=lambda: False)]

    return Menu(msg("Open Recent"), items)


def save_items(files: Saving, is_ready: Callable[[], bool] = lambda: True) -> list[Action]:
    return [
        Action("save", msg("Save"), lambda: is_ready() and files.save(), [Standard.Save], "save"),
        Action("save-as", msg("Save As…"), lambda: is_ready() and files.save_as(), ["Ctrl+Shift+S"]),
    ]


def close_items(window: QWidget) -> list[Action]:
    return [
        Action("close", msg("Close the Window"), window.close, ["Ctrl+W"]),
        Action("quit", msg("Quit"), QApplication.closeAllWindows, ["Ctrl+Q"], role=Role.QuitRole),
    ]


def preference_menu(appearance: Appearance, label: Message, key: str, options: Mapping[str, Message | str]) -> Menu:
    def option(value: str) -> Action:
        run = partial(appearance.choose, key, value)
        return Action(f"{key}-{value}", options[value], run, checked=lambda: appearance.chosen[key] == value)

    return Menu(label, [option(value) for value in options], one_of=True)


def appearance_items(appearance: Appearance) -> list[Menu]:
    system = msg("As the System")
    shapes = {"triangles": msg("Triangles"), "squares": msg("Squares and Circles")}
    themes = {"system": system, "light": msg("Light"), "dark": msg("Dark"), "contrast": msg("High Contrast")}
    languages = {code: locale.name for code, locale in LOCALES.items()}
    return [
        preference_menu(appearance, msg("Node Shapes"), "nodes", shapes),
        preference_menu(appearance, msg("Theme"), "theme", themes),
        preference_menu(appearance, msg("Language / Langue"), "language", {"system": system, **languages}),
    ]


def bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()


def _dropped_files(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


class DocumentWindow(QMainWindow):
    closed = Signal(QMainWindow)

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self.appearance = appearance
        self.host = Host(self, appearance)
        self.setWindowIcon(icon("abgui", ""))
        self.setAcceptDrops(True)

    def set_title(self, name: str | Message, is_modified: bool) -> None:
        escaped = self.appearance.say(name).replace("[*]", "[*][*]")  # Qt reads a doubled [*] as the text itself.
        self.setWindowTitle(escaped + "[*] — abgui")
        self.setWindowModified(is_modified)

    def take_dropped(self, paths: list[Path]) -> None:
        raise NotImplementedError

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(_dropped_files(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _dropped_files(event):
            event.accept()
            # A question must not hold up the other app.
            QTimer.singleShot(0, self, lambda: waiting_input().when_free(self, lambda: self.take_dropped(paths)))

"""What a tree's window and a sheet's have alike."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from abgui.gui.document.recent_files import RecentFiles
from abgui.gui.document.saving import Saving
from abgui.gui.document.stored import Stored
from abgui.gui.widgets.actions import REDO_KEYS, Action, Menu, Role, Standard
from abgui.support.message import Message, msg


def undo_and_redo(document: Stored[Any]) -> list[Action]:
    def undo_label() -> Message:
        done = document.history.done
        return msg("Undo: {change}", change=done[-1].name) if done else msg("Undo")

    def redo_label() -> Message:
        undone = document.history.undone
        return msg("Redo: {change}", change=undone[-1].name) if undone else msg("Redo")

    undo = Action("undo", undo_label, document.undo, ["Ctrl+Z"], "undo", lambda: document.history.done)
    redo = Action("redo", redo_label, document.redo, REDO_KEYS, "redo", lambda: document.history.undone)
    return [undo._replace(help_label=msg("Undo")), redo._replace(help_label=msg("Redo"))]


def recent_menu(recent: RecentFiles, open_file: Callable[[Path], None]) -> Menu:
    def items() -> list[Action]:
        listed = [Action("", f"{path.name}  —  {path.parent}", partial(open_file, path)) for path in recent.paths]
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


def set_title(window: QWidget, name: str, is_modified: bool) -> None:
    window.setWindowTitle(name.replace("[*]", "[*][*]") + "[*] — abgui")  # Qt reads a doubled [*] as the text itself.
    window.setWindowModified(is_modified)


def dropped_files(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


def bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()

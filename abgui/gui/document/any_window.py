"""What a tree's window and a sheet's have alike."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from abgui.gui.document.recent_files import RecentFiles
from abgui.gui.document.saving import Saving
from abgui.gui.widgets.actions import Action, Menu, Role, Standard
from abgui.support.message import Message, msg


class _Change(Protocol):
    @property
    def name(self) -> Message: ...


class _History(Protocol):
    @property
    def done(self) -> Sequence[_Change]: ...

    @property
    def undone(self) -> Sequence[_Change]: ...

    def undo(self) -> None: ...

    def redo(self) -> None: ...


def undo_and_redo(document: _History) -> list[Action]:
    def item(
        name: str, plain: Message, full: Message, run: Callable[[], None], changes: Sequence[_Change], *keys: str
    ) -> Action:
        def label() -> Message:
            return full.fill(change=changes[-1].name) if changes else plain

        return Action(name, label, run, keys, name, lambda: changes, help_label=plain)

    return [
        item("undo", msg("Undo"), msg("Undo: {change}"), document.undo, document.done, "Ctrl+Z"),
        item("redo", msg("Redo"), msg("Redo: {change}"), document.redo, document.undone, "Ctrl+Shift+Z", "Ctrl+Y"),
    ]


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

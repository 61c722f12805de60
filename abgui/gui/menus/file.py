"""The File menu."""

from functools import partial

from PySide6.QtWidgets import QApplication

from abgui.gui.actions import Action, Menu, Role, Standard
from abgui.gui.dialogs.tree_forms import ask_new_tree, ask_title_and_notes
from abgui.gui.examples import EXAMPLES
from abgui.gui.menus.parts import Parts
from abgui.support.message import msg


def file_menu(parts: Parts) -> Menu:
    window, files, document, preferences = parts.window, parts.files, parts.document, parts.preferences

    def new_tree() -> None:
        if tree := ask_new_tree(window, preferences, document.tree.settings):
            files.replace_with(tree, unsaved=True)

    def properties() -> None:
        if tree := ask_title_and_notes(window, preferences.say, document.tree):
            document.edit(msg("Title and Notes"), tree)

    def recent() -> list[Action]:
        listed = [
            Action("", f"{path.name}  —  {path.parent}", partial(files.open, path)) for path in preferences.recent_files
        ]
        return listed or [Action("", msg("No recent files"), lambda: None, enabled=lambda: False)]

    examples = [
        Action(f"example-{name}", title, partial(files.open_example, name)) for name, (title, _) in EXAMPLES.items()
    ]
    return Menu(
        msg("&File"),
        [
            Action("new", msg("New"), files.new, [Standard.New], "new"),
            Action("new-tree", msg("New Tree…"), new_tree, ["Ctrl+T"], "shape"),
            Action("new-window", msg("New Window"), parts.new_window, ["Ctrl+Shift+N"]),
            None,
            Action("open", msg("Open…"), files.choose_and_open, [Standard.Open], "open"),
            Menu(msg("Open Recent"), recent),
            Menu(msg("Examples"), examples),
            None,
            Action("save", msg("Save"), files.save, [Standard.Save], "save"),
            Action("save-as", msg("Save As…"), files.save_as, ["Ctrl+Shift+S"]),
            Action("properties", msg("Title and Notes…"), properties, enabled=parts.unlocked),
            None,
            Action("close", msg("Close the Window"), window.close, ["Ctrl+W"]),
            Action("quit", msg("Quit"), QApplication.closeAllWindows, ["Ctrl+Q"], role=Role.QuitRole),
        ],
    )

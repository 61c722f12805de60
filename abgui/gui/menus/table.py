"""The menu bar, and the context menus that borrow its actions."""

from PySide6.QtWidgets import QMessageBox

from abgui import __version__
from abgui.gui.actions import Action, Menu, Role
from abgui.gui.dialogs.help import show_keys, show_primer
from abgui.gui.menus.edit import edit_menu
from abgui.gui.menus.exercises import exercises_menu
from abgui.gui.menus.export import export_menu
from abgui.gui.menus.file import file_menu
from abgui.gui.menus.parts import Parts
from abgui.gui.menus.solve import solve_menu
from abgui.gui.menus.tree import tree_menu
from abgui.gui.menus.view import view_menu
from abgui.support.message import msg

# A dash separates groups.
CONTEXT_MENUS = {
    "node": "add-child add-sibling insert-above - value rename move-label player what-if - cut copy paste duplicate "
    "- move-left move-right mirror - unwrap delete",
    "level": "flip swap - grow-level remove-level - random clear-values reletter",
    "canvas": "undo redo - paste - random clear-values reletter properties - conventions fit",
}


def menu_table(parts: Parts) -> list[Menu]:
    window, preferences = parts.window, parts.preferences

    def about() -> None:
        purpose = msg("Draw a game tree and step through alpha-beta pruning. Made with Qt for Python.")
        QMessageBox.about(window, "abgui", f"abgui {__version__}\n\n{preferences.say(purpose)}")

    menus = [
        menu(parts) for menu in (file_menu, edit_menu, tree_menu, solve_menu, exercises_menu, export_menu, view_menu)
    ]
    help_items = [
        Action("primer", msg("Alpha-Beta in One Page"), lambda: show_primer(window, preferences.say), ["F1"]),
        Action("keys", msg("Keys"), lambda: show_keys(window, preferences.say, menus), ["Shift+F1"]),
        None,
        Action("about", msg("About abgui"), about, role=Role.AboutRole),
    ]
    menus.append(Menu(msg("&Help"), help_items))
    return menus

"""The Help menu of both windows. Its pages are imported when one is opened."""

from collections.abc import Sequence

from PySide6.QtWidgets import QMessageBox

from abgui import __version__
from abgui.gui.widgets.actions import Action, Menu, Role
from abgui.gui.widgets.host import Host
from abgui.support.message import msg


def help_menu(host: Host, menus: Sequence[Menu], *, is_for_a_sheet: bool = False) -> Menu:
    """`menus` is read when the page of keys opens, so this one can be added to it."""

    def primer() -> None:
        from abgui.gui.dialogs.help import show_primer

        show_primer(host)

    def sheets() -> None:
        from abgui.gui.dialogs.help import show_about_sheets

        show_about_sheets(host)

    def keys() -> None:
        from abgui.gui.dialogs.help import show_keys

        show_keys(host, menus, has_a_canvas=not is_for_a_sheet)

    def about() -> None:
        purpose = msg("Draw a game tree and step through alpha-beta pruning. Made with Qt for Python.")
        QMessageBox.about(host.window, "abgui", f"abgui {__version__}\n\n{host.say(purpose)}")

    items = [
        Action("primer", msg("Alpha-Beta in One Page"), primer, [] if is_for_a_sheet else ["F1"]),
        Action("keys", msg("Keys"), keys, ["Shift+F1"]),
        None,
        Action("about", msg("About abgui"), about, role=Role.AboutRole),
    ]
    if is_for_a_sheet:
        items.insert(0, Action("sheets", msg("Sheets in One Page"), sheets, ["F1"]))
    return Menu(msg("&Help"), items)

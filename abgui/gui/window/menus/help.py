"""The Help menu."""

from collections.abc import Sequence

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMessageBox, QWidget

from abgui import __version__
from abgui.explain.language import Language
from abgui.gui.widgets.actions import Action, KeyGroup, KeyRow, Menu, Role, with_enter
from abgui.gui.widgets.appearance import Appearance
from abgui.support.message import msg


def help_menu(window: QWidget, appearance: Appearance, others: Sequence[Menu]) -> Menu:

    def about() -> None:
        purpose = msg("Draw a game tree and step through alpha-beta pruning. Made with Qt for Python.")
        QMessageBox.about(window, "abgui", f"abgui {__version__}\n\n{appearance.say(purpose)}")

    def primer() -> None:
        from abgui.gui.dialogs.help import show_primer

        show_primer(window, appearance.say)

    def keys() -> None:
        from abgui.gui.dialogs.help import show_keys

        show_keys(window, appearance.say, [_keys_of(each, appearance.say) for each in (*others, menu)])

    menu = Menu(
        msg("&Help"),
        [
            Action("primer", msg("Alpha-Beta in One Page"), primer, ["F1"]),
            Action("keys", msg("Keys"), keys, ["Shift+F1"]),
            None,
            Action("about", msg("About abgui"), about, role=Role.AboutRole),
        ],
    )
    return menu


def _keys_of(menu: Menu, say: Language) -> KeyGroup:
    other_enter = with_enter("")[1]
    rows = []
    for action in menu.actions():
        # Of a standard key's many forms, the first is the one that people know.
        named = [QKeySequence(key) for key in action.keys if not str(key).endswith(other_enter)]
        keys = (key.toString(QKeySequence.SequenceFormat.NativeText) for key in named)
        if listed := "  ·  ".join(dict.fromkeys(keys)):
            rows.append(KeyRow(say(action.help_label or action.current_label()).removesuffix("…"), listed))
    return KeyGroup(say(menu.label).replace("&", ""), rows)

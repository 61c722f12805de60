"""The help pages: the keys, made from the table of actions, and the primer."""

from collections.abc import Sequence
from html import escape

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QVBoxLayout, QWidget

from abgui.explain.language import Language
from abgui.explain.primer import PRIMER
from abgui.gui.actions import Menu
from abgui.gui.dialogs.prompts import run
from abgui.gui.keys import with_enter
from abgui.support.message import Message, msg

_OTHER_ENTER = with_enter("")[1]
_TYPED = [
    (msg("Start typing a leaf’s value"), msg("a digit or a sign")),
    (msg("Keep it and go to the next leaf"), msg("Enter")),
    (msg("Cancel the typing, or a drag"), msg("Esc")),
]


def _show_page(parent: QWidget, say: Language, title: Message, html: str) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(say(title))
    page = QTextBrowser()
    page.setAccessibleName(say(title))
    page.document().setDocumentMargin(16)
    page.setHtml(html)
    buttons = QDialogButtonBox()
    buttons.addButton(say(msg("Close")), QDialogButtonBox.ButtonRole.RejectRole).setDefault(True)
    buttons.rejected.connect(dialog.reject)
    column = QVBoxLayout(dialog)
    column.addWidget(page)
    column.addWidget(buttons)
    dialog.resize(900, min(680, parent.screen().availableSize().height() - 60))
    run(dialog)


def show_primer(parent: QWidget, say: Language) -> None:
    section = '<h3 style="margin: 12px 0 3px">{}</h3><p style="margin: 0; font-size: 14px; line-height: 112%">{}</p>'
    html = "".join(section.format(escape(say(heading)), escape(say(text))) for heading, text in PRIMER)
    _show_page(parent, say, msg("Alpha-Beta in One Page"), html)


def show_keys(parent: QWidget, say: Language, menus: Sequence[Menu]) -> None:
    groups = [(say(msg("On a leaf")), [(say(what), say(keys)) for what, keys in _TYPED])]
    for menu in menus:
        rows = []
        for action in menu.actions():
            # Of a standard key's many forms, the first is the one that people know.
            named = [QKeySequence(key) for key in action.keys if not str(key).endswith(_OTHER_ENTER)]
            keys = (key.toString(QKeySequence.SequenceFormat.NativeText) for key in named)
            if listed := "  ·  ".join(dict.fromkeys(keys)):
                rows.append((say(action.help_label or action.current_label()).removesuffix("…"), listed))
        groups.append((say(menu.label).replace("&", ""), rows))

    def table(heading: str, rows: list[tuple[str, str]]) -> str:
        cells = "".join(
            f'<tr><td width="55%">{escape(what)}</td><td><b>{escape(keys)}</b></td></tr>' for what, keys in rows
        )
        return f'<h3 style="margin: 10px 0 2px">{escape(heading)}</h3><table width="100%">{cells}</table>'

    tables = [table(*group) for group in groups if group[1]]
    half = len(tables) // 2
    columns = "".join(f'<td width="50%">{"".join(part)}</td>' for part in (tables[:half], tables[half:]))
    _show_page(parent, say, msg("Keys"), f'<table width="100%" cellspacing="6"><tr>{columns}</tr></table>')

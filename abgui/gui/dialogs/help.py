"""The help pages: the keys, made from the table of actions, and the primer."""

from collections.abc import Sequence
from html import escape

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QVBoxLayout, QWidget

from abgui.explain.language import Language
from abgui.explain.primer import PRIMER
from abgui.gui.widgets.actions import KeyGroup, KeyRow
from abgui.gui.widgets.prompts import run
from abgui.support.message import Message, msg

_TYPED = [
    (msg("Start typing a leaf’s value"), msg("a digit or a sign")),
    (msg("Make it an estimate, or a true value"), msg("~ or = before it")),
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


def show_keys(parent: QWidget, say: Language, of_menus: Sequence[KeyGroup]) -> None:
    typing = KeyGroup(say(msg("On a leaf")), [KeyRow(say(what), say(keys)) for what, keys in _TYPED])

    def table(heading: str, rows: list[KeyRow]) -> str:
        cells = "".join(
            f'<tr><td width="55%">{escape(what)}</td><td><b>{escape(keys)}</b></td></tr>' for what, keys in rows
        )
        return f'<h3 style="margin: 10px 0 2px">{escape(heading)}</h3><table width="100%">{cells}</table>'

    tables = [table(group.heading, group.rows) for group in (typing, *of_menus) if group.rows]
    half = len(tables) // 2
    columns = "".join(f'<td width="50%">{"".join(part)}</td>' for part in (tables[:half], tables[half:]))
    _show_page(parent, say, msg("Keys"), f'<table width="100%" cellspacing="6"><tr>{columns}</tr></table>')

"""The pages of the Help menu. That of the keys is made from the other menus."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser

from abgui.explain.primer import PRIMER
from abgui.gui.widgets.actions import Menu, key_name, with_enter
from abgui.gui.widgets.host import Host, run
from abgui.gui.widgets.layouts import column
from abgui.support.message import Message, msg

_TYPED = [
    (msg("Start typing a leaf’s value"), msg("a digit or a sign")),
    (msg("Make it an estimate, or a true value"), msg("~ or = before it")),
    (msg("Keep it and go to the next leaf"), msg("Enter")),
    (msg("Cancel the typing, or a drag"), msg("Esc")),
]


_ABOUT_SHEETS = [
    (
        msg("Exercises"),
        msg(
            "An exercise is a tree with its questions. Click Add an Exercise, or drop tree files on this window. "
            "Click an exercise to open it, and a question to change it or see its answer."
        ),
    ),
    (
        msg("Variants"),
        msg(
            "For an exam, tick “Different for each student”. Each student then gets a tree of the same shape and "
            "difficulty, with other numbers. Variant 1 is your own tree."
        ),
    ),
    (
        msg("Handing out"),
        msg(
            "Sheets and Key writes two PDF files: the students’ pages, and your key. Other Formats has Moodle, LaTeX "
            "and a practice page for the web, which shows its own answers."
        ),
    ),
    (
        msg("Marking"),
        msg(
            "Choose Marking > Mark the Class. Type a paper’s variant, or part of its name: the key appears, laid out "
            "like that paper. Space marks a question right, - wrong, and = all the rest right. For homework, export a "
            "page to hand in, then drop the students’ files, or the course site’s zip, on this window."
        ),
    ),
    (msg("Saving"), msg("Keep the sheet’s file. It holds every tree, so that you can print and mark again.")),
]


def _show_page(host: Host, title: Message, html: str) -> None:
    parent, say = host.window, host.say
    dialog = QDialog(parent)
    dialog.setWindowTitle(say(title))
    page = QTextBrowser()
    page.setAccessibleName(say(title))
    page.document().setDocumentMargin(16)
    page.setHtml(html)
    buttons = QDialogButtonBox()
    buttons.addButton(say(msg("Close")), QDialogButtonBox.ButtonRole.RejectRole).setDefault(True)
    buttons.rejected.connect(dialog.reject)
    column(page, buttons, on=dialog)
    dialog.resize(900, min(680, parent.screen().availableSize().height() - 60))
    run(dialog)


def _show_sections(host: Host, title: Message, sections: Sequence[tuple[Message, Message]]) -> None:
    section = '<h3 style="margin: 12px 0 3px">{}</h3><p style="margin: 0; font-size: 14px; line-height: 112%">{}</p>'
    html = "".join(section.format(escape(host.say(heading)), escape(host.say(text))) for heading, text in sections)
    _show_page(host, title, html)


def _keys_of(menu: Menu) -> Iterator[tuple[Message | str, str]]:
    other_enter = with_enter("")[1]
    for action in menu.actions():
        # Of a standard key's many forms, the first is the one that people know.
        named = [key_name(key) for key in action.keys if not str(key).endswith(other_enter)]
        if listed := "  ·  ".join(dict.fromkeys(named)):
            yield action.help_label or action.current_label(), listed


def show_keys(host: Host, menus: Sequence[Menu], *, has_a_canvas: bool) -> None:
    def table(heading: Message, rows: Iterable[tuple[object, object]]) -> str:
        line = '<tr><td width="55%">{}</td><td><b>{}</b></td></tr>'
        cells = "".join(line.format(escape(say(what).removesuffix("…")), escape(say(keys))) for what, keys in rows)
        title = escape(say(heading).replace("&", ""))
        return f'<h3 style="margin: 10px 0 2px">{title}</h3><table width="100%">{cells}</table>' if cells else ""

    say = host.say
    tables = [
        table(msg("On a leaf"), _TYPED if has_a_canvas else []),
        *(table(menu.label, _keys_of(menu)) for menu in menus),
    ]
    tables = [each for each in tables if each]
    half = len(tables) // 2
    columns = "".join(f'<td width="50%">{"".join(part)}</td>' for part in (tables[:half], tables[half:]))
    _show_page(host, msg("Keys"), f'<table width="100%" cellspacing="6"><tr>{columns}</tr></table>')


def show_primer(host: Host) -> None:
    _show_sections(host, msg("Alpha-Beta in One Page"), PRIMER)


def show_about_sheets(host: Host) -> None:
    _show_sections(host, msg("Sheets in One Page"), _ABOUT_SHEETS)

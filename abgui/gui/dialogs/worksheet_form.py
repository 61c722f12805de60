"""The dialog for a worksheet and its key."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from abgui.core.message import msg
from abgui.core.tree import Tree
from abgui.explain.language import language
from abgui.export.suffixes import SUFFIXES
from abgui.export.worksheet import Worksheet, default_instructions, default_title, key_pages, sheet_pages
from abgui.gui.dialogs.export_form import FORMAT_NAMES, PagePreview, language_field, paper_field
from abgui.gui.dialogs.form import Form
from abgui.gui.preferences import Preferences

_PREVIEWED = 3  # variants, so that the preview keeps up with typing


def ask_worksheet(parent: QWidget, preferences: Preferences, trees: Sequence[Tree]) -> tuple[Worksheet, str] | None:
    form: Form[tuple[Worksheet, str]] = Form(parent, preferences.say, msg("Worksheet"), msg("Export…"))
    title = form.line(msg("Title"))
    instructions = form.row(msg("Instructions"), QPlainTextEdit(tabChangesFocus=True))
    instructions.setMinimumWidth(330)
    suffix = form.choice(msg("Format"), {each: FORMAT_NAMES[each] for each in SUFFIXES["worksheet"]})
    code, paper = language_field(form), paper_field(form)
    explain = form.tick(msg("Full explanation in the key"))
    shown = form.choice(msg("Preview"), {"sheet": msg("The sheet"), "key": msg("The key")})
    preview = PagePreview(form, preferences)
    instructions.textChanged.connect(form.check)
    usual = ""

    def read() -> tuple[Worksheet, str]:
        nonlocal usual
        say, settings = language(code.currentData()), trees[0].settings
        title.setPlaceholderText(say(default_title(settings)))
        # Until they are edited, the instructions follow the language, and each tree's own conventions.
        edited = instructions.document().isUndoAvailable()
        if not edited and usual != (usual := say(default_instructions(settings))):
            with QSignalBlocker(instructions):
                instructions.setPlainText(usual)
        own, squares = instructions.toPlainText() if edited else "", preferences.squares
        sheet = Worksheet(trees, say, title.text(), own, explain.isChecked(), paper.currentData(), squares)
        preview.display([])
        preview.display(
            (sheet_pages if shown.currentData() == "sheet" else key_pages)(replace(sheet, trees=trees[:_PREVIEWED]))
        )
        if len(trees) > _PREVIEWED:
            form.tell(
                msg("The preview shows the first {shown} of the {total} variants.", shown=_PREVIEWED, total=len(trees))
            )
        return sheet, suffix.currentData()

    return form.ask(read)

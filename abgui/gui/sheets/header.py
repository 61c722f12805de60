"""What concerns the whole sheet: its title, its instructions, how many variants it has, and its paper."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from abgui.exercises.generating.request import MOST_VARIANTS
from abgui.exercises.questions.question import points_in_words
from abgui.exercises.sheets.sheet import Sheet
from abgui.explain.language import LOCALES
from abgui.gui.dialogs.exporting import PAPER_NAMES, language_field, paper_field
from abgui.gui.dialogs.form import Form
from abgui.gui.sheets.document import SheetEditor
from abgui.gui.sheets.fields import SheetNumber, SheetParagraphs, link
from abgui.gui.widgets.controls import SheetLine, plain_label, set_role
from abgui.gui.widgets.host import Host
from abgui.gui.widgets.layouts import NO_MARGINS, Stretch, column, row
from abgui.gui.widgets.waiting_input import waiting_input
from abgui.support.message import joined, msg

_PAUSE_MILLISECONDS = 400  # So that a few clicks on the arrows are one change.


class Header(QWidget):
    def __init__(self, editor: SheetEditor, paper: QAction) -> None:
        super().__init__()
        self._editor, self._document, self._appearance = editor, editor.document, editor.host.appearance
        self.title, self.instructions = SheetLine(), SheetParagraphs(46)
        set_role(self.title, "sheet-title")
        hint = msg("Instructions, such as the time allowed")
        self._appearance.translated(self.title, accessibleName=msg("Title"), placeholderText=msg("Title of the sheet"))
        self._appearance.translated(self.instructions, accessibleName=msg("Instructions"), placeholderText=hint)
        self.count = self._appearance.translated(SheetNumber(2), accessibleName=msg("Variants"))
        self._count_label, self.points = self._appearance.label(msg("Variants")), plain_label(role="note")
        self._count_label.setBuddy(self.count)
        self.paper = self._appearance.translated(link(run=paper.trigger), toolTip=msg("Language and Paper"))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)

        details = row(self._count_label, self.count, self.points, Stretch(), self.paper)
        column(self.title, self.instructions, details, on=self, margins=NO_MARGINS, spacing=5)

        self.title.textEdited.connect(self._set_title)
        self.instructions.edited.connect(self._set_instructions)
        self.count.valueChanged.connect(lambda: self._pause.start())
        self._pause.timeout.connect(lambda: waiting_input().when_free(self, self.finish))
        self._document.changed.connect(self._refresh)
        self._appearance.follow(self._refresh)

    def finish(self) -> bool:
        """Take a number of variants that has just been typed. False if those could not be made."""
        self.count.interpretText()
        self._pause.stop()
        wanted, sheet = self.count.value(), self._document.sheet
        if sheet.variant_count in (1, wanted):
            return True
        self._editor.set_count(wanted)
        self._refresh()
        return self._document.sheet.variant_count == wanted

    def _refresh(self) -> None:
        sheet, say = self._document.sheet, self._appearance.say
        self.title.display(sheet.title)

        self.instructions.display(sheet.instructions)

        if not self._pause.isActive():
            with QSignalBlocker(self.count):
                self.count.setMaximum(max(sheet.variant_count, MOST_VARIANTS))
                self.count.setValue(sheet.variant_count)
        for widget in (self._count_label, self.count):
            widget.setVisible(sheet.variant_count > 1)
        self.points.setText(say(points_in_words(sheet.points)) if sheet.exercises else "")
        self.paper.setText(say(joined(" · ", [LOCALES[sheet.language].name, PAPER_NAMES[sheet.paper]])))

    def _set_title(self, title: str) -> None:
        self._document.edit(msg("Title"), replace(self._document.sheet, title=title), field=self.title)

    def _set_instructions(self, text: str) -> None:
        self._document.edit(
            msg("Instructions"), replace(self._document.sheet, instructions=text), field=self.instructions
        )


def ask_paper(host: Host, sheet: Sheet) -> Sheet | None:
    form: Form[Sheet] = Form(host, msg("Language and Paper"), msg("Apply"))
    code, paper = language_field(form, sheet.language), paper_field(form, sheet.paper)
    landscape = form.tick(msg("Landscape, even if every tree fits upright"), on=sheet.landscape)
    two_sided = form.tick(msg("Printed on both sides: no two variants share a sheet of paper"), on=sheet.two_sided)
    return form.ask(
        lambda: replace(
            sheet,
            language=code.currentData(),
            paper=paper.currentData(),
            landscape=landscape.isChecked(),
            two_sided=two_sided.isChecked(),
        )
    )

"""The sheet or its key, as they will print."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QFrame

from abgui.exercises.sheets.sheet import KeyDetail
from abgui.export.pages import Page
from abgui.export.sheets.key import Key
from abgui.export.sheets.layout import SheetLayout
from abgui.export.sheets.student_pdf import StudentPages
from abgui.gui.dialogs.previews import PageView
from abgui.gui.sheets.document import SheetDocument
from abgui.gui.sheets.fields import SheetNumber
from abgui.gui.widgets.controls import action_button, set_role, tool_button
from abgui.gui.widgets.layouts import NO_MARGINS, Stretch, column, row
from abgui.gui.widgets.preferences import Appearance
from abgui.support.message import Refusal, formula, msg

KEY_DETAILS = {
    KeyDetail.ANSWERS: msg("Answers only"),
    KeyDetail.TREES: msg("With solved trees"),
    KeyDetail.EXPLANATIONS: msg("With full explanations"),
    KeyDetail.PAPERS: msg("Laid out like the papers"),
}


class Preview(QFrame):
    wanted = Signal()  # Its pages are out of date.

    def __init__(self, document: SheetDocument, appearance: Appearance) -> None:
        super().__init__()
        set_role(self, "preview")
        self._document, self._appearance = document, appearance
        self._laid_out: tuple[SheetLayout, StudentPages] | None = None
        self._keys: dict[int, Key] = {}  # by the variant whose solved trees they have
        self._follows_the_exercise = False
        self.variant = SheetNumber(1)
        prefix = formula("{variant} ", variant=msg("Variant"))
        appearance.translated(self.variant, prefix=prefix, accessibleName=msg("Variant on show"))
        self.variant.setWrapping(True)
        self.sheet_button, self.key_button = (tool_button("flat", takes_focus=True, checkable=True) for _ in range(2))
        for button, words in ((self.sheet_button, msg("Sheet")), (self.key_button, msg("Key"))):
            appearance.translated(button, text=words).setAutoExclusive(True)
        self.sheet_button.setChecked(True)
        self.detail = appearance.translated(QComboBox(), accessibleName=msg("In the key"))
        remark = msg("The key will have the pages of every variant. This preview has those of one.")
        self._remark = appearance.label(remark, "note", wrap=True)
        self._remark.setContentsMargins(14, 0, 14, 5)
        self._remark.hide()
        self.view = PageView(appearance)
        choices = (self.sheet_button, self.key_button, self.detail, Stretch(), self.variant)
        bar = self._bar = row(*choices, margins=(14, 6, 14, 6), spacing=6)
        column(bar, self._remark, Stretch(self.view), on=self, margins=NO_MARGINS, spacing=0)

        self.variant.valueChanged.connect(self._change_variant)
        self.key_button.toggled.connect(self._turn)
        self.detail.activated.connect(self._set_detail)
        document.selected.connect(self._follow)
        document.changed.connect(self._show_choices)
        appearance.follow(self._retranslate)

    def offer(self, step_through: QAction) -> None:
        """Add the button that opens the tree on show, beside the number of its variant."""
        self.step_through = action_button(step_through, role="flat")
        self._bar.addWidget(self.step_through)

    def _retranslate(self) -> None:

        self.detail.clear()
        for detail, words in KEY_DETAILS.items():
            self.detail.addItem(self._appearance.say(words), detail.value)
        self._show_choices()

    def _show_choices(self) -> None:
        sheet, shows_key = self._document.sheet, self.key_button.isChecked()
        has_solved_trees = sheet.key is not KeyDetail.ANSWERS
        self.variant.setMaximum(sheet.variant_count)
        self.variant.setSuffix(f" / {sheet.variant_count}")
        self.variant.setVisible(sheet.variant_count > 1 and (has_solved_trees or not shows_key))
        self.detail.setCurrentIndex(self.detail.findData(sheet.key.value))
        self.detail.setVisible(shows_key)
        self._remark.setVisible(shows_key and has_solved_trees and sheet.variant_count > 1)

    def _change_variant(self, number: int) -> None:
        self._document.variant_on_show = number - 1
        self.wanted.emit()

    def _turn(self) -> None:
        self._show_choices()
        self.view.verticalScrollBar().setValue(0)
        self.wanted.emit()

    def _set_detail(self) -> None:
        self._document.edit(msg("In the key"), replace(self._document.sheet, key=KeyDetail(self.detail.currentData())))

    def _follow(self) -> None:
        self._follows_the_exercise = True

    def refresh(self) -> None:
        try:
            self.view.display(self._pages(self._document.variant_on_show))
        except Refusal as refusal:
            self.view.display([], self._appearance.say(refusal.message))
            return
        index = self._document.index
        if self._follows_the_exercise and self._laid_out and index is not None and self.sheet_button.isChecked():
            start = self._laid_out[1].starts[index]
            self.view.scroll_to(start.page, start.rect.top if index else 0)
        self._follows_the_exercise = False

    def _pages(self, variant: int) -> list[Page]:
        sheet, squares = self._document.sheet, self._appearance.squares
        if not (self._laid_out and self._laid_out[0].squares == squares and self._laid_out[0].take_heading(sheet)):
            layout = SheetLayout(sheet, squares=squares)
            self._laid_out, self._keys = (layout, StudentPages(layout)), {}
        layout, student_pages = self._laid_out
        student_pages.follow_the_heading()
        if not self.key_button.isChecked():
            return student_pages.pages(variant)
        if variant not in self._keys:
            self._keys = {variant: Key(layout, range(sheet.variant_count), variant)}
        return self._keys[variant].pages()

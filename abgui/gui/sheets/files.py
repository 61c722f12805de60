"""Opening and saving a sheet."""

import os
from pathlib import Path

from PySide6.QtWidgets import QWidget

from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.sheet_file import read_sheet
from abgui.formats.disk import read_file
from abgui.formats.drafts import clear_abandoned
from abgui.formats.sheet_signs import SHEET_SUFFIX
from abgui.gui.document.recent_files import RecentFiles
from abgui.gui.document.saving import Saving, has_changed, origin_of
from abgui.gui.document.stored import Origin
from abgui.gui.sheets.document import SheetDocument
from abgui.gui.sheets.example import example_sheet
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.busy import Busy
from abgui.gui.widgets.prompts import ask
from abgui.support.message import Refusal, msg


def read_sheet_at(parent: QWidget, appearance: Appearance, path: Path) -> tuple[Sheet, Origin] | None:
    """None if it is called off, or cannot be read, which is then explained."""
    try:
        data = read_file(path)
        sheet = Busy(parent, appearance).run(msg("Opening…"), lambda: read_sheet(data))
    except Refusal as refusal:
        ask(parent, appearance.say, msg("“{name}” could not be opened.", name=path.name), refusal.message, {})
        return None
    is_its_own = path.suffix.lower() == SHEET_SUFFIX
    return (sheet, origin_of(path.absolute(), data, can_be_saved_to=is_its_own)) if sheet else None


class SheetFiles(Saving):
    dialog_title = msg("Save the Sheet")
    kind_of_file = msg("Sheet files")
    nothing_lost = msg("{cause} Your sheet is still open, and no file was changed.")

    def __init__(
        self, window: QWidget, document: SheetDocument, appearance: Appearance, busy: Busy, recent: RecentFiles
    ) -> None:
        super().__init__(window, document, appearance, busy, recent)
        self._document = document

    def show(self, sheet: Sheet, origin: Origin) -> None:
        self._document.load(sheet, origin)
        self.recent.remember(origin.path)
        clear_abandoned(origin.path.parent)

    def open_example(self) -> None:
        self._document.load(example_sheet(self._appearance.say))

    def require_a_file(self) -> bool:
        """Papers that are handed out must never be the only trace of their trees."""
        if self._document.origin:
            return True
        headline = msg("Save the sheet first.")
        details = msg("Its file holds every tree, so that it can be printed and marked again.")
        return self._ask(headline, details, save=msg("Save…")) is not None and self.save_as()

    def save_if_changed(self) -> bool:
        origin = self._document.origin
        is_on_disk = origin and not (self._document.is_modified or has_changed(origin)) and os.path.lexists(origin.path)
        return bool(is_on_disk) or self.save()

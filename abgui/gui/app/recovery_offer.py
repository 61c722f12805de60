"""Offers back the work of a run that did not end well."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QFileInfo, QLocale
from PySide6.QtWidgets import QWidget

from abgui.explain.language import Language
from abgui.formats.disk import read_file
from abgui.formats.sheet_signs import is_a_sheet
from abgui.formats.tree_reader import read_tree
from abgui.gui.app.recovery import Copy
from abgui.gui.widgets.prompts import ask
from abgui.support.message import Refusal, msg
from abgui.tree.tree import Tree

if TYPE_CHECKING:
    from abgui.exercises.sheets.sheet import Sheet


def offer_back(window: QWidget, say: Language, copy: Copy) -> "Tree | Sheet | None":
    """The work, if it is wanted. Otherwise the copy is erased, or left for another time."""
    work = None
    try:
        work = _read(copy.path)
    except Refusal as refusal:
        headline = msg("The recovery copy {path} could not be opened.", path=str(copy.path))
        answer = ask(window, say, headline, refusal.message, {"keep": msg("Keep It"), "discard": msg("Discard")})
    else:
        origin = copy.origin()
        name = origin.path.name if origin else work.title or msg("Untitled")
        when = QLocale().toString(QFileInfo(copy.path).lastModified(), QLocale.FormatType.ShortFormat)
        answer = ask(
            window,
            say,
            msg("abgui stopped before “{name}” was saved.", name=name),
            msg("A recovery copy was made on {when}. Do you want it back?", when=when),
            {"recover": msg("Recover"), "discard": msg("Discard")},
            way_out=msg("Later"),
        )
    if answer == "recover":
        return work
    if answer == "discard":
        copy.erase()
    copy.release()
    return None


def _read(path: Path) -> "Tree | Sheet":
    if not is_a_sheet(path):
        return read_tree(read_file(path))
    from abgui.exercises.sheets.sheet_file import read_sheet

    return read_sheet(read_file(path))

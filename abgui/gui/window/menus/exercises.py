"""The Exercises menu."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from abgui.gui.document.document import Document
from abgui.gui.document.playback import Playback
from abgui.gui.window.actions import Action, Menu
from abgui.support.message import msg

if TYPE_CHECKING:
    from abgui.gui.sheets.variants import Variants
    from abgui.gui.sheets.worksheets import Worksheets


def exercises_menu(
    document: Document,
    playback: Playback,
    *,
    practise: Callable[[], None],
    what_if: Callable[[], None],
    variants: Callable[[], "Variants"],
    worksheets: Callable[[], "Worksheets"],
) -> Menu:
    def worksheet() -> None:
        source = document.typed_source or document.path
        worksheets().from_trees([document.tree], [source] if source else [])

    return Menu(
        msg("Exe&rcises"),
        [
            Action("practise", msg("Practise…"), practise, ["Ctrl+Shift+P"], "practise"),
            Action("what-if", msg("What If?"), what_if, ["Ctrl+I"], enabled=lambda: playback.trace),
            None,
            Action("generate", msg("Generate…"), lambda: variants().generate(document.tree), ["Ctrl+G"], "generate"),
            Action("worksheet", msg("Worksheet for This Tree…"), worksheet, enabled=lambda: playback.trace),
            Action("worksheets", msg("Worksheet from Files…"), lambda: worksheets().from_files()),
        ],
        edits=True,
    )

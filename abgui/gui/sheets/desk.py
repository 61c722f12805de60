"""What a sheet's window may ask of the other windows."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from abgui.gui.document.document import Document
from abgui.gui.document.loan import Borrower, Loan
from abgui.tree.tree import Tree


class Desk(NamedTuple):
    show_file: Callable[[Path], None]
    new_sheet: Callable[[], object]
    new_window: Callable[[], object]
    open_trees: Callable[[], list[Document]]
    lend: Callable[[Tree, Loan], Borrower]

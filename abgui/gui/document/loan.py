"""A tree that belongs to a sheet, and is being edited in a window of its own."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from abgui.support.message import Message
from abgui.tree.tree import Tree


class Loan(NamedTuple):
    name: Callable[[], Message]  # of the exercise, which may move meanwhile
    take_back: Callable[[Tree], bool]  # False if the user calls it off


class Borrower(NamedTuple):
    """The window in which the tree is edited."""

    window: QWidget
    has_changes: Callable[[], bool]  # that the sheet has not been given
    finish: Callable[[], bool]  # Gives the tree back, and closes. False if that is called off.

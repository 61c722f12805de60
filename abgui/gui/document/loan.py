"""A tree that belongs to a sheet, and is being edited in a window of its own."""

from collections.abc import Callable
from typing import NamedTuple

from abgui.support.message import Message
from abgui.tree.tree import Tree


class Loan(NamedTuple):
    name: Callable[[], Message]  # of the exercise, which may move meanwhile
    take_back: Callable[[Tree], bool]  # False if the user calls it off
